#include "compiler/backend/glsl/glsl.h"

#include "compiler/backend/glsl/writer.h"
#include "compiler/ir/query.h"

struct stage_writer {
    struct glsl_writer base;
    enum shader_stage stage;
    const mote_shader *shader;
};

static const struct {
    const char *name, *result, *parameters;
} queries[] = {
#define X(name, function, result, parameters) {function, result, parameters},
    QUERIES(X)
#undef X
};

/* The queries take and give what they need of a vec4. */
static const char *const query_patterns[] = {
    [QUERY_UV] = "vec4(mote_uv(), 0.0, 0.0)",
    [QUERY_WORLD_POSITION] = "vec4(mote_world_position(), 0.0)",
    [QUERY_NORMAL] = "vec4(mote_normal(), 0.0)",
    [QUERY_VIEW] = "mote_view()",
    [QUERY_MATERIAL] = "mote_material()",
    [QUERY_MATERIAL_AT] = "mote_material_at($a.xy, $a.z)",
    [QUERY_SCENE] = "mote_scene()",
    [QUERY_SCENE_COLOUR] = "vec4(mote_scene_colour($a.xy), 0.0)",
    [QUERY_LIGHTING] = "vec4(mote_lighting($a.xyz, $b.xyz), 0.0)",
    [QUERY_DECODE] = "vec4(mote_decode($a.xyz), 0.0)",
    [QUERY_ENCODE] = "vec4(mote_encode($a.xyz), 0.0)",
    [QUERY_TANGENT] = "mote_direction_along(mote_uv())",
    [QUERY_BITANGENT] = "mote_direction_along(mote_uv().yx)",
};

/* Gives a texel as kernels fetch it: by its index, and packed in an int. */
static const char texel_function[] =
    "int mote_texel(sampler2D image, int index)\n"
    "{\n"
    "    int width = textureSize(image, 0).x;\n"
    "    ivec2 place = ivec2(index % width, index / width);\n"
    "    ivec4 bytes = ivec4(texelFetch(image, place, 0) * 255.0 + 0.5);\n"
    "    return bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;\n"
    "}\n";

/* Polar coordinates jump by whole images along a line, which must not choose the coarsest mipmap. A
 * change is taken for such a jump if the other coordinate hardly changes. */
static const char tiled_function[] =
    "vec4 mote_sample_tiled(sampler2D image, vec2 uv)\n"
    "{\n"
    "    vec2 right = dFdx(uv), up = dFdy(uv), jumps = step(fwidth(uv).yx, vec2(0.125));\n"
    "    return textureGrad(image, uv, right - round(right) * jumps, up - round(up) * jumps);\n"
    "}\n";

/* The way in which the first coordinate grows while the second stays the same. */
static const char direction_function[] =
    "vec4 mote_direction_along(vec2 uv)\n"
    "{\n"
    "    vec2 right = dFdx(uv), up = dFdy(uv);\n"
    "    vec3 place = mote_world_position(), along = dFdx(place) * up.y - dFdy(place) * right.y;\n"
    "    along *= sign(right.x * up.y - right.y * up.x);\n"
    "    return vec4(along * inversesqrt(max(dot(along, along), 1e-37)), 0.0);\n"
    "}\n";

/* ---- Patterns ------------------------------------------------------------------------------ */

static const char *sample_pattern(const struct stage_writer *writer, uint32_t sampler)
{
    if (writer->stage == STAGE_VERTEX)
        return arena_format(writer->base.arena, "textureLod(mote_images[%u], $a.xy, 0.0)", sampler);
    const bool is_tiled = writer->shader->tiled_images >> sampler & 1;
    return arena_format(writer->base.arena, "%s(mote_images[%u], $a.xy)",
                        is_tiled ? "mote_sample_tiled" : "texture", sampler);
}

static const char *output_pattern(const struct stage_writer *writer, uint32_t field)
{
    if (writer->stage == STAGE_PIXEL)
        return arena_format(writer->base.arena, "pixel[%u] = $a;", field);
    return arena_format(writer->base.arena, "%s[%u] = $a;", field < 3 ? "world_position" : "normal",
                        field % 3);
}

