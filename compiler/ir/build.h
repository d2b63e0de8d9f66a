/* Appending instructions. Each of these folds constants, and reuses an equal value. */
#pragma once

#include "compiler/ir/ir.h"

struct ir_function *ir_create(struct arena *arena, const char *name);
ir_value ir_constant(struct ir_function *function, enum ir_type type, scalar value);
ir_value ir_float(struct ir_function *function, float value);
ir_value ir_int(struct ir_function *function, uint32_t bits);
ir_value ir_bool(struct ir_function *function, bool value);
ir_value ir_leaf(struct ir_function *function, enum ir_op op, enum ir_type type, uint32_t index);
ir_value ir_fetch(struct ir_function *function, enum ir_type type, uint32_t table, ir_value index);
ir_value ir_unary(struct ir_function *function, enum ir_op op, ir_value a);
ir_value ir_binary(struct ir_function *function, enum ir_op op, ir_value a, ir_value b);
ir_value ir_select(struct ir_function *function, ir_value condition, ir_value a, ir_value b);
void ir_effect(struct ir_function *function, enum ir_op op, uint32_t index, ir_value a, ir_value b);

static inline ir_value ir_add_int(struct ir_function *function, ir_value value, int32_t amount)
{
    return ir_binary(function, IR_ADD, value, ir_int(function, (uint32_t)amount));
}

/* Any leaf, pure operation or effect, like `model` but with other operands. */
ir_value ir_repeat(struct ir_function *function, const struct ir_instruction *model,
                   const ir_value operands[3]);

/* Appends an instruction unchanged, apart from setting its region and rate. */
ir_value ir_append(struct ir_function *function, struct ir_instruction instruction);
