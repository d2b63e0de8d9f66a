/* What the fuzzer and the tests ask of the formatter, whatever its input. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Null, or what went wrong. A refusal is no fault if it has its reason. */
const char *fuzz_format(const uint8_t *bytes, size_t size);
