#include "compiler/language/builtins.h"

#include "compiler/ir/regions.h"
#include "compiler/language/conversions.h"
#include "compiler/language/operators.h"
#include "compiler/language/random.h"
#include "compiler/language/sampling.h"
#include "compiler/language/surfaces.h"

static struct value argument_as(struct lowering *lowering, const struct call *call, uint32_t index,
                                enum type type)
{
    return convert(lowering, call->arguments[index], type, argument_location(call, index));
}

static struct value real_argument(struct lowering *lowering, const struct call *call,
                                  uint32_t index)
{
    const enum type type = call->arguments[index].type;
    return argument_as(lowering, call, index, is_float_type(type) ? type : TYPE_FLOAT);
}

/* ---- Making values ------------------------------------------------------------------------- */

static struct value lower_vector(struct lowering *lowering, const struct call *call)
{
    const uint32_t size = (uint32_t)(call->name->text[strlen("vec")] - '0');
    struct value vector = {.type = float_type(size)};
    uint32_t count = 0;
    for (uint32_t i = 0; i < call->count; i++) {
        const struct value piece = real_argument(lowering, call, i);
        if (!piece.type)
            return no_value;
        for (uint32_t k = 0; k < type_size(piece.type); k++, count++)
            vector.parts[count % 4] = piece.parts[k];
    }
    for (uint32_t k = 1; count == 1 && k < size; k++)
        vector.parts[k] = vector.parts[0];
    /* As in GLSL, a lone vector may be cut short. */
    if (count == 1 || count == size || (call->count == 1 && count > size))
        return vector;
    REPORT(lowering, call->where, ERROR_ARGUMENT_COUNT, call->name->text,
           arena_format(lowering->arena, "%u numbers in all", size), count);
    hint(lowering->diagnostics, "one number alone fills every component");
    return no_value;
}

static struct value lower_float(struct lowering *lowering, const struct call *call)
{
    struct ir_function *ir = lowering->ir;
    if (call->arguments[0].type != TYPE_BOOL)
        return argument_as(lowering, call, 0, TYPE_FLOAT);
    return scalar_value(
        TYPE_FLOAT, ir_select(ir, call->arguments[0].parts[0], ir_float(ir, 1), ir_float(ir, 0)));
}

static struct value lower_int(struct lowering *lowering, const struct call *call)
{
    if (call->arguments[0].type != TYPE_BOOL)
        return convert_to_count(lowering, call->arguments[0], argument_location(call, 0));
    return scalar_value(TYPE_INT, to_stored(lowering->ir, TYPE_BOOL, call->arguments[0].parts[0]));
}

static struct value lower_bool(struct lowering *lowering, const struct call *call)
{
    if (call->arguments[0].type == TYPE_BOOL)
        return call->arguments[0];
    return apply_binary(lowering, OPERATOR_NOT_EQUAL, argument_as(lowering, call, 0, TYPE_FLOAT),
                        literal_value(lowering->ir, 0), call->where);
}

static struct value lower_padding(struct lowering *lowering, const struct call *call)
{
    struct value vector = call->arguments[0];
    if (vector.type == TYPE_VEC4)
        return report_mismatch(lowering, call->where, "a float, a vec2 or a vec3", vector);
    for (uint32_t i = type_size(vector.type); i < 3; i++)
        vector.parts[i] = ir_float(lowering->ir, 0);
    vector.type = TYPE_VEC3;
    return vector;
}

/* ---- Maths --------------------------------------------------------------------------------- */

static struct value each_part(struct lowering *lowering, enum ir_op op, struct value value)
{
    for (uint32_t i = 0; i < type_size(value.type); i++)
        value.parts[i] = ir_unary(lowering->ir, op, value.parts[i]);
    return value;
}

static struct value lower_sqrt(struct lowering *lowering, const struct call *call)
{
    return each_part(lowering, IR_SQRT, real_argument(lowering, call, 0));
}

static struct value lower_floor(struct lowering *lowering, const struct call *call)
{
    return each_part(lowering, IR_FLOOR, real_argument(lowering, call, 0));
}

static struct value limit(struct lowering *lowering, const struct call *call, enum ir_op op,
                          struct value a, struct value b)
{
    if (!unify(lowering, &a, &b, call->name->text, call->where))
        return no_value;
    /* The second operand wins over a NaN, so a constant limit belongs there. */
    const bool is_swapped =
        is_constant_value(lowering->ir, a) && !is_constant_value(lowering->ir, b);
    for (uint32_t i = 0; i < type_size(a.type); i++)
        a.parts[i] = ir_binary(lowering->ir, op, is_swapped ? b.parts[i] : a.parts[i],
                               is_swapped ? a.parts[i] : b.parts[i]);
    return a;
}

