/* What each operation means. Constants are folded here, and every back end must agree. */
#pragma once

#include "compiler/ir/ir.h"

/* For any pure operation but FETCH. `type` is that of its first operand. */
scalar ir_compute(enum ir_op op, enum ir_type type, scalar a, scalar b, scalar c);
