/* What the fuzzers do with an input. Each gives null, or what went wrong; crashes, leaks and hangs
 * are for the sanitizers and the fuzzer to notice. A script's imports come from the current folder,
 * where machine code is cached too, since most inputs are much like an earlier one.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Loads and checks a script. */
const char *fuzz_check(const uint8_t *bytes, size_t size);

/* Runs a script's first system as machine code and in the evaluator. A fuzzer has no seed to give,
 * so fuzz_run uses the script's size. */
const char *run_both_ways(const uint8_t *bytes, size_t size, uint64_t seed);
const char *fuzz_run(const uint8_t *bytes, size_t size);

/* Decodes a DDS file. */
const char *fuzz_dds(const uint8_t *bytes, size_t size);

/* Reads the header of any image file, and decodes it if it is a TGA. */
const char *fuzz_tga(const uint8_t *bytes, size_t size);

/* Restores an effect or a world from a save whose size and checksum it first repairs. */
const char *fuzz_save(const uint8_t *bytes, size_t size);
