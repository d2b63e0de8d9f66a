#pragma once

#include "compiler/ir/ir.h"

/* Runs a kernel a particle at a time: the reference for what machine code must give. `scratch` has
 * room for ir_scratch_size scalars. */
void ir_evaluate(const struct ir_function *kernel, struct kernel_call *call, scalar *scratch);
size_t ir_scratch_size(const struct ir_function *kernel);
