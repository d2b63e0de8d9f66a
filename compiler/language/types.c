/* Types, and conversions between them. */
#include "compiler/language/lowering.h"

#include <math.h>

static const struct {
    const char *spelling, *phrase;
    uint32_t size;
} types[] = {
#define X(name, spelling, phrase, size) {spelling, phrase, size},
    TYPES(X)
#undef X
};

_Static_assert((int)TYPE_IMAGE == (int)MOTE_TYPE_IMAGE, "types are handed to the host as they are");

const char *type_phrase(enum type type)
{
    return types[type].phrase;
}

uint32_t type_size(enum type type)
{
    return types[type].size;
}

enum type float_type(uint32_t size)
{
    return TYPE_FLOAT + size - 1;
}

bool is_float_type(enum type type)
{
    return type >= TYPE_FLOAT && type <= TYPE_VEC4;
}

bool has_particle(const struct lowering *lowering)
{
    return lowering->graph->context >= CONTEXT_BIRTH;
}

enum type named_type(struct lowering *lowering, const struct word *name)
{
    struct suggestion suggestion = {.wanted = name->text};
    for (enum type type = TYPE_BOOL; type <= TYPE_VEC4; type++)
        if (word_is(name, types[type].spelling))
            return type;
    for (enum type type = TYPE_BOOL; type <= TYPE_VEC4; type++)
        suggestion_offer(&suggestion, types[type].spelling);
    REPORT(lowering, name->where, ERROR_UNKNOWN_NAME, "type", name->text);
    if (!hint_suggestion(lowering->diagnostics, &suggestion))
        hint(lowering->diagnostics, "the types are float, int, bool, vec2, vec3 and vec4");
    return TYPE_ERROR;
}

struct value scalar_value(enum type type, ir_value part)
{
    return (struct value){.type = type, .parts = {part}};
}

struct value literal_value(struct lowering *lowering, double number)
{
    struct value value = scalar_value(TYPE_FLOAT, ir_float(lowering->ir, (float)number));
    value.is_literal = true;
    value.exact = number;
    return value;
}

enum ir_type part_type(enum type type)
{
    return type == TYPE_BOOL ? IR_BOOL : stored_type(type);
}

struct value zero_value(struct lowering *lowering, enum type type)
{
    struct value value = {.type = type};
    for (uint32_t i = 0; i < type_size(type); i++)
        value.parts[i] = ir_constant(lowering->ir, part_type(type), (scalar){0});
    return value;
}

bool is_constant_value(const struct lowering *lowering, struct value value)
{
    for (uint32_t i = 0; i < type_size(value.type); i++)
        if (!ir_is_constant(lowering->ir, value.parts[i]))
            return false;
    return type_size(value.type) > 0;
}

static bool is_whole_literal(struct value value)
{
    return value.is_literal && value.exact == floor(value.exact) && value.exact >= INT32_MIN &&
           value.exact <= INT32_MAX;
}

bool fits_int(struct value value)
{
    return value.is_whole || is_whole_literal(value);
}

static void hint_conversion(struct lowering *lowering, enum type from, enum type to)
{
    const bool is_number = from == TYPE_INT || from == TYPE_FLOAT;
    if (to == TYPE_BOOL && is_number)
        hint(lowering->diagnostics, "compare it, as in 'x != 0'");
    else if (to == TYPE_LIST && from >= TYPE_VEC2 && from <= TYPE_VEC4)
        hint(lowering->diagnostics, "a vector's components are .x, .y, .z and .w");
    else if (to == TYPE_LIST)
        hint(lowering->diagnostics, "a list is a param, as in list(vec4, 32); a range is 0..8");
    else if (to == TYPE_IMAGE)
        hint(lowering->diagnostics, "name an image block, or a file in quotes");
    else if (to == TYPE_WORD)
        hint(lowering->diagnostics, "write the word in quotes");
    else if (to == TYPE_INT && from == TYPE_FLOAT)
        hint(lowering->diagnostics,
             "convert it with int(...), or declare what takes it as a float");
    else if (is_float_type(from) && is_float_type(to) && from > to)
        hint(lowering->diagnostics, "pick the components, as in '.%.*s'", (int)type_size(to),
             "xyz");
    else if (type_size(from) && type_size(to) && to != TYPE_BOOL)
        hint(lowering->diagnostics, "convert it with %s(...)", types[to].spelling);
}

struct value convert(struct lowering *lowering, struct value value, enum type type,
                     struct location where)
{
    if (type == TYPE_ERROR || value.type == TYPE_ERROR)
        return no_value;
    if (type == TYPE_INT && is_whole_literal(value))
        return scalar_value(TYPE_INT, ir_int(lowering->ir, (uint32_t)(int32_t)value.exact));
    if (type == TYPE_INT && value.is_whole)
        return scalar_value(TYPE_INT, saturate_to_int(lowering->ir, value.parts[0]));
    if (type == TYPE_FLOAT && value.type == TYPE_INT)
        return scalar_value(TYPE_FLOAT, ir_unary(lowering->ir, IR_TO_FLOAT, value.parts[0]));
    if (type == TYPE_IMAGE && value.type == TYPE_WORD)
        return (struct value){.type = TYPE_IMAGE, .image = add_image(lowering, &value.word)};
    value.is_literal = value.is_whole = value.has_literal = false;
    if (value.type == type)
        return value;
    report_mismatch(lowering, where, type_phrase(type), value);
    hint_conversion(lowering, value.type, type);
    return no_value;
}

struct value infer(struct lowering *lowering, struct value value)
{
    if (value.type != TYPE_INT || !value.has_literal)
        return value;
    return scalar_value(TYPE_FLOAT, ir_unary(lowering->ir, IR_TO_FLOAT, value.parts[0]));
}

ir_value saturate_to_int(struct ir_function *ir, ir_value real)
{
    const float limit = 0x1p31F;
    const ir_value number =
        ir_select(ir, ir_binary(ir, IR_EQUAL, real, real), real, ir_float(ir, 0));
    const ir_value above = ir_binary(ir, IR_MAX, number, ir_float(ir, -limit));
    const ir_value inside = ir_binary(ir, IR_MIN, above, ir_float(ir, nextafterf(limit, 0)));
    return ir_select(ir, ir_binary(ir, IR_LESS_EQUAL, ir_float(ir, limit), real),
                     ir_int(ir, INT32_MAX), ir_unary(ir, IR_TRUNCATE, inside));
}

struct value convert_to_count(struct lowering *lowering, struct value value, struct location where)
{
    if (value.type == TYPE_FLOAT && !is_whole_literal(value))
        return scalar_value(TYPE_INT, saturate_to_int(lowering->ir, value.parts[0]));
    return convert(lowering, value, TYPE_INT, where);
}

struct value convert_to_colour(struct lowering *lowering, struct value value, struct location where)
{
    if (value.type == TYPE_VEC3) {
        value.type = TYPE_VEC4;
        value.parts[3] = ir_float(lowering->ir, 1);
    }
    return convert(lowering, value, TYPE_VEC4, where);
}

enum ir_type stored_type(enum type type)
{
    return is_float_type(type) ? IR_FLOAT : IR_INT;
}

ir_value to_stored(struct ir_function *ir, enum type type, ir_value part)
{
    return type == TYPE_BOOL ? ir_select(ir, part, ir_int(ir, 1), ir_int(ir, 0)) : part;
}

ir_value from_stored(struct ir_function *ir, enum type type, ir_value stored)
{
    return type == TYPE_BOOL ? ir_binary(ir, IR_LESS, ir_int(ir, 0), stored) : stored;
}
