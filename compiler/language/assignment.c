#include "compiler/language/assignment.h"

#include "compiler/language/cells.h"
#include "compiler/language/conversions.h"
#include "compiler/language/expressions.h"
#include "compiler/language/names.h"
#include "compiler/language/operators.h"

/* Some components of a local or a variable. */
struct target {
    const struct word *name;
    struct meaning meaning;
    enum type whole_type, type;
    enum coercion coercion;
    uint32_t picks[4];
};

static struct write_rule rule_for(struct lowering *lowering, struct meaning meaning,
                                  enum operator_kind op)
{
    if (meaning.variable)
        return lowering->environment->rule_for(lowering, meaning.variable, op);
    if (!meaning.local)
        return (struct write_rule){.objection =
                                       meaning.literal ? "it is read-only" : "it is a constant"};
    return (struct write_rule){
        .objection = meaning.local->cell == NO_CELL ? "copy it with 'let' first" : NULL};
}

static bool narrow_target(struct lowering *lowering, struct target *target,
                          const struct word *swizzle)
{
    uint32_t picks[4];
    uint32_t used = 0;
    const uint32_t count = read_swizzle(lowering, swizzle, target->type, picks);
    for (uint32_t i = 0; i < count; i++) {
        if (used & 1U << picks[i]) {
            REPORT(lowering, swizzle->where, ERROR_READ_ONLY, "one component twice");
            hint(lowering->diagnostics, "name each component once");
            return false;
        }
        used |= 1U << picks[i];
        picks[i] = target->picks[picks[i]];
    }
    memcpy(target->picks, picks, count * sizeof *picks);
    target->type = count ? float_type(count) : TYPE_ERROR;
    return count > 0;
}

static bool find_target(struct lowering *lowering, const struct expression *expression,
                        enum operator_kind op, struct target *target)
{
    if (expression->kind == EXPRESSION_MEMBER && is_swizzle(lowering, expression)) {
        if (find_target(lowering, expression->operands.items[0], op, target))
            return narrow_target(lowering, target, &expression->name);
        hint_at_namespace(lowering, expression);
        return false;
    }
    if (expression->kind != EXPRESSION_NAME) {
        REPORT(lowering, expression->where, ERROR_READ_ONLY, "this");
        hint(lowering->diagnostics, "settings, lists, parents and neighbours can only be read");
        return false;
    }
    const struct meaning meaning = require_meaning(lowering, &expression->name);
    const enum type type = value_of_meaning(lowering, meaning, &expression->name).type;
    if (!type)
        return false;
    const struct write_rule rule = rule_for(lowering, meaning, op);
    if (rule.objection) {
        REPORT(lowering, expression->where, ERROR_READ_ONLY,
               arena_format(lowering->arena, "'%s'", expression->name.text));
        hint(lowering->diagnostics, "%s", rule.objection);
        return false;
    }
    *target = (struct target){&expression->name, meaning, type, type, rule.coercion, {0, 1, 2, 3}};
    return true;
}

static enum coercion coercion_of(const struct target *target)
{
    return target->type == target->whole_type ? target->coercion : COERCE_NONE;
}

static struct value fit_to_target(struct lowering *lowering, const struct target *target,
                                  struct value value, struct location where)
{
    const enum coercion coercion = coercion_of(target);
    if (coercion == COERCE_COLOUR)
        return convert_to_colour(lowering, value, where);
    if (coercion == COERCE_COUNT)
        return convert_to_count(lowering, value, where);
    struct value vector = zero_value(lowering->ir, target->type);
    if (coercion == COERCE_SPLAT && (value.type == TYPE_INT || value.type == TYPE_FLOAT))
        unify(lowering, &value, &vector, "=", where);
    return convert(lowering, value, target->type, where);
}

void lower_assignment(struct lowering *lowering, const struct statement *statement)
{
    struct target target;
    const bool has_target = find_target(lowering, statement->target, statement->op, &target);
    struct value value = lower_expression(lowering, statement->value);
    if (!has_target)
        return;
    if (target.coercion == COERCE_COLOUR && target.picks[0] == 0 && type_size(target.type) >= 3)
        observe_colour_code(statement->value);
    /* `colour *= vec3(...)` leaves the alpha alone. */
    if (statement->op != OPERATOR_NONE && value.type == TYPE_VEC3 &&
        coercion_of(&target) == COERCE_COLOUR)
        target.type = TYPE_VEC3;
    const struct variable *variable = target.meaning.variable;
    struct value whole = variable
                             ? lowering->environment->read(lowering, variable, target.name, true)
                             : value_of_meaning(lowering, target.meaning, target.name);
    if (statement->op != OPERATOR_NONE) {
        struct value old = {.type = target.type};
        for (uint32_t i = 0; i < type_size(target.type); i++)
            old.parts[i] = whole.parts[target.picks[i]];
        value = apply_binary(lowering, statement->op, old, value, statement->where);
    }
    const bool is_euler_angles =
        coercion_of(&target) == COERCE_QUATERNION && value.type == TYPE_VEC3;
    value = fit_to_target(lowering, &target, value, statement->value->where);
    if (!value.type) {
        if (is_euler_angles)
            hint(lowering->diagnostics, "it is no set of angles: write quaternion(axis, degrees)");
        return;
    }
    for (uint32_t i = 0; i < type_size(target.type); i++)
        whole.parts[target.picks[i]] = value.parts[i];
    if (variable)
        lowering->environment->write(lowering, variable, target.name, whole);
    for (uint32_t i = 0; !variable && i < type_size(whole.type); i++)
        set_cell(lowering, target.meaning.local->cell + i, whole.parts[i]);
}
