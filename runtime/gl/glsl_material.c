#include "runtime/gl/glsl_material.h"

#include "runtime/gl/glsl_common.h"
#include "runtime/gl/glsl_sampler.h"

#include <stdio.h>

static const char *const combine_ops[] = {
    [MOTE_COMBINE_SOURCE1] = "a",
    [MOTE_COMBINE_SOURCE2] = "b",
    [MOTE_COMBINE_MODULATE] = "a * b",
    [MOTE_COMBINE_MODULATE_X2] = "a * b * 2.0",
    [MOTE_COMBINE_MODULATE_X4] = "a * b * 4.0",
    [MOTE_COMBINE_ADD] = "a + b",
    [MOTE_COMBINE_ADD_SIGNED] = "a + b - 0.5",
    [MOTE_COMBINE_ADD_SMOOTH] = "a + b - a * b",
    [MOTE_COMBINE_SUBTRACT] = "a - b",
    [MOTE_COMBINE_DOT_PRODUCT] = "vec4(4.0 * dot(a.rgb - 0.5, b.rgb - 0.5))",
    [MOTE_COMBINE_BLEND_BASE_ALPHA] = "mix(b, a, base.a)",
    [MOTE_COMBINE_BLEND_TEXTURE_ALPHA] = "mix(b, a, texel.a)",
    [MOTE_COMBINE_BLEND_CURRENT_ALPHA] = "mix(b, a, current.a)",
    [MOTE_COMBINE_BLEND_MANUAL] = "mix(b, a, k)",
    [MOTE_COMBINE_BLEND_BASE_COLOUR] = "mix(b, a, base)",
};

/* The names of the functions that read a texture unit. */
struct readers {
    char plain[32], by_slopes[32], by_level[32], in_cell[32];
};

static const struct readers usual_readers = {"texture", "textureGrad", "textureLod",
                                             "sample_in_cell"};

static struct readers readers_of(const struct shader_recipe *recipe, unsigned unit)
{
    struct readers own = usual_readers;
    if (is_emulated(&recipe->emulated[unit])) {
        snprintf(own.plain, sizeof own.plain, "sample%u", unit);
        snprintf(own.by_slopes, sizeof own.by_slopes, "sample_slopes%u", unit);
        snprintf(own.by_level, sizeof own.by_level, "sample_level%u", unit);
        snprintf(own.in_cell, sizeof own.in_cell, "sample_in_cell%u", unit);
    }
    return own;
}

/* Samples only texels that lie wholly within the bounds, at the coarsest mipmap that will be read.
 * That mipmap is kept fine enough to have such a texel. The bounds are a middle and half of each
 * side, and there are none if the sides are zero. `matrix` is the texture unit's. */
static void write_sample_in_cell(const struct readers *readers, struct glsl_text *text)
{
    glsl_add(
        text,
        "vec4 %s(sampler2D image, vec2 at, mat2 slopes, vec4 bounds, mat2x3 matrix) {\n"
        "    mat2 stretch = mat2(matrix[0].xy, matrix[1].xy);\n"
        "    vec2 uv = vec3(at, 1) * matrix, dx = slopes[0] * stretch, dy = slopes[1] * stretch;\n"
        "    if (bounds.z == 0.0) return %s(image, uv, dx, dy);\n"
        "    vec2 size = vec2(textureSize(image, 0)), middle = vec3(bounds.xy, 1) * matrix;\n"
        "    vec2 reach = bounds.zw * mat2(abs(stretch[0]), abs(stretch[1]));\n"
        "    float stride = max(length(dx * size), length(dy * size));\n"
        "    float coarsest = floor(log2(max(min(reach.x * size.x, reach.y * size.y), 1.0)));\n"
        "    float level = min(log2(max(stride, 1e-3)), coarsest);\n"
        "    vec2 texels = max(floor(size / exp2(max(ceil(level), 0.0))), 1.0);\n"
        "    vec2 low = (ceil((middle - reach) * texels - 0.01) + 0.5) / texels;\n"
        "    vec2 high = (floor((middle + reach) * texels + 0.01) - 0.5) / texels;\n"
        "    return %s(image, min(max(uv, low), high), level);\n"
        "}\n",
        readers->in_cell, readers->by_slopes, readers->by_level);
}

/* Adding 0.5 before each floor keeps a rounding error from giving the cell before. */
static const char later_cell[] =
    "vec4 later_cell(float cells_on) {\n"
    "    if (cells_on == 0.0) return own_cell;\n"
    "    float column = own_cell.x + floor(cells_on + 0.5);\n"
    "    vec2 place = vec2(column, own_cell.y + floor((column + 0.5) / LAYOUT.z));\n"
    "    return vec4(place - LAYOUT.zw * floor((place + 0.5) / LAYOUT.zw), own_cell.zw);\n"
    "}\n";

/* A strip's picture repeats along it, and a mesh's both ways. */
static const char *uv_within_cell(mote_shape shape)
{
    if (shape == MOTE_SHAPE_STRIP)
        return "vec2(fract(uv.x), clamp(uv.y, 0.0, 1.0))";
    return shape == MOTE_SHAPE_MESH ? "fract(uv)" : "clamp(uv, 0.0, 1.0)";
}

/* An upright quad is filtered as it would be without a surface, unless the uv leaves its cell or
 * the script chooses it. */
