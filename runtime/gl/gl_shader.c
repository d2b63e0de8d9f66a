#include "runtime/gl/gl_shader.h"

#include <stdarg.h>
#include <stdio.h>

static struct combine_key combine_key_of(const mote_combine *combine)
{
    return (struct combine_key){combine->op, {combine->sources[0], combine->sources[1]}};
}

struct shader_key shader_key_of(const struct draw_call *call, bool is_instanced, bool premultiplies)
{
    const mote_billboard *billboard = call->batch->billboard;
    const mote_pass *pass = call->pass;
    struct shader_key key = {
        .is_instanced = is_instanced,
        .flipbook = pass->flipbook,
        .alpha_test = pass->alpha_test,
        .is_linear = call->is_linear,
        .premultiplies = premultiplies,
        .unit_count = pass->unit_count,
    };
    if (is_instanced || billboard->shape == MOTE_SHAPE_RIBBON)
        key.shape = billboard->shape;
    if (is_instanced) {
        key.faces_eye = billboard->accurate_facing;
        key.rotates_vertices = billboard->rotate_vertices;
        key.has_turned_cells = call->has_turned_cells;
    }
    if (premultiplies) {
        key.source_factor = pass->colour_blend.source;
        key.destination_factor = pass->colour_blend.destination;
        key.blend_op = pass->colour_blend.op;
    }
    for (uint32_t i = 0; i < pass->unit_count; i++)
        key.units[i] =
            (struct unit_key){pass->units[i]->red_is_alpha, combine_key_of(&pass->units[i]->colour),
                              combine_key_of(&pass->units[i]->alpha)};
    return key;
}

/* The buffer is far larger than the longest shader, and a truncated shader would not compile. */
__attribute__((format(printf, 2, 3))) static void add(struct shader_text *text, const char *format,
                                                      ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text->bytes + text->length, sizeof text->bytes - text->length, format, arguments);
    va_end(arguments);
    text->length += strlen(text->bytes + text->length);
}

/* `direction` is "out" or "in". */
static void start_shader(const struct shader_key *key, const char *direction,
                         struct shader_text *text)
{
    static const char *const slot_names[] = {
#define X(name) #name,
        SHADER_SLOTS(X)
#undef X
    };
    text->length = 0;
    add(text, "#version 330 core\nuniform vec4 slots[%u];\n", unit_slot(key->unit_count, 0));
    for (size_t i = 0; i < COUNT_OF(slot_names); i++)
        add(text, "#define %s slots[%zu]\n", slot_names[i], i);
    add(text, "%s %s vec4 base;\n", key->shape == MOTE_SHAPE_RIBBON ? "" : "flat", direction);
    for (unsigned i = 0; i < key->unit_count; i++)
        add(text, "%s vec2 uv%u;\n", direction, i);
    /* Its middle, and half of each side. The sides are zero unless the particle is turned. */
    if (key->has_turned_cells)
        add(text, "flat %s vec4 cell;\n", direction);
}

/* ---- Vertices: these must agree with mote_batch_quads ---------------------------------------- */