static struct value lower_min(struct lowering *lowering, const struct call *call)
{
    return limit(lowering, call, IR_MIN, call->arguments[0], call->arguments[1]);
}

static struct value lower_max(struct lowering *lowering, const struct call *call)
{
    return limit(lowering, call, IR_MAX, call->arguments[0], call->arguments[1]);
}

static struct value lower_clamp(struct lowering *lowering, const struct call *call)
{
    return limit(lowering, call, IR_MIN, lower_max(lowering, call), call->arguments[2]);
}

static struct value lower_abs(struct lowering *lowering, const struct call *call)
{
    const struct value value = call->arguments[0];
    if (value.type == TYPE_INT)
        return limit(lowering, call, IR_MAX, value, each_part(lowering, IR_NEGATE, value));
    return each_part(lowering, IR_ABS, real_argument(lowering, call, 0));
}

static struct value lower_dot(struct lowering *lowering, const struct call *call)
{
    const struct value a = real_argument(lowering, call, 0);
    const struct value b = argument_as(lowering, call, 1, a.type);
    return b.type ? scalar_value(TYPE_FLOAT, dot_product(lowering->ir, a, b)) : no_value;
}

static struct value lower_choose(struct lowering *lowering, const struct call *call)
{
    struct ir_function *ir = lowering->ir;
    const struct value index =
        convert_to_count(lowering, call->arguments[0], argument_location(call, 0));
    struct value chosen = zero_value(ir, TYPE_FLOAT);
    for (uint32_t i = 1; index.type && i < call->count; i++) {
        struct value next = call->arguments[i];
        if (!unify(lowering, &chosen, &next, "choose", argument_location(call, i)))
            return no_value;
        const ir_value is_reached =
            i == 1 ? ir_bool(ir, true) : ir_less_equal(ir, ir_int(ir, i - 1), index.parts[0]);
        for (uint32_t k = 0; k < type_size(chosen.type); k++)
            chosen.parts[k] = ir_select(ir, is_reached, next.parts[k], chosen.parts[k]);
    }
    return index.type ? chosen : no_value;
}

static struct value lower_len(struct lowering *lowering, const struct call *call)
{
    const struct value list = argument_as(lowering, call, 0, TYPE_LIST);
    return list.type ? state_value(lowering->ir, TYPE_INT, list.list.address) : no_value;
}

static struct value lower_random(struct lowering *lowering, const struct call *call)
{
    struct ir_function *ir = lowering->ir;
    if (!require_context(lowering, call->where, "random",
                         lowering->context != &constant_context && !lowering->context->is_shader))
        return no_value;
    if (call->count == 1) {
        REPORT(lowering, call->where, ERROR_ARGUMENT_COUNT, "random", "0 or 2 arguments",
               call->count);
        hint(lowering->diagnostics, "give both ends, as in random(0, 10)");
        return no_value;
    }
    struct value low = zero_value(lowering->ir, TYPE_FLOAT);
    struct value high = scalar_value(TYPE_FLOAT, ir_float(ir, 1));
    if (call->count) {
        low = call->arguments[0];
        high = call->arguments[1];
        if (low.type == TYPE_INT)
            low = convert(lowering, low, TYPE_FLOAT, call->where);
        low.is_literal = low.is_whole = false;
    }
    if (!unify(lowering, &low, &high, "random", call->where))
        return no_value;
    for (uint32_t i = 0; i < type_size(low.type); i++) {
        const ir_value offset = draw_random(lowering, ir_subtract(ir, high.parts[i], low.parts[i]));
        if (low.parts[i] != high.parts[i])
            low.parts[i] = ir_add(ir, offset, low.parts[i]);
    }
    return low;
}

/* ---- Images and meshes --------------------------------------------------------------------- */

static struct value lower_mesh_name(struct lowering *lowering, const struct call *call)
{
    return argument_as(lowering, call, 0, TYPE_MESH);
}

static struct value lower_image_name(struct lowering *lowering, const struct call *call)
{
    return argument_as(lowering, call, 0, TYPE_IMAGE);
}

static struct value lower_image_size(struct lowering *lowering, const struct call *call)
{
    const struct value image = argument_as(lowering, call, 0, TYPE_IMAGE);
    struct value size = {.type = image.type ? TYPE_VEC2 : TYPE_ERROR};
    for (uint32_t axis = 0; axis < type_size(size.type); axis++)
        size.parts[axis] = ir_to_float(lowering->ir, image_side(lowering, image.image, axis));
    return size;
}

static struct value lower_texel(struct lowering *lowering, const struct call *call)
{
    const struct value image = argument_as(lowering, call, 0, TYPE_IMAGE);
    const struct value place = argument_as(lowering, call, 1, TYPE_VEC2);
    return image.type && place.type ? fetch_texel(lowering, image.image, place) : no_value;
}