static const char *when_bounded(const struct shader_key *key)
{
    if (key->reads_material || key->shape == MOTE_SHAPE_STRIP || key->shape == MOTE_SHAPE_MESH)
        return "true";
    return key->has_turned_cells ? "is_turned != 0 || within != uv" : "within != uv";
}

/* Coordinates that a script has wrapped jump by a whole image, which must not choose the coarsest
 * mipmap. Only on a particle of a few pixels is so great a change real. */
static const char find_slopes[] =
    "vec2 sides = in_texture(vec2(1), vec4(0)) - in_texture(vec2(0), vec4(0));\n"
    "vec4 change = vec4(dFdx(uv), dFdy(uv));\n"
    "change -= round(change) * step(length(fwidth(own_uv)), 0.25);\n"
    "mat2 slopes = mat2(change.xy * sides, change.zw * sides);\n";

static bool needs_slopes(const struct shader_key *key)
{
    return key->has_cells || key->reads_material;
}

static void write_cell_lookup(const struct shader_key *key, struct glsl_text *text)
{
    glsl_add(text,
             "vec4 cell = later_cell(cells_on);\n"
             "vec2 within = %s, at = in_texture(within, cell);\n"
             "vec2 middle = in_texture(vec2(0.5), cell);\n"
             "vec4 bounds = vec4(middle, %s ? abs(sides) * 0.5 : vec2(0));\n",
             uv_within_cell(key->shape), when_bounded(key));
}

static void write_texel(const struct shader_recipe *recipe, unsigned unit, struct glsl_text *text)
{
    const struct shader_key *key = &recipe->key;
    const struct readers readers = readers_of(recipe, unit);
    if (key->has_surface) {
        glsl_add(text, "texel = %s(textures[%u], %s",
                 needs_slopes(key) ? readers.in_cell : readers.plain, unit,
                 needs_slopes(key) ? "at, slopes, bounds, " : "vec3(at, 1) * ");
        write_unit_matrix(unit, text);
        glsl_add(text, ");\n");
    } else {
        glsl_add(text, "texel = %s(textures[%u], uv%u);\n", readers.plain, unit, unit);
    }
    if (key->units[unit].red_is_alpha)
        glsl_add(text, "texel = vec4(1, 1, 1, texel.r);\n");
}

static void write_combine(const struct combine_key *combine, unsigned unit, bool is_alpha,
                          struct glsl_text *text)
{
    static const char *const sources[] = {[MOTE_SOURCE_CURRENT] = "current",
                                          [MOTE_SOURCE_TEXTURE] = "texel",
                                          [MOTE_SOURCE_BASE] = "base"};
    for (unsigned i = 0; i < 2; i++) {
        if (combine->sources[i] == MOTE_SOURCE_MANUAL)
            glsl_add(text, "%c = slots[%u];\n", "ab"[i], unit_slot(unit, UNIT_SLOT_MANUAL + i));
        else
            glsl_add(text, "%c = %s;\n", "ab"[i], sources[combine->sources[i]]);
    }
    const char *channels = is_alpha ? "a" : "rgb";
    glsl_add(text, "k = slots[%u].w;\nnext.%s = (%s).%s;\n",
             unit_slot(unit, is_alpha ? UNIT_SLOT_V : UNIT_SLOT_U), channels,
             combine_ops[combine->op], channels);
}

/* Writes the rest of a GLSL function that the caller has opened. */
static void write_units(const struct shader_recipe *recipe, struct glsl_text *text)
{
    const struct shader_key *key = &recipe->key;
    glsl_add(text, "vec4 current = base, texel, next, a, b;\nfloat k;\n");
    for (unsigned i = 0; i < key->unit_count; i++) {
        write_texel(recipe, i, text);
        write_combine(&key->units[i].colour, i, false, text);
        write_combine(&key->units[i].alpha, i, true, text);
        glsl_add(text, "current = clamp(next, 0.0, 1.0);\n");
    }
    glsl_add(text, "return current;\n}\n");
}

static void write_readers(const struct shader_recipe *recipe, struct glsl_text *text)
{
    const struct shader_key *key = &recipe->key;
    if (key->unit_count > 0)
        glsl_add(text, "uniform sampler2D textures[%u];\n", key->unit_count);
    if (needs_slopes(key))
        write_sample_in_cell(&usual_readers, text);
    for (unsigned i = 0; i < key->unit_count; i++) {
        if (!is_emulated(&recipe->emulated[i]))
            continue;
        const struct readers readers = readers_of(recipe, i);
        write_sampler(&recipe->emulated[i], i, text);
        if (needs_slopes(key))
            write_sample_in_cell(&readers, text);
    }
}

void write_material(const struct shader_recipe *recipe, struct glsl_text *text)
{
    const struct shader_key *key = &recipe->key;
    write_readers(recipe, text);
    if (!key->has_surface) {
        glsl_add(text, "vec4 mote_material() {\n");
        write_units(recipe, text);
        return;
    }
    write_in_texture(key, text);
    glsl_add(text, "%s", key->has_cells ? later_cell : "");
    glsl_add(text, "vec4 mote_material_at(vec2 uv, float cells_on) {\n%s",
             needs_slopes(key) ? find_slopes : "");
    if (key->has_cells)
        write_cell_lookup(key, text);
    else
        glsl_add(text, "vec2 at = in_texture(uv, own_cell);\nvec4 bounds = vec4(0);\n");
    write_units(recipe, text);
    glsl_add(text, "vec4 mote_material() { return mote_material_at(own_uv, 0.0); }\n");
}
