#include "compiler/language/expressions.h"

#include "compiler/language/calls.h"
#include "compiler/language/cells.h"
#include "compiler/language/conversions.h"
#include "compiler/language/names.h"
#include "compiler/language/operators.h"
#include "grammar/foreign_words.h"

static const struct expression *operand(const struct expression *expression, uint32_t index)
{
    return expression->operands.items[index];
}

struct value lower_as(struct lowering *lowering, const struct expression *expression,
                      enum type type)
{
    return convert(lowering, lower_expression(lowering, expression), type, expression->where);
}

/* The right side may call a function that acts, so it runs only when it is needed. */
static struct value lower_logic(struct lowering *lowering, const struct expression *expression)
{
    const struct value left = lower_as(lowering, operand(expression, 0), TYPE_BOOL);
    const ir_value first = left.type ? left.parts[0] : ir_bool(lowering->ir, false);
    const uint32_t cell = add_cell(lowering, ir_bool(lowering->ir, expression->op == OPERATOR_OR));
    struct branch branch = begin_branch(
        lowering, expression->op == OPERATOR_AND ? first : ir_not(lowering->ir, first));
    const struct value right = lower_as(lowering, operand(expression, 1), TYPE_BOOL);
    if (right.type)
        set_cell(lowering, cell, right.parts[0]);
    end_branch(lowering, &branch);
    lowering->cells.values.count = cell;
    return left.type && right.type ? scalar_value(TYPE_BOOL, get_cell(lowering, cell)) : no_value;
}

/* Lowers one side of a ?: under its condition. Where that is false the value is zero. */
static struct value lower_side(struct lowering *lowering, const struct expression *side,
                               ir_value condition)
{
    struct branch branch = begin_branch(lowering, condition);
    struct value value = lower_expression(lowering, side);
    const bool is_constant = is_constant_value(lowering->ir, value);
    const struct value zero = zero_value(lowering->ir, value.type);
    end_branch(lowering, &branch);
    for (uint32_t i = 0; i < type_size(value.type) && !is_constant; i++)
        value.parts[i] = ir_merge(lowering->ir, &branch.region, value.parts[i], zero.parts[i]);
    if (value.type != TYPE_ERROR && !type_size(value.type))
        return report_mismatch(lowering, side->where, "a number, a vector or a bool", value);
    return value;
}

static struct value lower_choice(struct lowering *lowering, const struct expression *expression)
{
    const struct value test = lower_as(lowering, operand(expression, 0), TYPE_BOOL);
    const ir_value condition = test.type ? test.parts[0] : ir_bool(lowering->ir, false);
    struct value a = lower_side(lowering, operand(expression, 1), condition);
    struct value b = lower_side(lowering, operand(expression, 2), ir_not(lowering->ir, condition));
    const bool is_whole = a.type == b.type && fits_int(a) && fits_int(b);
    const bool are_bools = a.type == TYPE_BOOL && b.type == TYPE_BOOL;
    if (!test.type || (!are_bools && !unify(lowering, &a, &b, "?:", expression->where)))
        return no_value;
    struct value result = {.type = a.type, .is_whole = is_whole, .has_literal = a.has_literal};
    for (uint32_t i = 0; i < type_size(a.type); i++)
        result.parts[i] = ir_select(lowering->ir, condition, a.parts[i], b.parts[i]);
    return result;
}

/* A letter of Mote's own that this vector is too short for is no foreign word. */
static bool hint_foreign_member(struct lowering *lowering, const struct word *name)
{
    return name->text[strspn(name->text, "xyzwrgba")] &&
           hint_foreign_word(lowering->diagnostics,
                             find_foreign_word(FOREIGN_MEMBER, NULL, name->text));
}

/* Each letter, and the runs from the first, as `xy` and `xyz`. */
static void offer_components(const struct word *swizzle, const char *alphabet, uint32_t size)
{
    char run[5] = "";
    for (uint32_t i = 0; i < size; i++) {
        run[i] = alphabet[i];
        observe_offer(swizzle, SYMBOL_CHOICE, (const char[]){alphabet[i], '\0'});
        observe_offer(swizzle, SYMBOL_CHOICE, run);
    }
}

uint32_t read_swizzle(struct lowering *lowering, const struct word *swizzle, enum type type,
                      uint32_t picks[4])
{
    static const char *const alphabets[] = {"xyzw", "rgba"};
    const size_t count = strlen(swizzle->text);
    const uint32_t size = type >= TYPE_VEC2 ? type_size(type) : 0;
    for (size_t a = 0; a < COUNT_OF(alphabets) && count <= 4; a++) {
        uint32_t found = 0;
        for (; found < count; found++) {
            const char *letter = memchr(alphabets[a], swizzle->text[found], size);
            if (!letter)
                break;
            picks[found] = (uint32_t)(letter - alphabets[a]);
        }
        if (found == count)
            return found;
    }
    if (type == TYPE_ERROR)
        return 0;
    for (size_t a = 0; a < COUNT_OF(alphabets); a++)
        offer_components(swizzle, alphabets[a], size);
    REPORT(lowering, swizzle->where, ERROR_UNKNOWN_MEMBER, type_phrase(type), swizzle->text);
    if (size && hint_foreign_member(lowering, swizzle))
        return 0;
    if (size)
        hint(lowering->diagnostics, "pick up to four of '%.*s', or of '%.*s'", (int)size,
             alphabets[0], (int)size, alphabets[1]);
    else
        hint(lowering->diagnostics, "only a vector has components");
    return 0;
}

