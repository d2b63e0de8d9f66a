#include "compiler/material/render_pass.h"

#include "compiler/material/schema.h"

#include <float.h>

/* Both factors of a blend, as one keyword's value. */
#define FACTORS(source, destination) (MOTE_FACTOR_##source << 8 | MOTE_FACTOR_##destination)

static const struct keyword blend_types[] = {
    {"add", FACTORS(ONE, ONE)},
    {"modulate", FACTORS(DEST_COLOUR, ZERO)},
    {"colour_blend", FACTORS(SRC_COLOUR, ONE_MINUS_SRC_COLOUR)},
    {"alpha_blend", FACTORS(SRC_ALPHA, ONE_MINUS_SRC_ALPHA)},
    {"replace", FACTORS(ONE, ZERO)},
    {0},
};

static const struct keyword blend_factors[] = {
    {"zero", MOTE_FACTOR_ZERO},
    {"one", MOTE_FACTOR_ONE},
    {"src_colour", MOTE_FACTOR_SRC_COLOUR},
    {"one_minus_src_colour", MOTE_FACTOR_ONE_MINUS_SRC_COLOUR},
    {"dest_colour", MOTE_FACTOR_DEST_COLOUR},
    {"one_minus_dest_colour", MOTE_FACTOR_ONE_MINUS_DEST_COLOUR},
    {"src_alpha", MOTE_FACTOR_SRC_ALPHA},
    {"one_minus_src_alpha", MOTE_FACTOR_ONE_MINUS_SRC_ALPHA},
    {"dest_alpha", MOTE_FACTOR_DEST_ALPHA},
    {"one_minus_dest_alpha", MOTE_FACTOR_ONE_MINUS_DEST_ALPHA},
    {0},
};

static const struct keyword blend_ops[] = {
    {"add", MOTE_BLEND_ADD},
    {"subtract", MOTE_BLEND_SUBTRACT},
    {"reverse_subtract", MOTE_BLEND_REVERSE_SUBTRACT},
    {"min", MOTE_BLEND_MIN},
    {"max", MOTE_BLEND_MAX},
    {0},
};

static const struct keyword comparisons[] = {
    {"always_pass", MOTE_COMPARE_ALWAYS},
    {"always_fail", MOTE_COMPARE_NEVER},
    {"less", MOTE_COMPARE_LESS},
    {"less_equal", MOTE_COMPARE_LESS_EQUAL},
    {"equal", MOTE_COMPARE_EQUAL},
    {"not_equal", MOTE_COMPARE_NOT_EQUAL},
    {"greater_equal", MOTE_COMPARE_GREATER_EQUAL},
    {"greater", MOTE_COMPARE_GREATER},
    {0},
};

const struct keyword cull_modes[] = {
    {"none", MOTE_CULL_NONE},
    {"clockwise", MOTE_CULL_BACK},
    {"anticlockwise", MOTE_CULL_FRONT},
    {0},
};

static void take_blend(struct line_values *values, bool is_named, mote_blend *blend)
{
    if (is_named) {
        int factors = values_keyword(values, blend_types);
        blend->source = factors >> 8;
        blend->destination = factors & 0xff;
        return;
    }
    blend->source = values_keyword(values, blend_factors);
    blend->destination = values_keyword(values, blend_factors);
}

static void read_scene_blend(struct line_values *values, union material_draft *draft)
{
    mote_pass *pass = &draft->pass.state;
    take_blend(values, values_left(values) < 2, &pass->colour_blend);
    pass->alpha_blend.source = pass->colour_blend.source;
    pass->alpha_blend.destination = pass->colour_blend.destination;
}

static void read_separate_scene_blend(struct line_values *values, union material_draft *draft)
{
    bool is_named = values_left(values) < 3;
    take_blend(values, is_named, &draft->pass.state.colour_blend);
    take_blend(values, is_named, &draft->pass.state.alpha_blend);
}

static void read_scene_blend_op(struct line_values *values, union material_draft *draft)
{
    mote_pass *pass = &draft->pass.state;
    pass->colour_blend.op = pass->alpha_blend.op = values_keyword(values, blend_ops);
}

static void read_separate_scene_blend_op(struct line_values *values, union material_draft *draft)
{
    draft->pass.state.colour_blend.op = values_keyword(values, blend_ops);
    draft->pass.state.alpha_blend.op = values_keyword(values, blend_ops);
}

static void read_depth_bias(struct line_values *values, union material_draft *draft)
{
    draft->pass.state.depth_bias = values_number(values);
    draft->pass.state.depth_slope_bias = values_left(values) > 0 ? values_number(values) : 0;
}

static void read_alpha_rejection(struct line_values *values, union material_draft *draft)
{
    draft->pass.state.alpha_test = values_keyword(values, comparisons);
    if (values_left(values) > 0)
        draft->pass.state.alpha_reference = (float)values_whole(values, 0, 255) / 255;
}

