/* Writes the shaders that place vertices. Their quads must agree with those of mote_batch_quads.
 *
 * Each geometry sets `point`, in the batch's space, and `uv`. For a script it also sets `facing`, a
 * normal of any length in the world. */
#include "runtime/gl/glsl_common.h"
#include "runtime/gl/glsl_ribbon.h"

static const char rotate[] =
    "vec3 rotate(vec3 a) {\n"
    "    return a + 2.0 * cross(orientation.xyz, cross(orientation.xyz, a) + orientation.w * a);\n"
    "}\n";

static const char to_world[] =
    "vec3 to_world(vec4 a) { return a * mat3x4(MODEL_X, MODEL_Y, MODEL_Z); }\n";

/* ---- Quads from instances -------------------------------------------------------------------- */

static const char billboard_helpers[] =
    "vec3 line_of_sight(vec3 at) { return direction_or((at - EYE.xyz) * EYE.w, FORWARD.xyz); }\n"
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
    "    return turn == 0.0 ? a : vec2(a.x * c + a.y * s, a.y * c - a.x * s);\n"
    "}\n";

#define FACING_AXES                                                                            \
    "x = are_parallel(sight, UP.xyz) ? RIGHT.xyz : normalize(cross_as_seen(sight, UP.xyz));\n" \
    "y = cross_as_seen(x, sight);\n"
#define ORIENTED_AXES \
    "x = across(are_parallel(sight, z) ? line_of_sight(position) : sight, z); y = z;\n"
#define OWN_DIRECTION(axes) \
    "z = direction_of(heading.xyz);\nif (z == vec3(0)) {\n" FACING_AXES "} else {\n" axes "}\n"

static const char *const axes_of_shapes[MOTE_SHAPE_LIGHT + 1] = {
    [MOTE_SHAPE_FACING] = FACING_AXES,
    [MOTE_SHAPE_ORIENTED_COMMON] = ORIENTED_AXES,
    [MOTE_SHAPE_ORIENTED_SELF] = OWN_DIRECTION(ORIENTED_AXES),
    [MOTE_SHAPE_PERPENDICULAR_COMMON] = "x = COMMON_RIGHT.xyz; y = cross_as_seen(z, x);\n",
    [MOTE_SHAPE_PERPENDICULAR_SELF] =
        OWN_DIRECTION("x = across(COMMON_UP.xyz, z); y = cross_as_seen(z, x);\n"),
    [MOTE_SHAPE_FREE] = "x = rotate(vec3(1, 0, 0)); y = rotate(vec3(0, 1, 0));\n",
};

static void place_billboard(const struct shader_recipe *recipe, struct glsl_text *text)
{
    const struct shader_key *key = &recipe->key;
    glsl_add(text, "vec3 x, y, z = COMMON_DIRECTION.xyz, sight = %s;\n%s",
             key->faces_eye ? "line_of_sight(position)" : "FORWARD.xyz",
             axes_of_shapes[key->shape]);
    glsl_add(text, "float rotation = size.z;\n"
                   "vec2 offset = (corner + LAYOUT.xy) * size.xy, in_cell = corner;\n");
    if (key->rotates_vertices)
        glsl_add(text, "offset = turned(offset * vec2(length(x), length(y)), rotation);\n"
                       "x = direction_of(x); y = direction_of(y);\n");
    else if (key->has_turned_cells)
        glsl_add(text, "offset = (turned(corner, -rotation) + LAYOUT.xy) * size.xy;\n");
    else
        glsl_add(text, "in_cell = turned(corner, rotation);\n");
    if (key->has_turned_cells)
        glsl_add(text, "is_turned = int(rotation != 0.0);\n");
    glsl_add(text, "vec2 uv = 0.5 + vec2(in_cell.x, -in_cell.y);\n"
                   "vec3 point = position + x * offset.x + y * offset.y;\n");
    if (recipe->script)
        glsl_add(text, "vec3 facing = cross(to_world(vec4(x, 0)), to_world(vec4(y, 0)));\n");
}

static const char place_point_sprite[] =
    "float z = dot(DEPTH, vec4(position, 1)), depth = abs(z);\n"
    "float falloff = max(dot(POINT_FALLOFF.xyz, vec3(1, depth, depth * depth)), 1e-12);\n"
    "float side = min(max(POINT_SIZE.x / sqrt(falloff), POINT_SIZE.y), POINT_SIZE.z);\n"
    "vec2 pixels = corner * max(side * POINT_SIZE.w, 1.0);\n"
    "vec2 uv = vec2(0.5 + corner.x, 0.5 - corner.y);\n"
    "vec3 point = position;\n";

static const char spread_on_screen[] = "gl_Position.xy += pixels * PIXEL.xy * gl_Position.w;\n";

/* For a script, whose pixels must each have a place in the world. */
static const char spread_in_world[] =
    "point += (RIGHT.xyz * pixels.x + UP.xyz * pixels.y) * (PIXEL.z * z + PIXEL.w);\n"
    "vec3 facing = cross(RIGHT.xyz, UP.xyz);\n";

static bool is_instanced_point_sprite(const struct shader_key *key)
{
    return key->geometry == GEOMETRY_INSTANCES && key->shape == MOTE_SHAPE_POINT_SPRITE;
}

static void place_instance(const struct shader_recipe *recipe, struct glsl_text *text)
{
    glsl_add(text, "vec2 corner = vec2(float(gl_VertexID >> 1) - 0.5,\n"
                   "                   0.5 - float(gl_VertexID & 1));\n");
    if (recipe->key.shape == MOTE_SHAPE_POINT_SPRITE)
        glsl_add(text, "%s", place_point_sprite);
    else
        place_billboard(recipe, text);
}

