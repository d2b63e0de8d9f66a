/* The quads must agree with those of runtime/quads/ribbons.h, and their normals and extras with
 * those of quad_details.c.
 *
 * A vertex shader could not do this on every driver. Two particles have more attributes than OpenGL
 * promises, and it promises that stage no storage block, and only small buffer textures. */
#include "runtime/gl/glsl_ribbon.h"

#include "runtime/gl/glsl_common.h"

/* A ribbon has its heading in `strip` too, so that w is always the texture's u. */
static void declare_end(const struct shader_recipe *recipe, const char *way, const char *name,
                        struct glsl_text *text)
{
    glsl_add(text,
             "%s segment_end {\n"
             "    vec3 position;\n    float width;\n    uint frame;\n"
             "    vec4 colour, heading, strip;\n",
             way);
    for (unsigned i = 0; i < extra_vectors(recipe); i++)
        glsl_add(text, "    vec4 given%u;\n", i);
    glsl_add(text, "} %s;\n", name);
}

void write_segment_end_shader(const struct shader_recipe *recipe, struct glsl_text *text)
{
    const bool is_strip = recipe->key.shape == MOTE_SHAPE_STRIP;
    write_version(recipe, text);
    declare_inputs(recipe, text);
    declare_end(recipe, "out", "own", text);
    glsl_add(text,
             "void main() {\n"
             "own.position = position;\nown.width = size.x;\nown.frame = frame;\n"
             "own.colour = colour;\nown.heading = heading;\nown.strip = %s;\n",
             is_strip ? "strip" : "heading");
    for (unsigned i = 0; i < extra_vectors(recipe); i++)
        glsl_add(text, "own.given%u = given%u;\n", i, i);
    glsl_add(text, "}\n");
}

/* Where the ribbon doubles back or heads along `sight`, the segment stands in for the tangent. */
static const char side_seen_along[] =
    "vec3 side_seen_along(vec3 sight, vec3 tangent) {\n"
    "    tangent = direction_of(tangent);\n"
    "    if (are_parallel(tangent, sight))\n"
    "        tangent = direction_of(ends[1].position - ends[0].position);\n"
    "    return are_parallel(tangent, sight) ? vec3(0) : normalize(cross_as_seen(tangent, "
    "sight));\n"
    "}\n";

void declare_segment(const struct shader_recipe *recipe, struct glsl_text *text)
{
    glsl_add(text, "layout(lines) in;\nlayout(triangle_strip, max_vertices = 4) out;\n");
    declare_end(recipe, "in", "ends[]", text);
    /* A strip faces the camera where its normal is zero, or lies along it. */
    glsl_add(text,
             "%svec3 half_side(vec3 position, vec3 tangent, vec3 normal, float width) {\n"
             "    vec3 side = %s;\n"
             "    if (side == vec3(0)) side = side_seen_along(line_of_sight(position), tangent);\n"
             "    return side * (width * 0.5);\n"
             "}\n",
             side_seen_along,
             recipe->key.shape == MOTE_SHAPE_STRIP
                 ? "side_seen_along(direction_of(-normal), tangent)"
                 : "vec3(0)");
}

/* The normal follows the tangent, so that the next segment agrees. */
static const char find_facing[] =
    "vec3 side = direction_of(to_world(vec4(sides[end], 0)));\n"
    "if (side == vec3(0)) side = direction_of(to_world(vec4(sides[1 - end], 0)));\n"
    "vec3 facing = cross(direction_of(to_world(vec4(ends[end].heading.xyz, 0))), side);\n"
    "vec3 top_edge = ends[1].position + sides[1] - (ends[0].position + sides[0]);\n"
    "if (facing == vec3(0)) facing = cross(direction_of(to_world(vec4(top_edge, 0))), side);\n";

/* The corners come in the order that gives the triangles of mote_batch_quads. */
void begin_segment_corners(const struct shader_recipe *recipe, struct glsl_text *text)
{
    glsl_add(text,
             "if (!(ends[1].heading.w > 0.0)) return;\n"
             "vec3 sides[2];\n"
             "for (int i = 0; i < 2; i++)\n"
             "    sides[i] = half_side(ends[i].position, ends[i].heading.xyz, ends[i].strip.xyz,\n"
             "                         ends[i].width);\n"
             "for (int corner = 0; corner < 4; corner++) {\n"
             "int end = corner >> 1;\n"
             "vec2 uv = vec2(ends[end].strip.w, corner & 1);\n"
             "vec3 point = ends[end].position + sides[end] * (1.0 - 2.0 * uv.y);\n"
             "vec4 colour = ends[end].colour;\n"
             "uint frame = ends[%s].frame;\n",
             recipe->key.has_surface ? "1" : "end");
    if (!recipe->script)
        return;
    glsl_add(text, "%s", find_facing);
    for (unsigned i = 0; i < extra_vectors(recipe); i++)
        glsl_add(text,
                 "vec4 given%u = mix(ends[1].given%u, ends[end].given%u,\n"
                 "                  lessThan(ivec4(0, 1, 2, 3) + %u, ivec4(%u)));\n",
                 i, i, i, 4 * i, (unsigned)recipe->script->smooth_extra_count);
}

void end_segment_corners(struct glsl_text *text)
{
    glsl_add(text, "EmitVertex();\n}\n");
}
