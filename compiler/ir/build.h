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

/* So that formulas read as formulas. */
#define ir_add(function, a, b) ir_binary(function, IR_ADD, a, b)
#define ir_subtract(function, a, b) ir_binary(function, IR_SUBTRACT, a, b)
#define ir_multiply(function, a, b) ir_binary(function, IR_MULTIPLY, a, b)
#define ir_divide(function, a, b) ir_binary(function, IR_DIVIDE, a, b)
#define ir_min(function, a, b) ir_binary(function, IR_MIN, a, b)
#define ir_max(function, a, b) ir_binary(function, IR_MAX, a, b)
#define ir_and(function, a, b) ir_binary(function, IR_AND, a, b)
#define ir_or(function, a, b) ir_binary(function, IR_OR, a, b)
#define ir_less(function, a, b) ir_binary(function, IR_LESS, a, b)
#define ir_less_equal(function, a, b) ir_binary(function, IR_LESS_EQUAL, a, b)
#define ir_equal(function, a, b) ir_binary(function, IR_EQUAL, a, b)
#define ir_not(function, a) ir_unary(function, IR_NOT, a)
#define ir_abs(function, a) ir_unary(function, IR_ABS, a)
#define ir_floor(function, a) ir_unary(function, IR_FLOOR, a)
#define ir_to_float(function, a) ir_unary(function, IR_TO_FLOAT, a)
#define ir_truncate(function, a) ir_unary(function, IR_TRUNCATE, a)

static inline ir_value ir_add_int(struct ir_function *function, ir_value value, int32_t amount)
{
    return ir_add(function, value, ir_int(function, (uint32_t)amount));
}

/* Anything but a control operation, like `model` but with other operands. */
ir_value ir_repeat(struct ir_function *function, const struct ir_instruction *model,
                   const ir_value operands[3]);

/* Appends an instruction unchanged, apart from setting its region and rate. */
ir_value ir_append(struct ir_function *function, struct ir_instruction instruction);