static bool is_qualified(struct lowering *lowering, const struct expression *member)
{
    const struct expression *owner = operand(member, 0);
    if (owner->kind != EXPRESSION_NAME || !is_qualifier(&owner->name))
        return false;
    const struct meaning meaning = find_meaning(lowering, &owner->name);
    return !meaning.local && !meaning.variable && !meaning.definition;
}

bool is_swizzle(struct lowering *lowering, const struct expression *member)
{
    const struct expression *owner = operand(member, 0);
    const struct local *local =
        owner->kind == EXPRESSION_NAME ? find_meaning(lowering, &owner->name).local : NULL;
    return !is_qualified(lowering, member) && !(local && local->value.type == TYPE_RECORD);
}

static struct value lower_member(struct lowering *lowering, const struct expression *expression)
{
    const struct environment *environment = lowering->environment;
    if (is_qualified(lowering, expression))
        return environment->read_qualified(lowering, &operand(expression, 0)->name,
                                           &expression->name);
    const struct value whole = lower_expression(lowering, operand(expression, 0));
    if (whole.type == TYPE_ERROR)
        hint_at_namespace(lowering, expression);
    if (whole.type == TYPE_RECORD)
        return environment->read_field(lowering, whole.parts[0], &expression->name);
    uint32_t picks[4];
    const uint32_t count = read_swizzle(lowering, &expression->name, whole.type, picks);
    struct value result = {.type = count ? float_type(count) : TYPE_ERROR};
    for (uint32_t i = 0; i < count; i++)
        result.parts[i] = whole.parts[picks[i]];
    return result;
}

static struct value lower_index(struct lowering *lowering, const struct expression *expression)
{
    const struct value list = lower_as(lowering, operand(expression, 0), TYPE_LIST);
    const struct value index =
        convert_to_count(lowering, lower_expression(lowering, operand(expression, 1)),
                         operand(expression, 1)->where);
    return list.type && index.type ? list_item(lowering->ir, list.list, index.parts[0]) : no_value;
}

static struct value lower_binary(struct lowering *lowering, const struct expression *expression)
{
    if (expression->op == OPERATOR_AND || expression->op == OPERATOR_OR)
        return lower_logic(lowering, expression);
    const struct value a = lower_expression(lowering, operand(expression, 0));
    const struct value b = lower_expression(lowering, operand(expression, 1));
    return apply_binary(lowering, expression->op, a, b, expression->where);
}

static struct value lower_node(struct lowering *lowering, const struct expression *expression)
{
    switch (expression->kind) {
    case EXPRESSION_NUMBER:
        /* 2 may become an int, but 2.0 may not. */
        return strchr(expression->name.text, '.')
                   ? scalar_value(TYPE_FLOAT, ir_float(lowering->ir, (float)expression->number))
                   : literal_value(lowering->ir, expression->number);
    case EXPRESSION_STRING:
        return (struct value){.type = TYPE_WORD, .word = expression->name};
    case EXPRESSION_NAME:
        return value_of_meaning(lowering, require_meaning(lowering, &expression->name),
                                &expression->name);
    case EXPRESSION_UNARY:
        return apply_unary(lowering, expression->op,
                           lower_expression(lowering, operand(expression, 0)),
                           operand(expression, 0)->where);
    case EXPRESSION_BINARY:
        return lower_binary(lowering, expression);
    case EXPRESSION_CHOICE:
        return lower_choice(lowering, expression);
    case EXPRESSION_CALL:
        return lower_call(lowering, expression);
    case EXPRESSION_MEMBER:
        return lower_member(lowering, expression);
    case EXPRESSION_INDEX:
        return lower_index(lowering, expression);
    case EXPRESSION_PAIR:
        break;
    }
    REPORT(lowering, expression->where, ERROR_OUT_OF_PLACE, "a 'key: value' pair",
           "outside curve()");
    hint(lowering->diagnostics, "only curve() takes stops; is a ? missing?");
    return no_value;
}

struct value lower_expression(struct lowering *lowering, const struct expression *expression)
{
    if (!enter_node(lowering, expression->where))
        return no_value;
    const struct value value = lower_node(lowering, expression);
    leave_node(lowering);
    return value;
}

struct value lower_alone(struct lowering *lowering, const struct expression *expression,
                         struct frame frame)
{
    push_frame(lowering, &frame);
    const struct value value = lower_expression(lowering, expression);
    pop_frame(lowering);
    return value;
}
