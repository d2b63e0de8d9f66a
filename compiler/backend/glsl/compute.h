/* What the GPU needs to run a system: the kernels of its steps, and what they must wait for. */
#pragma once

#include "compiler/ir/ir.h"
#include "runtime/program/description.h"

/* `description` is the outermost, and the kernels are its version's. */
const struct compute_description *describe_compute(struct arena *lasting,
                                                   const struct description *description,
                                                   const struct ir_function *const *kernels,
                                                   uint32_t kernel_count);