/* direction_of works on the bits, as a GPU takes a denormal for zero. */
static const char instance_helpers[] =
    "vec3 direction_of(vec3 a) {\n"
    "    ivec3 bits = floatBitsToInt(a), sizes = bits & 0x7fffffff;\n"
    "    int exponent = max(sizes.x, max(sizes.y, sizes.z)) >> 23;\n"
    "    if (sizes == ivec3(0) || exponent == 255) return vec3(0);\n"
    "    if (exponent <= 1) return normalize(vec3(sizes * (bits >> 31 | 1)));\n"
    "    return normalize(a * intBitsToFloat(max(254 - exponent, 1) << 23));\n"
    "}\n"
    "vec3 line_of_sight() {\n"
    "    vec3 sight = direction_of(position - EYE.xyz) * EYE.w;\n"
    "    return sight == vec3(0) ? FORWARD.xyz : sight;\n"
    "}\n"
    "vec3 cross_as_seen(vec3 a, vec3 b) { return cross(a, b) * RIGHT.w; }\n"
    "bool are_parallel(vec3 a, vec3 b) {\n"
    "    vec3 product = cross(a, b);\n"
    "    return !(dot(product, product) > 1e-10 * dot(a, a) * dot(b, b));\n"
    "}\n"
    "vec3 across(vec3 a, vec3 b) {\n"
    "    if (!are_parallel(a, b)) return normalize(cross_as_seen(a, b));\n"
    "    b = direction_of(b);\n"
    "    vec3 axis = abs(b.x) < 0.9 ? vec3(1, 0, 0) : vec3(0, 0, 1);\n"
    "    return normalize(axis - b * dot(axis, b)) * RIGHT.w;\n"
    "}\n"
    "vec2 turned(vec2 a, float turn) {\n"
    "    float angle = radians(mod(turn, 360.0)), c = cos(angle), s = sin(angle);\n"
    "    return turn == 0 ? a : vec2(a.x * c + a.y * s, a.y * c - a.x * s);\n"
    "}\n";

#define FACING_AXES                                                                            \
    "x = are_parallel(sight, UP.xyz) ? RIGHT.xyz : normalize(cross_as_seen(sight, UP.xyz));\n" \
    "y = cross_as_seen(x, sight);\n"
#define ORIENTED_AXES "x = across(are_parallel(sight, z) ? line_of_sight() : sight, z); y = z;\n"
#define OWN_DIRECTION(axes) \
    "z = direction_of(direction);\nif (z == vec3(0)) {\n" FACING_AXES "} else {\n" axes "}\n"

static const char *const axes_of_shapes[] = {
    [MOTE_SHAPE_FACING] = FACING_AXES,
    [MOTE_SHAPE_ORIENTED_COMMON] = ORIENTED_AXES,
    [MOTE_SHAPE_ORIENTED_SELF] = OWN_DIRECTION(ORIENTED_AXES),
    [MOTE_SHAPE_PERPENDICULAR_COMMON] = "x = COMMON_RIGHT.xyz; y = cross_as_seen(z, x);\n",
    [MOTE_SHAPE_PERPENDICULAR_SELF] =
        OWN_DIRECTION("x = across(COMMON_UP.xyz, z); y = cross_as_seen(z, x);\n"),
};

static void place_billboard(const struct shader_key *key, struct shader_text *text)
{
    add(text, "vec3 x, y, z = COMMON_DIRECTION.xyz, sight = %s;\n%s",
        key->faces_eye ? "line_of_sight()" : "FORWARD.xyz", axes_of_shapes[key->shape]);
    add(text, "vec2 offset = (corner + LAYOUT.xy) * size, in_cell = corner;\n");
    if (key->rotates_vertices)
        add(text, "offset = turned(offset * vec2(length(x), length(y)), rotation);\n"
                  "x = direction_of(x); y = direction_of(y);\n");
    else if (key->has_turned_cells)
        add(text, "offset = (turned(corner, -rotation) + LAYOUT.xy) * size;\n");
    else
        add(text, "in_cell = turned(corner, rotation);\n");
    add(text, "uvec2 sheet = uvec2(LAYOUT.zw), place = uvec2(frame, frame / sheet.x) %% sheet;\n"
              "vec2 middle = (vec2(place) + 0.5) / LAYOUT.zw;\n"
              "vec2 uv = middle + vec2(in_cell.x, -in_cell.y) / LAYOUT.zw;\n"
              "gl_Position = to_clip * vec4(position + x * offset.x + y * offset.y, 1);\n");
}

static const char place_point_sprite[] =
    "float depth = abs(dot(DEPTH, vec4(position, 1)));\n"
    "float falloff = max(dot(POINT_FALLOFF.xyz, vec3(1, depth, depth * depth)), 1e-12);\n"
    "float side = min(max(POINT_SIZE.x / sqrt(falloff), POINT_SIZE.y), POINT_SIZE.z);\n"
    "vec2 uv = vec2(0.5 + corner.x, 0.5 - corner.y) * POINT_FALLOFF.w;\n"
    "gl_Position = to_clip * vec4(position, 1);\n"
    "gl_Position.xy += corner * max(side * POINT_SIZE.w, 1.0) * PIXEL.xy * gl_Position.w;\n";

