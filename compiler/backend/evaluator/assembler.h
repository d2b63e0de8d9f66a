/* From a kernel to bytecode. Branches become masks, and values share as few registers as they can,
 * so that the frame stays in the CPU's first cache. */
#pragma once

#include "compiler/backend/evaluator/bytecode.h"

struct bytecode assemble(struct arena *arena, const struct ir_function *kernel);
