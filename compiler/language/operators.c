#include "compiler/language/operators.h"

#include "compiler/language/conversions.h"

static const char *const spellings[] = {
#define X(name, spelling) spelling,
    OPERATORS(X)
#undef X
};

static bool is_number(struct value value)
{
    return value.type == TYPE_INT || is_float_type(value.type);
}

static struct value widen(struct lowering *lowering, struct value value, enum type type,
                          struct location where)
{
    if (value.type >= TYPE_VEC2)
        return value;
    value = convert(lowering, value, type == TYPE_INT ? TYPE_INT : TYPE_FLOAT, where);
    value.type = type;
    for (uint32_t i = 1; i < type_size(type); i++)
        value.parts[i] = value.parts[0];
    return value;
}

bool unify(struct lowering *lowering, struct value *a, struct value *b, const char *operation,
           struct location where)
{
    if (a->type == TYPE_ERROR || b->type == TYPE_ERROR)
        return false;
    if (!is_number(*a) || !is_number(*b) ||
        (a->type >= TYPE_VEC2 && b->type >= TYPE_VEC2 && a->type != b->type)) {
        REPORT(lowering, where, ERROR_OPERANDS, operation, type_phrase(a->type),
               type_phrase(b->type));
        hint(lowering->diagnostics, a->type == TYPE_BOOL || b->type == TYPE_BOOL
                                        ? "float(x) turns a bool into 0 or 1"
                                        : "it takes numbers, and vectors of one size");
        return false;
    }
    enum type type = a->type > b->type ? a->type : b->type;
    if ((a->type == TYPE_INT && fits_int(*b)) || (b->type == TYPE_INT && fits_int(*a)))
        type = TYPE_INT;
    const bool has_literal = a->type != b->type || a->has_literal || b->has_literal;
    *a = widen(lowering, *a, type, where);
    *b = widen(lowering, *b, type, where);
    a->has_literal = b->has_literal = has_literal;
    return true;
}

struct value apply_unary(struct lowering *lowering, enum operator_kind op, struct value a,
                         struct location where)
{
    if (op == OPERATOR_NOT)
        a = convert(lowering, a, TYPE_BOOL, where);
    else if (!is_number(a))
        return report_mismatch(lowering, where, "a number or a vector", a);
    for (uint32_t i = 0; i < type_size(a.type); i++)
        a.parts[i] = ir_unary(lowering->ir, op == OPERATOR_NOT ? IR_NOT : IR_NEGATE, a.parts[i]);
    a.exact = -a.exact;
    return a;
}

/* As in C, except that dividing by 0 gives 0. The CPU would trap on that, and on INT_MIN % -1. */
static ir_value integer_remainder(struct ir_function *ir, ir_value a, ir_value b)
{
    const ir_value is_trap =
        ir_or(ir, ir_equal(ir, b, ir_int(ir, 0)), ir_equal(ir, b, ir_int(ir, UINT32_MAX)));
    return ir_binary(ir, IR_REMAINDER, a, ir_select(ir, is_trap, ir_int(ir, 1), b));
}

static ir_value real_remainder(struct ir_function *ir, ir_value a, ir_value b)
{
    const ir_value size = ir_abs(ir, a);
    const ir_value step = ir_abs(ir, b);
    const ir_value whole = ir_floor(ir, ir_divide(ir, size, step));
    const ir_value rest = ir_select(ir, ir_less(ir, size, step), size,
                                    ir_subtract(ir, size, ir_multiply(ir, whole, step)));
    return ir_select(ir, ir_less(ir, a, ir_float(ir, 0)), ir_unary(ir, IR_NEGATE, rest), rest);
}

static ir_value apply_to_part(struct ir_function *ir, enum operator_kind op, ir_value a, ir_value b)
{
    switch (op) {
    case OPERATOR_ADD:
        return ir_add(ir, a, b);
    case OPERATOR_SUBTRACT:
        return ir_subtract(ir, a, b);
    case OPERATOR_MULTIPLY:
        return ir_multiply(ir, a, b);
    case OPERATOR_DIVIDE:
        return ir_divide(ir, a, b);
    case OPERATOR_LESS:
        return ir_less(ir, a, b);
    case OPERATOR_LESS_EQUAL:
        return ir_less_equal(ir, a, b);
    case OPERATOR_GREATER:
        return ir_less(ir, b, a);
    case OPERATOR_GREATER_EQUAL:
        return ir_less_equal(ir, b, a);
    default:
        return ir_at(ir, a)->type == IR_INT ? integer_remainder(ir, a, b)
                                            : real_remainder(ir, a, b);
    }
}

static struct value are_equal(struct lowering *lowering, struct value a, struct value b,
                              const char *operation, struct location where)
{
    if (a.type == TYPE_WORD && b.type == TYPE_WORD)
        return scalar_value(TYPE_BOOL, ir_bool(lowering->ir, word_is(&a.word, b.word.text)));
    if (!(a.type == TYPE_BOOL && b.type == TYPE_BOOL) && !unify(lowering, &a, &b, operation, where))
        return no_value;
    ir_value all = ir_bool(lowering->ir, true);
    for (uint32_t i = 0; i < type_size(a.type); i++)
        all = ir_and(lowering->ir, all, ir_equal(lowering->ir, a.parts[i], b.parts[i]));
    return scalar_value(TYPE_BOOL, all);
}

/* Whole literals may yet become ints, so these operators must not round them to floats. */
static bool is_exact_for_ints(enum operator_kind op)
{
    return op == OPERATOR_ADD || op == OPERATOR_SUBTRACT || op == OPERATOR_MULTIPLY;
}

struct value apply_binary(struct lowering *lowering, enum operator_kind op, struct value a,
                          struct value b, struct location where)
{
    if (op == OPERATOR_EQUAL || op == OPERATOR_NOT_EQUAL) {
        const struct value equal = are_equal(lowering, a, b, spellings[op], where);
        return op == OPERATOR_EQUAL ? equal : apply_unary(lowering, OPERATOR_NOT, equal, where);
    }
    const bool is_literal = a.is_literal && b.is_literal;
    if (is_literal && fits_int(a) && fits_int(b) && is_exact_for_ints(op))
        return literal_value(lowering->ir, op == OPERATOR_MULTIPLY ? a.exact * b.exact
                                           : op == OPERATOR_ADD    ? a.exact + b.exact
                                                                   : a.exact - b.exact);
    if (op == OPERATOR_DIVIDE && a.type == TYPE_INT)
        a = convert(lowering, a, TYPE_FLOAT, where);
    if (op == OPERATOR_DIVIDE && b.type == TYPE_INT)
        b = convert(lowering, b, TYPE_FLOAT, where);
    if (!unify(lowering, &a, &b, spellings[op], where))
        return no_value;
    const bool compares = op >= OPERATOR_LESS;
    if (compares && type_size(a.type) > 1) {
        REPORT(lowering, where, ERROR_OPERANDS, spellings[op], type_phrase(a.type),
               type_phrase(b.type));
        hint(lowering->diagnostics, "compare one component, or a length()");
        return no_value;
    }
    struct value result = {.type = compares ? TYPE_BOOL : a.type, .has_literal = a.has_literal};
    for (uint32_t i = 0; i < type_size(a.type); i++)
        result.parts[i] = apply_to_part(lowering->ir, op, a.parts[i], b.parts[i]);
    if (is_literal && !compares)
        return literal_value(lowering->ir, ir_at(lowering->ir, result.parts[0])->immediate.real);
    return result;
}
