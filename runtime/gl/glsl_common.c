#include "runtime/gl/glsl_common.h"

static const char *const versions[] = {
    [GLSL_330] = "#version 330 core\n",
    [GLSL_300_ES] = "#version 300 es\n"
                    "precision highp float;\nprecision highp int;\nprecision highp sampler2D;\n",
};

/* direction_of works on the bits, as a GPU takes a denormal for zero. */
static const char direction_of[] =
    "vec3 direction_of(vec3 a) {\n"
    "    ivec3 bits = floatBitsToInt(a), sizes = bits & 0x7fffffff;\n"
    "    int exponent = max(sizes.x, max(sizes.y, sizes.z)) >> 23;\n"
    "    if (sizes == ivec3(0) || exponent == 255) return vec3(0);\n"
    "    if (exponent <= 1) return normalize(vec3(sizes * (bits >> 31 | 1)));\n"
    "    return normalize(a * intBitsToFloat(max(254 - exponent, 1) << 23));\n"
    "}\n"
    "vec3 direction_or(vec3 a, vec3 otherwise) {\n"
    "    a = direction_of(a);\n"
    "    return a == vec3(0) ? otherwise : a;\n"
    "}\n";

static const char surface_functions[] =
    "vec2 mote_uv() { return own_uv; }\n"
    "vec3 mote_world_position() { return world_position; }\n"
    "vec4 mote_view() {\n"
    "    vec3 to_eye = WORLD_EYE.xyz - world_position, back = -WORLD_FORWARD.xyz;\n"
    "    float reach = length(to_eye);\n"
    "    if (WORLD_EYE.w == 0.0) return vec4(back, dot(to_eye, back));\n"
    "    return vec4(reach > 0.0 ? to_eye / reach : back, reach);\n"
    "}\n"
    "vec3 on_side_of_eye(vec3 a) { return dot(a, mote_view().xyz) < 0.0 ? -a : a; }\n";

static void declare_slots(const char *array, const char *const *names, size_t name_count,
                          size_t length, struct glsl_text *text)
{
    glsl_add(text, "uniform vec4 %s[%zu];\n", array, length);
    for (size_t i = 0; i < name_count; i++)
        glsl_add(text, "#define %s %s[%zu]\n", names[i], array, i);
}

static void declare_uniforms(const struct shader_recipe *recipe, struct glsl_text *text)
{
#define X(name) #name,
    static const char *const slots[] = {SHADER_SLOTS(X)}, *const world[] = {WORLD_SLOTS(X)};
#undef X
    declare_slots("slots", slots, COUNT_OF(slots), unit_slot(recipe->key.unit_count, 0), text);
    if (recipe->script)
        declare_slots("world", world, COUNT_OF(world), COUNT_OF(world), text);
}

/* `way` is "out" or "in". There are at most 14, of the 15 that OpenGL ES promises. */
static void declare_varyings(const struct shader_recipe *recipe, const char *way,
                             struct glsl_text *text)
{
    const struct shader_key *key = &recipe->key;
    const bool is_smooth = is_ribbon(key->shape);
    glsl_add(text, "%s%s vec4 base;\n", is_smooth ? "" : "flat ", way);
    if (key->culls_by_instance)
        glsl_add(text, "flat %s int is_mirrored;\n", way);
    if (!key->has_surface) {
        for (unsigned i = 0; i < key->unit_count; i++)
            glsl_add(text, "%s vec2 uv%u;\n", way, i);
        return;
    }
    glsl_add(text, "%s vec2 own_uv;\nflat %s vec4 own_cell;\n", way, way);
    if (key->has_turned_cells)
        glsl_add(text, "flat %s int is_turned;\n", way);
    if (recipe->script)
        glsl_add(text, "%s vec3 world_position;\n%s vec3 world_normal;\n", way, way);
    for (unsigned i = 0; i < extra_vectors(recipe); i++)
        glsl_add(text, "%s%s vec4 extra%u;\n",
                 is_smooth && 4 * i < recipe->script->smooth_extra_count ? "" : "flat ", way, i);
}