static void declare_inputs(const struct shader_key *key, struct shader_text *text)
{
    static const char *const inputs[] = {
        [INPUT_POSITION] = "vec3 position", [INPUT_COLOUR] = "vec4 colour",
        [INPUT_SIZE] = "vec2 size",         [INPUT_ROTATION] = "float rotation",
        [INPUT_FRAME] = "uint frame",       [INPUT_DIRECTION] = "vec3 direction",
    };
    for (size_t i = 0; i < (key->is_instanced ? COUNT_OF(inputs) : INPUT_ROTATION); i++)
        add(text, "layout(location = %zu) in %s;\n", i, inputs[i]);
    add(text, "uniform mat4 to_clip;\n%s", key->is_instanced ? instance_helpers : "");
}

static void write_in_tile(mote_flipbook flipbook, struct shader_text *text)
{
    bool by_alpha = flipbook == MOTE_FLIPBOOK_BY_ALPHA;
    add(text, "vec2 in_tile(vec2 uv) {\n");
    if (flipbook != MOTE_FLIPBOOK_NONE)
        add(text,
            "int columns = int(PASS.x), tiles = columns * int(PASS.y);\n"
            "int tile = min(int(colour.%c * 255 + 0.5) * tiles / 255, tiles - 1);\n"
            "uv = (uv + vec2(tile %% columns, tile / columns)) / PASS.xy;\n%s",
            by_alpha ? 'a' : 'r', by_alpha ? "uv.x = 1 - uv.x;\n" : "");
    add(text, "return uv;\n}\n");
}

void write_vertex_shader(const struct shader_key *key, struct shader_text *text)
{
    start_shader(key, "out", text);
    declare_inputs(key, text);
    write_in_tile(key->flipbook, text);
    /* Each pass has its own program, and must meet the depths that an earlier one wrote. */
    add(text, "invariant gl_Position;\nvoid main() {\n");
    if (key->is_instanced) {
        add(text, "vec2 corner = vec2((gl_VertexID >> 1) - 0.5, 0.5 - (gl_VertexID & 1));\n");
        if (key->shape == MOTE_SHAPE_POINT_SPRITE)
            add(text, "%s", place_point_sprite);
        else
            place_billboard(key, text);
    } else {
        add(text, "vec2 uv = size;\ngl_Position = to_clip * vec4(position, 1);\n");
    }
    add(text, "uv = in_tile(uv);\n");
    if (key->has_turned_cells)
        add(text, "middle = in_tile(middle);\n"
                  "cell = vec4(middle, rotation == 0 ? vec2(0) : abs(uv - middle));\n");
    for (unsigned i = 0; i < key->unit_count; i++)
        add(text, "uv%u = vec3(uv, 1) * mat2x3(slots[%u].xyz, slots[%u].xyz);\n", i,
            unit_slot(i, UNIT_SLOT_U), unit_slot(i, UNIT_SLOT_V));
    add(text, "base = clamp(colour * TINT + OFFSET, 0.0, 1.0);\n}\n");
}

/* ---- Fragments ----------------------------------------------------------------------------- */

