#include "compiler/language/curve.h"

#include "compiler/language/expressions.h"
#include "compiler/language/operators.h"

struct stop {
    ir_value key;
    struct value value;
};

static bool is_below(const struct ir_function *ir, ir_value a, ir_value b)
{
    return ir_is_constant(ir, a) && ir_is_constant(ir, b) &&
           ir_at(ir, a)->immediate.real < ir_at(ir, b)->immediate.real;
}

/* Brings the stops' values to one type, and gives that type. */
static enum type lower_stops(struct lowering *lowering, const struct expression *curve,
                             struct stop *stops, uint32_t count)
{
    struct value widest = zero_value(lowering->ir, TYPE_FLOAT);
    for (uint32_t i = 0; i < count; i++) {
        const struct expression *pair = curve->operands.items[i + 1];
        if (pair->kind != EXPRESSION_PAIR) {
            REPORT(lowering, pair->where, ERROR_MALFORMED, "expected 'key: value'");
            hint(lowering->diagnostics, "as in curve(life, 0: 1, 0.5: 2, 1: 0)");
            return TYPE_ERROR;
        }
        const struct value key = lower_as(lowering, pair->operands.items[0], TYPE_FLOAT);
        stops[i] = (struct stop){key.parts[0], lower_expression(lowering, pair->operands.items[1])};
        if (!key.type || !unify(lowering, &widest, &stops[i].value, "curve", pair->where))
            return TYPE_ERROR;
        if (i && is_below(lowering->ir, stops[i].key, stops[i - 1].key)) {
            REPORT(lowering, pair->operands.items[0]->where, ERROR_MALFORMED,
                   "this key is below the one before it");
            hint(lowering->diagnostics, "list the keys in rising order");
            return TYPE_ERROR;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        unify(lowering, &widest, &stops[i].value, "curve", curve->where);
    return widest.type;
}

struct value lower_curve(struct lowering *lowering, const struct expression *expression)
{
    struct ir_function *ir = lowering->ir;
    if (expression->operands.count < 2) {
        REPORT(lowering, expression->where, ERROR_ARGUMENT_COUNT, "curve",
               "a position and its stops", expression->operands.count);
        hint(lowering->diagnostics, "as in curve(life, 0: 1, 0.5: 2, 1: 0)");
        return no_value;
    }
    const uint32_t count = expression->operands.count - 1;
    const struct value t = lower_as(lowering, expression->operands.items[0], TYPE_FLOAT);
    struct stop *stops = NEW_ARRAY(lowering->arena, struct stop, count);
    if (!lower_stops(lowering, expression, stops, count) || !t.type)
        return no_value;

    struct value result = stops[0].value;
    for (uint32_t i = 0; i < count; i++) {
        const struct stop *from = &stops[i];
        const struct stop *to = &stops[i + 1 < count ? i + 1 : i];
        const ir_value slope = ir_divide(ir, ir_float(ir, 1), ir_subtract(ir, to->key, from->key));
        const ir_value share = ir_multiply(ir, ir_subtract(ir, t.parts[0], from->key), slope);
        const ir_value is_past = ir_less_equal(ir, from->key, t.parts[0]);
        for (uint32_t k = 0; k < type_size(result.type); k++) {
            ir_value part = from->value.parts[k];
            if (part != to->value.parts[k]) {
                const ir_value rise = ir_subtract(ir, to->value.parts[k], part);
                part = ir_add(ir, ir_multiply(ir, share, rise), part);
            }
            result.parts[k] = ir_select(ir, is_past, part, result.parts[k]);
        }
    }
    return result;
}