static const char *pattern_of(struct glsl_writer *base, ir_value value)
{
    const struct stage_writer *writer = (const struct stage_writer *)base;
    const struct ir_instruction *instruction = ir_at(base->function, value);
    struct arena *arena = base->arena;
    const uint32_t index = instruction->immediate.bits;
    switch (instruction->op) {
    case IR_ARGUMENT:
        return arena_format(arena, "mote_uniforms[%u][%u]", index / 4, index % 4);
    case IR_INPUT:
        return arena_format(arena, "mote_extra(%u)[%u]", index / 4, index % 4);
    case IR_FETCH:
        return index == TABLE_STATE ? "mote_uniforms[$a >> 2][$a & 3]"
                                    : arena_format(arena, "mote_texel(mote_images[%u], $a)",
                                                   index - TABLE_FIRST_IMAGE);
    case IR_QUERY:
        return index < QUERY_FIRST_SAMPLE ? query_patterns[index]
                                          : sample_pattern(writer, index - QUERY_FIRST_SAMPLE);
    case IR_OUTPUT:
        return output_pattern(writer, index);
    case IR_REMOVE:
        return "return !$a;";
    default:
        return NULL;
    }
}

/* ---- The whole function -------------------------------------------------------------------- */

static bool uses_mipmaps(const struct ir_instruction *instruction)
{
    const uint32_t query = instruction->immediate.bits;
    return instruction->op == IR_QUERY &&
           (query == QUERY_MATERIAL || query == QUERY_MATERIAL_AT || query >= QUERY_FIRST_SAMPLE);
}

/* A mipmap is chosen from the coordinates of neighbouring pixels, so a branch that samples must run
 * for all of them. That does no harm, as its merges choose the results. */
static void open_branches_around(struct glsl_writer *writer, ir_value value)
{
    const struct ir_function *function = writer->function;
    for (ir_value region = ir_at(function, value)->region; region;
         region = ir_at(function, region)->region)
        writer->is_opened[region] = ir_is_varying(function, region);
}

static bool has_instruction(const struct ir_function *function, enum ir_op op, uint32_t first,
                            uint32_t last)
{
    for (ir_value i = 1; i < function->code.count; i++) {
        const struct ir_instruction *instruction = ir_at(function, i);
        if (instruction->op == op && instruction->immediate.bits >= first &&
            instruction->immediate.bits <= last)
            return true;
    }
    return false;
}

bool glsl_asks(const struct ir_function *function, uint32_t query)
{
    return has_instruction(function, IR_QUERY, query, query);
}

static void write_declarations(struct glsl_writer *writer, enum shader_stage stage,
                               const mote_shader *shader)
{
    const struct ir_function *function = writer->function;
    const bool has_tangents = has_instruction(function, IR_QUERY, QUERY_TANGENT, QUERY_BITANGENT);
    if (shader->uniform_count)
        WRITE(writer, "uniform vec4 mote_uniforms[%u];\n", shader->uniform_count / 4);
    if (shader->image_count)
        WRITE(writer, "uniform sampler2D mote_images[%u];\n", shader->image_count);
    if (has_instruction(function, IR_INPUT, 0, UINT32_MAX))
        WRITE(writer, "vec4 mote_extra(int index);\n");
    for (uint32_t i = 0; i < COUNT_OF(queries); i++)
        if (glsl_asks(function, i) ||
            (has_tangents && (i == QUERY_UV || i == QUERY_WORLD_POSITION)))
            WRITE(writer, "%s %s(%s);\n", queries[i].result, queries[i].name,
                  queries[i].parameters);
    if (has_instruction(function, IR_FETCH, TABLE_FIRST_IMAGE, UINT32_MAX))
        WRITE(writer, "\n%s", texel_function);
    if (shader->tiled_images && stage == STAGE_PIXEL)
        WRITE(writer, "\n%s", tiled_function);
    if (has_tangents)
        WRITE(writer, "\n%s", direction_function);
}

struct text glsl_write(const struct ir_function *function, enum shader_stage stage,
                       const mote_shader *shader)
{
    static const struct glsl_dialect dialect = {.pattern_of = pattern_of};
    static const char *const headings[] = {
        [STAGE_VERTEX] = "void mote_vertex(out vec3 world_position, out vec3 normal)",
        [STAGE_PIXEL] = "bool mote_pixel(out vec4 pixel)"};
    struct stage_writer writer = {glsl_writer(function, &dialect), stage, shader};
    for (ir_value i = 1; stage == STAGE_PIXEL && i < function->code.count; i++)
        if (uses_mipmaps(ir_at(function, i)))
            open_branches_around(&writer.base, i);
    write_declarations(&writer.base, stage, shader);
    glsl_write_function(&writer.base, headings[stage]);
    return writer.base.text;
}