/* ---- Meshes ---------------------------------------------------------------------------------- */

/* Cofactors stand in for dividing by the scale, as they also serve where it is zero. */
static const char mesh_normal[] =
    "vec3 scale = abs(direction_of(size)), facing = normal * signs;\n"
    "facing = rotate(direction_or(facing * scale.yzx * scale.zxy, facing));\n"
    "facing = direction_or(facing * mat3(NORMAL_X.xyz, NORMAL_Y.xyz, NORMAL_Z.xyz), facing);\n";

static void place_mesh(const struct shader_recipe *recipe, struct glsl_text *text)
{
    glsl_add(text, "vec3 point = position + rotate(mesh_position * size);\n"
                   "vec3 signs = 1.0 - 2.0 * vec3(lessThan(size, vec3(0)));\n");
    if (recipe->key.culls_by_instance)
        glsl_add(text, "is_mirrored = int(signs.x * signs.y * signs.z < 0.0);\n");
    if (recipe->script)
        glsl_add(text, "%s", mesh_normal);
}

/* ---- The whole shader ------------------------------------------------------------------------ */

static void write_colouring(const struct shader_key *key, struct glsl_text *text)
{
    glsl_add(text, "base = clamp(colour * TINT + OFFSET, 0.0, 1.0);\n"
                   "uvec2 sheet = uvec2(LAYOUT.zw);\n"
                   "vec4 cell = vec4(uvec2(frame, frame / sheet.x) %% sheet, 0, 0);\n");
    if (key->flipbook != MOTE_FLIPBOOK_NONE)
        glsl_add(text,
                 "int columns = int(PASS.x), tiles = columns * int(PASS.y);\n"
                 "int tile = min(int(colour.%c * 255.0 + 0.5) * tiles / 255, tiles - 1);\n"
                 "cell.zw = vec2(tile %% columns, tile / columns);\n",
                 key->flipbook == MOTE_FLIPBOOK_BY_ALPHA ? 'a' : 'r');
    if (key->has_surface) {
        glsl_add(text, "own_uv = uv;\nown_cell = cell;\n");
        return;
    }
    for (unsigned i = 0; i < key->unit_count; i++) {
        glsl_add(text, "uv%u = vec3(in_texture(uv, cell), 1) * ", i);
        write_unit_matrix(i, text);
        glsl_add(text, ";\n");
    }
}

/* Leaves `point` in the world. */
static void write_script_call(const struct shader_recipe *recipe, struct glsl_text *text)
{
    const enum geometry geometry = recipe->key.geometry;
    for (unsigned i = 0; i < extra_vectors(recipe); i++)
        glsl_add(text, "extra%u = given%u;\n", i, i);
    if (geometry != GEOMETRY_QUADS)
        glsl_add(text, "point = to_world(vec4(point, 1));\n");
    if (is_instanced_point_sprite(&recipe->key))
        glsl_add(text, "%s", spread_in_world);
    glsl_add(text,
             "world_position = point;\n"
             "world_normal = %s(direction_or(facing, mote_view().xyz));\n",
             geometry == GEOMETRY_MESH ? "" : "on_side_of_eye");
    if (has_vertex_code(recipe))
        glsl_add(text, "mote_vertex(point, facing);\n"
                       "world_position = point;\n"
                       "world_normal = direction_or(facing, world_normal);\n");
}

static void write_start(const struct shader_recipe *recipe, struct glsl_text *text)
{
    const struct shader_key *key = &recipe->key;
    write_shader_start(recipe, STAGE_VERTEX, text);
    if (shader_makes_quads(key->geometry))
        glsl_add(text, "%s", billboard_helpers);
    if (recipe->script)
        glsl_add(text, "%svec3 mote_normal() { return world_normal; }\n", to_world);
    if (!key->has_surface)
        write_in_texture(key, text);
    /* Each pass has its own program, and must meet the depths that an earlier one wrote. */
    glsl_add(text, "uniform mat4 to_clip;\ninvariant gl_Position;\n");
}

static void write_outputs(const struct shader_recipe *recipe, struct glsl_text *text)
{
    write_colouring(&recipe->key, text);
    if (recipe->script)
        write_script_call(recipe, text);
    glsl_add(text, "gl_Position = to_clip * vec4(point, 1);\n");
    if (is_instanced_point_sprite(&recipe->key) && !recipe->script)
        glsl_add(text, "%s", spread_on_screen);
}

void write_vertex_shader(const struct shader_recipe *recipe, struct glsl_text *text)
{
    const struct shader_key *key = &recipe->key;
    if (key->geometry == GEOMETRY_SEGMENTS) {
        write_segment_end_shader(recipe, text);
        return;
    }
    write_start(recipe, text);
    declare_inputs(recipe, text);
    if (key->geometry != GEOMETRY_QUADS && has_orientations(key->shape))
        glsl_add(text, "%s", rotate);
    glsl_add(text, "void main() {\n");
    if (key->geometry == GEOMETRY_INSTANCES)
        place_instance(recipe, text);
    else if (key->geometry == GEOMETRY_MESH)
        place_mesh(recipe, text);
    else
        glsl_add(text, "vec3 point = position, facing = normal;\n");
    write_outputs(recipe, text);
    glsl_add(text, "}\n");
}

void write_geometry_shader(const struct shader_recipe *recipe, struct glsl_text *text)
{
    write_start(recipe, text);
    declare_segment(recipe, text);
    glsl_add(text, "void main() {\n");
    begin_segment_corners(recipe, text);
    write_outputs(recipe, text);
    end_segment_corners(text);
    glsl_add(text, "}\n");
}