static void read_colour_write(struct line_values *values, union material_draft *draft)
{
    bool *channels = draft->pass.state.colour_write;
    bool is_separate = values_left(values) > 1;
    for (size_t i = 0; i < 4; i++)
        channels[i] = i == 0 || is_separate ? values_switch(values) : channels[0];
}

static void read_transparent_sorting(struct line_values *values, union material_draft *draft)
{
    draft->pass.force_sorting = values_accept(values, "force");
    if (!draft->pass.force_sorting)
        values_switch(values);
}

static void read_polygon_mode(struct line_values *values, union material_draft *draft)
{
    static const struct keyword modes[] = {{"solid", 0}, {"wireframe", 1}, {"points", 1}, {0}};
    (void)draft;
    if (values_keyword(values, modes)) {
        const struct word *mode = &values->line->words.items[0];
        report(values->diagnostics, mode->where, WARNING_MATERIAL_UNSUPPORTED, mode->text);
    }
}

static void read_point_size_max(struct line_values *values, union material_draft *draft)
{
    float max = values_number(values);
    draft->pass.state.point.max = max > 0 ? max : FLT_MAX;
}

static void read_point_size_attenuation(struct line_values *values, union material_draft *draft)
{
    draft->pass.state.point.attenuated = values_switch(values);
    if (values_left(values) > 0)
        values_numbers(values, draft->pass.state.point.attenuation, 3);
}

static const struct material_attribute attributes[] = {
    {"scene_blend", .read = read_scene_blend},
    {"separate_scene_blend", .read = read_separate_scene_blend},
    {"scene_blend_op", .read = read_scene_blend_op},
    {"separate_scene_blend_op", .read = read_separate_scene_blend_op},
    {"depth_check", MEMBER(SWITCH, pass.state.depth_check)},
    {"depth_write", MEMBER(SWITCH, pass.state.depth_write)},
    {"depth_func", MEMBER(KEYWORD, pass.state.depth_test), .keywords = comparisons},
    {"depth_bias", .read = read_depth_bias},
    {"alpha_rejection", .read = read_alpha_rejection},
    {"cull_hardware", MEMBER(KEYWORD, pass.state.cull), .keywords = cull_modes},
    {"lighting", MEMBER(SWITCH, pass.state.lit)},
    {"ambient", MEMBER(SURFACE, pass.ambient)},
    {"diffuse", MEMBER(SURFACE, pass.diffuse)},
    {"emissive", MEMBER(SURFACE, pass.emissive)},
    {"self_illumination", MEMBER(SURFACE, pass.emissive)},
    {"colour_write", .read = read_colour_write},
    {"transparent_sorting", .read = read_transparent_sorting},
    {"polygon_mode", .read = read_polygon_mode},
    {"point_size", MEMBER(NUMBER, pass.state.point.size)},
    {"point_size_min", MEMBER(NUMBER, pass.state.point.min)},
    {"point_size_max", .read = read_point_size_max},
    {"point_sprites", MEMBER(SWITCH, pass.state.point.sprite)},
    {"point_size_attenuation", .read = read_point_size_attenuation},
    {0},
};

const struct material_schema pass_schema = {
    .name = "pass",
    .attributes = attributes,
    .ignored =
        (const char *const[]){"specular", "shininess", "cull_software", "shading", "fog_override",
                              "alpha_to_coverage", "max_lights", "start_light", "iteration",
                              "iteration_depth_bias", "illumination_stage", "light_scissor",
                              "light_clip_planes", "light_mask", "normalise_normals",
                              "polygon_mode_overrideable", "line_width", NULL},
    .blocks =
        (const char *const[]){
            "texture_unit", "vertex_program_ref", "fragment_program_ref", "geometry_program_ref",
            "tessellation_hull_program_ref", "tessellation_domain_program_ref",
            "compute_program_ref", "shadow_caster_vertex_program_ref",
            "shadow_caster_fragment_program_ref", "shadow_receiver_vertex_program_ref",
            "shadow_receiver_fragment_program_ref", "rtshader_system", NULL},
};

const struct render_pass default_pass = {
    .state = {.colour_blend.source = MOTE_FACTOR_ONE,
              .alpha_blend.source = MOTE_FACTOR_ONE,
              .depth_test = MOTE_COMPARE_LESS_EQUAL,
              .cull = MOTE_CULL_BACK,
              .point = {.size = 1, .max = FLT_MAX, .attenuation = {0, 1, 0}},
              .depth_check = true,
              .depth_write = true,
              .colour_write = {true, true, true, true},
              .lit = true},
    .ambient.value = {1, 1, 1, 1},
    .diffuse.value = {1, 1, 1, 1},
    .unlit_tint = {1, 1, 1, 1},
};
