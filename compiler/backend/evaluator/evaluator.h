/* The back end that makes no machine code. It has its code ready at once, on any platform. */
#pragma once

#include "compiler/backend/backend.h"

/* The baseline one never uses AVX2, so that a CPU that has it can test the code for those without.
 */
extern const struct backend evaluator_backend, baseline_evaluator_backend;
