#include "compiler/ir/simplify.h"

#include "compiler/ir/build.h"
#include "compiler/ir/range.h"

#include <math.h>

/* Two rules go beyond IEEE: x * 0 is 0, and x + 0 is x. They hold on every CPU alike, since they
 * are applied before any back end sees the code. */

static bool is_number(const struct ir_function *function, ir_value value, int number)
{
    const struct ir_instruction *instruction = ir_at(function, value);
    if (instruction->op != IR_CONSTANT)
        return false;
    return instruction->type == IR_FLOAT ? instruction->immediate.real == (float)number
                                         : instruction->immediate.integer == number;
}

/* The operand of `value` if that is an `op`, or else 0. */
static ir_value inside(const struct ir_function *function, ir_value value, enum ir_op op)
{
    return ir_at(function, value)->op == op ? ir_at(function, value)->operands[0] : 0;
}

static ir_value simplify_product(struct ir_function *function, ir_value a, ir_value b)
{
    if (is_number(function, b, 0))
        return b;
    if (is_number(function, b, -1))
        return ir_unary(function, IR_NEGATE, a);
    return is_number(function, b, 1) ? a : 0;
}

static ir_value simplify_quotient(struct ir_function *function, ir_value a, ir_value b)
{
    int exponent;
    if (!ir_is_constant(function, b))
        return 0;
    /* Only a power of two has an exact reciprocal. */
    const float divisor = ir_at(function, b)->immediate.real;
    if (fabsf(frexpf(divisor, &exponent)) != 0.5F || !isnormal(1 / divisor))
        return 0;
    return ir_multiply(function, a, ir_float(function, 1 / divisor));
}

static ir_value simplify_limit(struct ir_function *function, enum ir_op op, ir_value a, ir_value b)
{
    if (a == b)
        return a;
    if (!ir_is_constant(function, b) || ir_at(function, b)->type != IR_FLOAT)
        return 0;
    const float limit = ir_at(function, b)->immediate.real;
    const bool is_idle = op == IR_MIN ? ir_is_within(function, a, -INFINITY, limit)
                                      : ir_is_within(function, a, limit, INFINITY);
    return is_idle ? a : 0;
}

static ir_value simplify_logic(struct ir_function *function, enum ir_op op, ir_value a, ir_value b)
{
    if (a == b)
        return a;
    if (is_number(function, b, 0))
        return op == IR_AND ? b : a;
    if (ir_is_bool(function, b, true))
        return op == IR_AND ? a : b;
    return 0;
}

static ir_value simplify_select(struct ir_function *function, ir_value condition, ir_value a,
                                ir_value b)
{
    if (ir_is_constant(function, condition))
        return ir_is_bool(function, condition, true) ? a : b;
    if (a == b)
        return a;
    if (inside(function, condition, IR_NOT))
        return ir_select(function, inside(function, condition, IR_NOT), b, a);
    if (inside(function, a, IR_SELECT) == condition)
        return ir_select(function, condition, ir_at(function, a)->operands[1], b);
    if (inside(function, b, IR_SELECT) == condition)
        return ir_select(function, condition, a, ir_at(function, b)->operands[2]);
    if (ir_is_bool(function, b, false))
        return ir_and(function, condition, a);
    if (ir_is_bool(function, a, true))
        return ir_or(function, condition, b);
    if (ir_is_bool(function, a, false))
        return ir_and(function, ir_not(function, condition), b);
    return 0;
}

static bool commutes(enum ir_op op)
{
    return op == IR_ADD || op == IR_MULTIPLY || op == IR_AND || op == IR_OR || op == IR_XOR ||
           op == IR_EQUAL;
}

ir_value ir_simplify(struct ir_function *function, struct ir_instruction *instruction)
{
    ir_value *operands = instruction->operands;
    if (commutes(instruction->op) && ir_is_constant(function, operands[0])) {
        const ir_value constant = operands[0];
        operands[0] = operands[1];
        operands[1] = constant;
    }
    const ir_value a = operands[0];
    const ir_value b = operands[1];
    switch (instruction->op) {
    case IR_ADD:
    case IR_SUBTRACT:
    case IR_XOR:
        return is_number(function, b, 0) ? a : 0;
    case IR_MULTIPLY:
        return simplify_product(function, a, b);
    case IR_DIVIDE:
        return simplify_quotient(function, a, b);
    case IR_MIN:
    case IR_MAX:
        return simplify_limit(function, instruction->op, a, b);
    case IR_AND:
    case IR_OR:
        return simplify_logic(function, instruction->op, a, b);
    case IR_NEGATE:
    case IR_NOT:
        return inside(function, a, instruction->op);
    case IR_ABS:
        return ir_is_within(function, a, 0, INFINITY) ? a : 0;
    case IR_SELECT:
        return simplify_select(function, a, b, operands[2]);
    default:
        return 0;
    }
}
