/* Writes fragment shaders: what pixel code may call, and what becomes of a pixel afterwards. */
#include "runtime/gl/glsl_common.h"
#include "runtime/gl/glsl_material.h"

/* A colour above 1 keeps its hue, and its brightness is left as it is. */
static const char srgb_functions[] =
    "float excess(vec3 c) { return max(1.0, max(c.r, max(c.g, c.b))); }\n"
    "vec3 decoded(vec3 c) {\n"
    "    vec3 curve = pow((c + 0.055) / 1.055, vec3(2.4));\n"
    "    return mix(curve, c / 12.92, lessThanEqual(c, vec3(0.04045)));\n"
    "}\n"
    "vec3 encoded(vec3 c) {\n"
    "    vec3 curve = 1.055 * pow(max(c, 0.0031308), vec3(1.0 / 2.4)) - 0.055;\n"
    "    return mix(curve, c * 12.92, lessThanEqual(c, vec3(0.0031308)));\n"
    "}\n"
    "vec3 as_linear(vec3 c) { return excess(c) * decoded(c / excess(c)); }\n"
    "vec3 as_written(vec3 c) { return excess(c) * encoded(c / excess(c)); }\n";

/* ---- The host's scene ------------------------------------------------------------------------ */

/* Finds where the ray has the nearness that the depth buffer holds. Measuring from the eye and from
 * the far plane leaves no difference of nearly equal numbers. */
static const char scene_function[] =
    "uniform sampler2D scene_depth;\n"
    "vec4 mote_scene() {\n"
    "    float depth = texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r;\n"
    "    float nearness = (depth - DEPTH_RANGE.x) * DEPTH_RANGE.y;\n"
    "    vec4 view = mote_view(), plane = NEARNESS - nearness * CLIP_W;\n"
    "    vec3 ray = -view.xyz;\n"
    "    vec3 start = (world_position - WORLD_EYE.xyz - ray * view.w) * (1.0 - WORLD_EYE.w);\n"
    "    float slope = -dot(plane.xyz, ray), behind = dot(plane, vec4(start, 1)) / slope - "
    "view.w;\n"
    "    if (nearness > 0.0 && slope > 0.0 && behind < 1e18)\n"
    "        return vec4(world_position + ray * behind, behind);\n"
    "    return vec4(world_position + ray * 1e18, uintBitsToFloat(0x7f800000u));\n"
    "}\n";

static const char scene_colour_function[] =
    "uniform sampler2D scene_colour;\n"
    "vec3 mote_scene_colour(vec2 offset) {\n"
    "    vec2 at = clamp(gl_FragCoord.xy + offset * PICTURE.xy, VIEWPORT.xy, VIEWPORT.zw);\n"
    "    vec3 c = textureLod(scene_colour, at / vec2(textureSize(scene_colour, 0)), 0.0).rgb;\n"
    "    return PICTURE.z == 0.0 ? c : as_written(c);\n"
    "}\n";

/* Each row of the texture is a mote_light. */
static const char lighting_function[] =
    "uniform sampler2D scene_lights;\n"
    "vec3 light_on(vec3 normal, vec3 place) {\n"
    "    bool takes_all = normal == vec3(0);\n"
    "    float sun = takes_all ? 1.0 : max(dot(normal, SUN_DIRECTION.xyz), 0.0);\n"
    "    vec3 total = AMBIENT.rgb + SUN_COLOUR.rgb * sun;\n"
    "    for (int i = 0; i < int(AMBIENT.w); i++) {\n"
    "        vec4 light = texelFetch(scene_lights, ivec2(0, i), 0);\n"
    "        vec3 way = (light.xyz - place) / light.w;\n"
    "        float square = dot(way, way);\n"
    "        if (!(square < 1.0)) continue;\n"
    "        float share = (1.0 - square) * (1.0 - square);\n"
    "        if (!takes_all && square > 1e-12)\n"
    "            share *= max(dot(normal, way), 0.0) * inversesqrt(square);\n"
    "        total += texelFetch(scene_lights, ivec2(1, i), 0).rgb * share;\n"
    "    }\n"
    "    return total;\n"
    "}\n";

static void write_pixel_functions(const struct shader_recipe *recipe, struct glsl_text *text)
{
    const mote_shader *script = recipe->script;
    /* A strip can turn its other side to the eye between two of its points. */
    const bool may_twist = is_ribbon(recipe->key.shape) && !has_vertex_code(recipe);
    glsl_add(text,
             "vec3 mote_normal() { return %s(direction_or(world_normal, mote_view().xyz)); }\n",
             may_twist ? "on_side_of_eye" : "");
    const bool is_linear = recipe->key.is_linear;
    glsl_add(text,
             "vec3 mote_decode(vec3 colour) { return %s(colour); }\n"
             "vec3 mote_encode(vec3 light) { return %s(light); }\n",
             is_linear ? "as_linear" : "", is_linear ? "as_written" : "");
    if (script->reads_depth)
        glsl_add(text, "%s", scene_function);
    if (script->reads_colour)
        glsl_add(text, "%s", scene_colour_function);
    if (script->reads_lights)
        glsl_add(text,
                 "%svec3 mote_lighting(vec3 normal, vec3 place) {\n"
                 "    return mote_encode(light_on(direction_of(normal), place));\n}\n",
                 lighting_function);
}

