/* Writes one kernel as the body of a compute shader, which gives the CPU's bits. */
#pragma once

#include "compiler/ir/ir.h"
#include "runtime/program/description.h"

/* `function` is finished. All that the result points to is in `lasting`. */
struct compute_kernel describe_kernel(struct arena *lasting, const struct ir_function *function);