static const char *const combine_ops[] = {
    [MOTE_COMBINE_SOURCE1] = "a",
    [MOTE_COMBINE_SOURCE2] = "b",
    [MOTE_COMBINE_MODULATE] = "a * b",
    [MOTE_COMBINE_MODULATE_X2] = "a * b * 2",
    [MOTE_COMBINE_MODULATE_X4] = "a * b * 4",
    [MOTE_COMBINE_ADD] = "a + b",
    [MOTE_COMBINE_ADD_SIGNED] = "a + b - 0.5",
    [MOTE_COMBINE_ADD_SMOOTH] = "a + b - a * b",
    [MOTE_COMBINE_SUBTRACT] = "a - b",
    [MOTE_COMBINE_DOT_PRODUCT] = "vec4(4 * dot(a.rgb - 0.5, b.rgb - 0.5))",
    [MOTE_COMBINE_BLEND_BASE_ALPHA] = "mix(b, a, base.a)",
    [MOTE_COMBINE_BLEND_TEXTURE_ALPHA] = "mix(b, a, texel.a)",
    [MOTE_COMBINE_BLEND_CURRENT_ALPHA] = "mix(b, a, current.a)",
    [MOTE_COMBINE_BLEND_MANUAL] = "mix(b, a, k)",
    [MOTE_COMBINE_BLEND_BASE_COLOUR] = "mix(b, a, base)",
};

static const char *const comparisons[] = {
    [MOTE_COMPARE_NEVER] = "false",
    [MOTE_COMPARE_LESS] = "alpha < PASS.z",
    [MOTE_COMPARE_LESS_EQUAL] = "alpha <= PASS.z",
    [MOTE_COMPARE_EQUAL] = "alpha == PASS.z",
    [MOTE_COMPARE_NOT_EQUAL] = "alpha != PASS.z",
    [MOTE_COMPARE_GREATER_EQUAL] = "alpha >= PASS.z",
    [MOTE_COMPARE_GREATER] = "alpha > PASS.z",
};

/* In terms of a source s and an opaque destination d. */
static const char *const blend_factors[] = {
    [MOTE_FACTOR_ZERO] = "0",           [MOTE_FACTOR_ONE] = "1",
    [MOTE_FACTOR_SRC_COLOUR] = "s.rgb", [MOTE_FACTOR_ONE_MINUS_SRC_COLOUR] = "(1 - s.rgb)",
    [MOTE_FACTOR_DEST_COLOUR] = "d",    [MOTE_FACTOR_ONE_MINUS_DEST_COLOUR] = "(1 - d)",
    [MOTE_FACTOR_SRC_ALPHA] = "s.a",    [MOTE_FACTOR_ONE_MINUS_SRC_ALPHA] = "(1 - s.a)",
    [MOTE_FACTOR_DEST_ALPHA] = "1",     [MOTE_FACTOR_ONE_MINUS_DEST_ALPHA] = "0",
};

static const char *const blend_ops[] = {
    [MOTE_BLEND_ADD] = "a + b",
    [MOTE_BLEND_SUBTRACT] = "a - b",
    [MOTE_BLEND_REVERSE_SUBTRACT] = "b - a",
    [MOTE_BLEND_MIN] = "min(s.rgb, d)",
    [MOTE_BLEND_MAX] = "max(s.rgb, d)",
};

/* Samples only texels that lie wholly in the cell, at the coarsest mipmap that will be read. That
 * one is kept fine enough to have such a texel. `matrix` is the texture unit's. */
static const char sample_in_cell[] =
    "vec4 sample_in_cell(sampler2D image, vec2 uv, mat2x3 matrix) {\n"
    "    if (cell.z == 0) return texture(image, uv);\n"
    "    vec2 size = vec2(textureSize(image, 0)), middle = vec3(cell.xy, 1) * matrix;\n"
    "    vec2 reach = cell.zw * mat2(abs(matrix[0].xy), abs(matrix[1].xy));\n"
    "    float stride = max(length(dFdx(uv) * size), length(dFdy(uv) * size));\n"
    "    float coarsest = floor(log2(max(min(reach.x * size.x, reach.y * size.y), 1.0)));\n"
    "    float level = min(log2(max(stride, 1e-3)), coarsest);\n"
    "    vec2 texels = max(floor(size / exp2(max(ceil(level), 0.0))), 1.0);\n"
    "    vec2 low = (ceil((middle - reach) * texels - 0.01) + 0.5) / texels;\n"
    "    vec2 high = (floor((middle + reach) * texels + 0.01) - 0.5) / texels;\n"
    "    return textureLod(image, min(max(uv, low), high), level);\n"
    "}\n";