/* ---- The finished pixel ---------------------------------------------------------------------- */

static const char show_material[] = "pixel = min(mote_material() * BATCH_TINT, 1.0);\n";

/* The comparison is false for NaN. */
static const char run_pixel_code[] = "if (!mote_pixel(pixel)) discard;\n"
                                     "pixel *= BATCH_TINT;\n"
                                     "pixel = mix(vec4(0), pixel, greaterThan(pixel, vec4(0)));\n"
                                     "pixel = min(pixel, vec4(vec3(65504), 1));\n";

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
    [MOTE_FACTOR_ZERO] = "0.0",         [MOTE_FACTOR_ONE] = "1.0",
    [MOTE_FACTOR_SRC_COLOUR] = "s.rgb", [MOTE_FACTOR_ONE_MINUS_SRC_COLOUR] = "(1.0 - s.rgb)",
    [MOTE_FACTOR_DEST_COLOUR] = "d",    [MOTE_FACTOR_ONE_MINUS_DEST_COLOUR] = "(1.0 - d)",
    [MOTE_FACTOR_SRC_ALPHA] = "s.a",    [MOTE_FACTOR_ONE_MINUS_SRC_ALPHA] = "(1.0 - s.a)",
    [MOTE_FACTOR_DEST_ALPHA] = "1.0",   [MOTE_FACTOR_ONE_MINUS_DEST_ALPHA] = "0.0",
};

static const char *const blend_ops[] = {
    [MOTE_BLEND_ADD] = "a + b",
    [MOTE_BLEND_SUBTRACT] = "a - b",
    [MOTE_BLEND_REVERSE_SUBTRACT] = "b - a",
    [MOTE_BLEND_MIN] = "min(s.rgb, d)",
    [MOTE_BLEND_MAX] = "max(s.rgb, d)",
};

/* Expresses any blend as premultiplied "over". The colour is the blend's result on black, and the
 * alpha is the share of the difference between black and white that the blend hides. */
static void write_premultiply(const struct shader_key *key, struct glsl_text *text)
{
    glsl_add(
        text,
        "vec3 blend(vec4 s, vec3 d) { vec3 a = s.rgb * %s, b = d * %s; return max(%s, 0.0); }\n"
        "vec4 premultiply(vec4 s) {\n"
        "    vec3 on_black = blend(s, vec3(0)), shown = blend(s, vec3(1)) - on_black;\n"
        "    return vec4(on_black, clamp(1.0 - (shown.r + shown.g + shown.b) / 3.0, 0.0, 1.0));\n"
        "}\n",
        blend_factors[key->source_factor], blend_factors[key->destination_factor],
        blend_ops[key->blend_op]);
}

static void write_main(const struct shader_recipe *recipe, struct glsl_text *text)
{
    const struct shader_key *key = &recipe->key;
    glsl_add(text, "layout(location = 0) out vec4 result;\nvoid main() {\nvec4 pixel;\n%s",
             has_pixel_code(recipe) ? run_pixel_code : show_material);
    if (key->culls_by_instance)
        glsl_add(text, "if ((gl_FrontFacing != (is_mirrored != 0)) == (PASS.w != 0.0)) discard;\n");
    if (key->alpha_test != MOTE_COMPARE_ALWAYS)
        glsl_add(text, "float alpha = floor(pixel.a * 255.0 + 0.5);\nif (!(%s)) discard;\n",
                 comparisons[key->alpha_test]);
    if (key->is_linear)
        glsl_add(text, "pixel.rgb = %s(pixel.rgb);\n",
                 has_pixel_code(recipe) ? "as_linear" : "decoded");
    if (key->fades_to_white)
        glsl_add(text, "pixel.rgb = mix(vec3(1), pixel.rgb, pixel.a);\n");
    glsl_add(text, "result = %s;\n}\n", key->premultiplies ? "premultiply(pixel)" : "pixel");
}

void write_fragment_shader(const struct shader_recipe *recipe, struct glsl_text *text)
{
    write_shader_start(recipe, STAGE_FRAGMENT, text);
    write_material(recipe, text);
    if (recipe->key.is_linear || has_pixel_code(recipe))
        glsl_add(text, "%s", srgb_functions);
    if (has_pixel_code(recipe))
        write_pixel_functions(recipe, text);
    if (recipe->key.premultiplies)
        write_premultiply(&recipe->key, text);
    write_main(recipe, text);
}
