/* The back end that makes no machine code. It has its code ready at once, on any platform. */
#pragma once

#include "compiler/backend/backend.h"

/* The second leaves out the vectors that not every CPU has, so that any CPU can test that. */
extern const struct backend evaluator_backend, baseline_evaluator_backend;