static struct value lower_in_shader(struct lowering *lowering, const struct call *call)
{
    (void)call;
    return scalar_value(TYPE_BOOL, ir_bool(lowering->ir, lowering->context->is_shader));
}

static struct value lower_sample(struct lowering *lowering, const struct call *call)
{
    const struct value *arguments = call->arguments;
    return sample_on_gpu(lowering, arguments[0].image, arguments[1],
                         ir_is_bool(lowering->ir, arguments[2].parts[0], true));
}

/* ---- Bits, for the prelude's exp, log and noise -------------------------------------------- */

static struct value lower_bits(struct lowering *lowering, const struct call *call)
{
    return scalar_value(TYPE_INT, ir_unary(lowering->ir, IR_TO_BITS, call->arguments[0].parts[0]));
}

static struct value lower_from_bits(struct lowering *lowering, const struct call *call)
{
    return scalar_value(TYPE_FLOAT,
                        ir_unary(lowering->ir, IR_FROM_BITS, call->arguments[0].parts[0]));
}

static struct value lower_scramble(struct lowering *lowering, const struct call *call)
{
    return scalar_value(TYPE_INT, scramble(lowering->ir, call->arguments[0].parts[0]));
}

/* _field(bits, lowest, count), where the last two are literals. */
static struct value lower_field(struct lowering *lowering, const struct call *call)
{
    struct ir_function *ir = lowering->ir;
    const ir_value lowest = ir_int(ir, (uint32_t)call->arguments[1].exact);
    const ir_value mask = ir_int(ir, (1U << (uint32_t)call->arguments[2].exact) - 1);
    return scalar_value(
        TYPE_INT,
        ir_and(ir, ir_binary(ir, IR_SHIFT_RIGHT, call->arguments[0].parts[0], lowest), mask));
}

/* Called first in the block of an `if` that is seldom entered. */
static struct value lower_rarely(struct lowering *lowering, const struct call *call)
{
    (void)call;
    ir_mark_cold(lowering->ir);
    return (struct value){.type = TYPE_NOTHING};
}

static const struct builtin_function functions[] = {
    {"vec2", 1, 2, "x, y", lower_vector},
    {"vec3", 1, 3, "x, y, z", lower_vector},
    {"vec4", 1, 4, "x, y, z, w", lower_vector},
    {"float", 1, 1, "x", lower_float},
    {"int", 1, 1, "x", lower_int},
    {"bool", 1, 1, "x", lower_bool},
    {"image", 1, 1, "\"file\"", lower_image_name},
    {"mesh", 1, 1, "\"file\"", lower_mesh_name},
    {"sqrt", 1, 1, "x", lower_sqrt},
    {"floor", 1, 1, "x", lower_floor},
    {"abs", 1, 1, "x", lower_abs},
    {"min", 2, 2, "a, b", lower_min},
    {"max", 2, 2, "a, b", lower_max},
    {"clamp", 3, 3, "x, low, high", lower_clamp},
    {"dot", 2, 2, "a, b", lower_dot},
    {"choose", 2, 256, "index, a, b, ...", lower_choose},
    {"len", 1, 1, "list", lower_len},
    {"random", 0, 2, "low, high", lower_random},
    {"image_size", 1, 1, "image", lower_image_size},
    {"texel", 2, 2, "image, vec2 place", lower_texel},
    {"_in_shader", 0, 0, "", lower_in_shader},
    {"_sample_on_gpu", 3, 3, "image, vec2 uv, bool is_tiled", lower_sample},
    {"_triangle_at", 2, 2, "mesh, share", lower_triangle_at},
    {"_corner_values", 3, 3, "mesh, corner, first", lower_corner_values},
    {"_padded", 1, 1, "x", lower_padding},
    {"_rarely", 0, 0, "", lower_rarely},
    {"_bits", 1, 1, "x", lower_bits},
    {"_from_bits", 1, 1, "x", lower_from_bits},
    {"_scramble", 1, 1, "x", lower_scramble},
    {"_field", 3, 3, "bits, lowest, count", lower_field},
};

const struct builtin_function *find_function_among(const struct builtin_function *table,
                                                   size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(table[i].name, name) == 0)
            return &table[i];
    return NULL;
}

const struct builtin_function *find_builtin_function(const char *name)
{
    return find_function_among(functions, COUNT_OF(functions), name);
}

void suggest_builtin_functions(struct suggestion *suggestion)
{
    suggestion_offer(suggestion, "curve");
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (functions[i].name[0] != '_')
            suggestion_offer(suggestion, functions[i].name);
}
