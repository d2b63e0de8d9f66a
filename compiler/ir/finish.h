/* From code as it was built to a kernel. */
#pragma once

#include "compiler/ir/ir.h"

/* The same code without what has no effect, with exact rates, and with the invariants first. */
struct ir_function *ir_finish(const struct ir_function *function);
