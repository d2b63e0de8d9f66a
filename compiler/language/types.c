#include "compiler/language/types.h"

#include <math.h>

static const struct {
    const char *spelling, *phrase;
    uint32_t size;
} types[] = {
#define X(name, spelling, phrase, size) {spelling, phrase, size},
    TYPES(X)
#undef X
};

_Static_assert((int)TYPE_MESH == (int)MOTE_TYPE_MESH, "types are handed to the host as they are");

const char *type_spelling(enum type type)
{
    return types[type].spelling;
}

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

struct value scalar_value(enum type type, ir_value part)
{
    return (struct value){.type = type, .parts = {part}};
}

struct value literal_value(struct ir_function *ir, double number)
{
    struct value value = scalar_value(TYPE_FLOAT, ir_float(ir, (float)number));
    value.is_literal = true;
    value.exact = number;
    return value;
}

enum ir_type part_type(enum type type)
{
    return type == TYPE_BOOL ? IR_BOOL : stored_type(type);
}

struct value zero_value(struct ir_function *ir, enum type type)
{
    struct value value = {.type = type};
    for (uint32_t i = 0; i < type_size(type); i++)
        value.parts[i] = ir_constant(ir, part_type(type), (scalar){0});
    return value;
}

bool is_constant_value(const struct ir_function *ir, struct value value)
{
    for (uint32_t i = 0; i < type_size(value.type); i++)
        if (!ir_is_constant(ir, value.parts[i]))
            return false;
    return type_size(value.type) > 0;
}

bool is_whole_literal(struct value value)
{
    return value.is_literal && value.exact == floor(value.exact) && value.exact >= INT32_MIN &&
           value.exact <= INT32_MAX;
}

bool fits_int(struct value value)
{
    return value.is_whole || is_whole_literal(value);
}

ir_value saturate_to_int(struct ir_function *ir, ir_value real)
{
    const float limit = 0x1p31F;
    const ir_value number = ir_select(ir, ir_equal(ir, real, real), real, ir_float(ir, 0));
    const ir_value above = ir_max(ir, number, ir_float(ir, -limit));
    const ir_value inside = ir_min(ir, above, ir_float(ir, nextafterf(limit, 0)));
    return ir_select(ir, ir_less_equal(ir, ir_float(ir, limit), real), ir_int(ir, INT32_MAX),
                     ir_truncate(ir, inside));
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
    return type == TYPE_BOOL ? ir_less(ir, ir_int(ir, 0), stored) : stored;
}

ir_value dot_product(struct ir_function *ir, struct value a, struct value b)
{
    ir_value sum = ir_float(ir, 0);
    for (uint32_t i = 0; i < type_size(a.type); i++)
        sum = ir_add(ir, sum, ir_multiply(ir, a.parts[i], b.parts[i]));
    return sum;
}

struct value state_value(struct ir_function *ir, enum type type, uint32_t address)
{
    struct value value = {.type = type};
    for (uint32_t i = 0; i < type_size(type); i++)
        value.parts[i] =
            from_stored(ir, type, ir_leaf(ir, IR_STATE, stored_type(type), address + i));
    return value;
}

struct value list_item(struct ir_function *ir, struct list list, ir_value index)
{
    const ir_value last = ir_add_int(ir, ir_leaf(ir, IR_STATE, IR_INT, list.address), -1);
    const ir_value clamped = ir_max(ir, ir_min(ir, index, last), ir_int(ir, 0));
    const ir_value offset = ir_multiply(ir, clamped, ir_int(ir, type_size(list.type)));
    struct value item = {.type = list.type};
    for (uint32_t i = 0; i < type_size(list.type); i++) {
        const ir_value address = ir_add_int(ir, offset, (int32_t)(list.address + 1 + i));
        item.parts[i] =
            from_stored(ir, list.type, ir_fetch(ir, stored_type(list.type), TABLE_STATE, address));
    }
    return item;
}
