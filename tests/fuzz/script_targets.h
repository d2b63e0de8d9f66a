/* What other targets and tests use of the targets that read scripts. */
#pragma once

#include "mote_compiler.h"
#include "tests/fuzz/targets.h"

/* Takes the library's diagnostics, which must be plain text and must explain a refusal. */
struct verdict judge_diagnostics(mote_library *library, mote_status status);

/* Runs a script's first system as machine code and in the evaluator. */
struct verdict run_both_ways(const uint8_t *bytes, size_t size, uint64_t seed);

/* Scripts that use most of the language. */
void list_scripts(sample_visitor *visit);