static void write_texel(const struct shader_key *key, unsigned unit, struct shader_text *text)
{
    if (key->has_turned_cells)
        add(text,
            "texel = sample_in_cell(textures[%u], uv%u, mat2x3(slots[%u].xyz, slots[%u].xyz));\n",
            unit, unit, unit_slot(unit, UNIT_SLOT_U), unit_slot(unit, UNIT_SLOT_V));
    else
        add(text, "texel = texture(textures[%u], uv%u);\n", unit, unit);
    if (key->units[unit].red_is_alpha)
        add(text, "texel = vec4(1, 1, 1, texel.r);\n");
}

static void write_combine(const struct combine_key *combine, unsigned unit, bool is_alpha,
                          struct shader_text *text)
{
    static const char *const sources[] = {[MOTE_SOURCE_CURRENT] = "current",
                                          [MOTE_SOURCE_TEXTURE] = "texel",
                                          [MOTE_SOURCE_BASE] = "base"};
    for (unsigned i = 0; i < 2; i++) {
        if (combine->sources[i] == MOTE_SOURCE_MANUAL)
            add(text, "%c = slots[%u];\n", "ab"[i], unit_slot(unit, UNIT_SLOT_MANUAL + i));
        else
            add(text, "%c = %s;\n", "ab"[i], sources[combine->sources[i]]);
    }
    const char *channels = is_alpha ? "a" : "rgb";
    add(text, "k = slots[%u].w;\nnext.%s = (%s).%s;\n",
        unit_slot(unit, is_alpha ? UNIT_SLOT_V : UNIT_SLOT_U), channels, combine_ops[combine->op],
        channels);
}

static const char decode_srgb[] =
    "current.rgb = mix(pow((current.rgb + 0.055) / 1.055, vec3(2.4)), current.rgb / 12.92,\n"
    "                  lessThanEqual(current.rgb, vec3(0.04045)));\n";

/* Expresses any blend as premultiplied "over". The colour is the blend's result on black, and the
 * alpha is the share of the difference between black and white that the blend hides. */
static void write_premultiply(const struct shader_key *key, struct shader_text *text)
{
    add(text,
        "vec3 blend(vec4 s, vec3 d) { vec3 a = s.rgb * %s, b = d * %s; return max(%s, 0.0); }\n"
        "vec4 premultiply(vec4 s) {\n"
        "    vec3 on_black = blend(s, vec3(0)), shown = blend(s, vec3(1)) - on_black;\n"
        "    return vec4(on_black, clamp(1 - (shown.r + shown.g + shown.b) / 3, 0.0, 1.0));\n"
        "}\n",
        blend_factors[key->source_factor], blend_factors[key->destination_factor],
        blend_ops[key->blend_op]);
}

void write_fragment_shader(const struct shader_key *key, struct shader_text *text)
{
    start_shader(key, "in", text);
    if (key->unit_count > 0)
        add(text, "uniform sampler2D textures[%u];\n", key->unit_count);
    if (key->has_turned_cells)
        add(text, "%s", sample_in_cell);
    if (key->premultiplies)
        write_premultiply(key, text);
    add(text, "layout(location = 0) out vec4 result;\n"
              "void main() {\nvec4 current = base, texel, next, a, b;\nfloat k;\n");
    for (unsigned i = 0; i < key->unit_count; i++) {
        write_texel(key, i, text);
        write_combine(&key->units[i].colour, i, false, text);
        write_combine(&key->units[i].alpha, i, true, text);
        add(text, "current = clamp(next, 0.0, 1.0);\n");
    }
    if (key->alpha_test != MOTE_COMPARE_ALWAYS)
        add(text, "float alpha = floor(current.a * 255 + 0.5);\nif (!(%s)) discard;\n",
            comparisons[key->alpha_test]);
    if (key->is_linear)
        add(text, "%s", decode_srgb);
    add(text, "result = %s;\n}\n", key->premultiplies ? "premultiply(current)" : "current");
}