static void define_extras(const struct shader_recipe *recipe, struct glsl_text *text)
{
    glsl_add(text, "vec4 mote_extra(int index) {\n");
    for (unsigned i = 0; i < extra_vectors(recipe); i++)
        glsl_add(text, "    if (index == %u) return extra%u;\n", i, i);
    glsl_add(text, "    return vec4(0);\n}\n");
}

static void declare_input(int location, const char *declaration, struct glsl_text *text)
{
    glsl_add(text, "layout(location = %d) in %s;\n", location, declaration);
}

void declare_inputs(const struct shader_recipe *recipe, struct glsl_text *text)
{
    const struct shader_key *key = &recipe->key;
    declare_input(INPUT_POSITION, "vec3 position", text);
    declare_input(INPUT_COLOUR, "vec4 colour", text);
    if (key->geometry != GEOMETRY_QUADS || key->has_surface)
        declare_input(INPUT_FRAME, "uint frame", text);
    else
        glsl_add(text, "const uint frame = 0u;\n");
    if (key->geometry != GEOMETRY_QUADS) {
        declare_input(INPUT_SIZE, "vec3 size", text);
        declare_input(INPUT_HEADING,
                      has_orientations(key->shape) ? "vec4 orientation" : "vec4 heading", text);
    }
    if (!shader_makes_quads(key->geometry)) {
        declare_input(INPUT_UV, "vec2 uv", text);
        declare_input(INPUT_NORMAL, "vec3 normal", text);
    }
    if (key->geometry == GEOMETRY_MESH)
        declare_input(INPUT_MESH_POSITION, "vec3 mesh_position", text);
    if (key->geometry == GEOMETRY_SEGMENTS)
        declare_input(INPUT_STRIP, "vec4 strip", text);
    for (unsigned i = 0; i < extra_vectors(recipe); i++)
        glsl_add(text, "layout(location = %u) in vec4 given%u;\n", INPUT_FIRST_EXTRA + i, i);
}

void write_version(const struct shader_recipe *recipe, struct glsl_text *text)
{
    glsl_add(text, "%s", versions[recipe->dialect]);
}

void write_shader_start(const struct shader_recipe *recipe, enum shader_stage stage,
                        struct glsl_text *text)
{
    const mote_shader *script = recipe->script;
    write_version(recipe, text);
    /* The script's code comes first, so that no macro of ours can touch its names. */
    if (stage == STAGE_VERTEX ? has_vertex_code(recipe) : has_pixel_code(recipe))
        glsl_add(text, "%s\n", stage == STAGE_VERTEX ? script->vertex_code : script->pixel_code);
    declare_uniforms(recipe, text);
    declare_varyings(recipe, stage == STAGE_VERTEX ? "out" : "in", text);
    if (script || (stage == STAGE_VERTEX && shader_makes_quads(recipe->key.geometry)))
        glsl_add(text, "%s", direction_of);
    if (script) {
        glsl_add(text, "%s", surface_functions);
        define_extras(recipe, text);
    }
}

void write_in_texture(const struct shader_key *key, struct glsl_text *text)
{
    /* Without a surface, ready-made quads have their place in the sheet already. */
    const bool is_own = key->has_surface || key->geometry != GEOMETRY_QUADS;
    glsl_add(text, "vec2 in_texture(vec2 uv, vec4 cell) {\n");
    if (is_own && key->shape == MOTE_SHAPE_POINT_SPRITE)
        glsl_add(text, "    uv *= POINT_FALLOFF.w;\n");
    else if (key->has_surface ? key->has_cells : is_own)
        glsl_add(text, "    uv = (uv + cell.xy) / LAYOUT.zw;\n");
    if (key->flipbook != MOTE_FLIPBOOK_NONE)
        glsl_add(text, "    uv = (uv + cell.zw) / PASS.xy;\n");
    if (key->flipbook == MOTE_FLIPBOOK_BY_ALPHA)
        glsl_add(text, "    uv.x = 1.0 - uv.x;\n");
    glsl_add(text, "    return uv;\n}\n");
}

void write_unit_matrix(unsigned unit, struct glsl_text *text)
{
    glsl_add(text, "mat2x3(slots[%u].xyz, slots[%u].xyz)", unit_slot(unit, UNIT_SLOT_U),
             unit_slot(unit, UNIT_SLOT_V));
}
