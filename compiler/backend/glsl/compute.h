/* Writes a system's kernels as the bodies of compute shaders, which give the CPU's bits. */
#pragma once

#include "compiler/ir/ir.h"
#include "runtime/program/description.h"

/* `description` is the outermost, and the kernels are its version's. */
const struct compute_description *describe_compute(struct arena *lasting,
                                                   const struct description *description,
                                                   const struct ir_function *const *kernels,
                                                   uint32_t kernel_count);
