/* Algebra that makes an unused setting cost nothing. */
#pragma once

#include "compiler/ir/ir.h"

/* A simpler value that equals the pure instruction, or 0. May reorder its operands. */
ir_value ir_simplify(struct ir_function *function, struct ir_instruction *instruction);
