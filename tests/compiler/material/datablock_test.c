/* Ogre-next's hlms blocks, and what stands in for alpha to coverage. */
#include "base/memory.h"
#include "tests/support/canvas.h"
#include "tests/support/materials.h"

#include <math.h>

enum { BACKGROUND = 0x4080c0, PARTICLE = 0x80ff40 };

static const mote_material *datablock(const char *lines)
{
    char script[512];
    snprintf(script, sizeof script, "hlms M unlit\n{\n%s\n}", lines);
    const struct checked_material checked = check_script(script, "M");
    assert_string_equal(checked.warnings, "");
    return checked.material;
}

static const mote_pass *datablock_pass(const char *lines)
{
    return datablock(lines)->passes[0];
}

static void draw_particle(struct canvas *canvas, const mote_material *material, uint32_t colour,
                          uint8_t alpha)
{
    struct scene scene;
    scene_start(&scene, material);
    paint(&scene.instances[0], colour, alpha);
    canvas_clear(canvas, BACKGROUND);
    canvas_draw(canvas, &scene.batch);
}

static void a_datablock_starts_from_ogre_nexts_defaults(void **state)
{
    (void)state;
    const mote_pass *pass = datablock_pass("diffuse_map tan.png");
    assert_true(pass->depth_check && pass->depth_write && !pass->lit);
    assert_int_equal(pass->cull, MOTE_CULL_BACK);
    assert_int_equal(pass->colour_blend.destination, MOTE_FACTOR_ZERO);
    assert_int_equal(pass->unit_count, 1);
    assert_int_equal(pass->units[0]->sampler.address[0], MOTE_ADDRESS_CLAMP);
    assert_int_equal(pass->units[0]->sampler.mip_filter, MOTE_FILTER_LINEAR);
}

static void render_state_is_read(void **state)
{
    (void)state;
    const mote_pass *pass =
        datablock_pass("depth_check off\ndepth_write off\ndepth_func greater\ndepth_bias 2 3\n"
                       "cull_mode anticlockwise\nchannel_mask Ga\nscene_blend_op max\n"
                       "separate_scene_blend add modulate");
    assert_false(pass->depth_check || pass->depth_write);
    assert_int_equal(pass->depth_test, MOTE_COMPARE_GREATER);
    assert_near(pass->depth_slope_bias, 3, 0);
    assert_int_equal(pass->cull, MOTE_CULL_FRONT);
    assert_memory_equal(pass->colour_write, ((bool[]){false, true, false, true}), 4);
    assert_int_equal(pass->colour_blend.op, MOTE_BLEND_MAX);
    assert_int_equal(pass->alpha_blend.source, MOTE_FACTOR_DEST_COLOUR);
    assert_int_equal(datablock_pass("cull_hardware none")->cull, MOTE_CULL_NONE);
    assert_false(datablock_pass("channel_mask force_disabled")->colour_write[0]);
}

static void an_alpha_test_says_what_is_discarded(void **state)
{
    (void)state;
    const mote_pass *pass = datablock_pass("alpha_test 0.25 greater");
    assert_int_equal(pass->alpha_test, MOTE_COMPARE_GREATER_EQUAL);
    assert_near(pass->alpha_reference, 0.25, 0);
    pass = datablock_pass("alpha_test");
    assert_int_equal(pass->alpha_test, MOTE_COMPARE_LESS_EQUAL);
    assert_near(pass->alpha_reference, 0.5, 0);
    assert_int_equal(datablock_pass("alpha_test greater 0.5 true")->alpha_test,
                     MOTE_COMPARE_ALWAYS);
}

static void datablocks_inherit_and_have_variables(void **state)
{
    (void)state;
    const struct checked_material checked = check_script(
        "abstract hlms Base unlit { scene_blend add\ndiffuse_map $map\ndiffuse 0 0 0 }\n"
        "hlms M unlit : Base { set $map tan.png\ndiffuse 1 0.5 1 }",
        "M");
    const mote_pass *pass = checked.material->passes[0];
    assert_string_equal(checked.warnings, "");
    assert_int_equal(pass->colour_blend.destination, MOTE_FACTOR_ONE);
    assert_string_equal(pass->units[0]->images[0]->name, "tan.png");
    assert_near(pass->tint[1], 0.5, 0);
}

static void a_bad_line_changes_nothing_and_is_no_warning(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "lighting on",  "depth_write maybe", "diffuse 1",
        "diffuse_map",  "alpha_test often",  "diffuse_map16 tan.png",
        "channel_mask", "alpha_hash 3",      "diffuse_map $unset"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_int_equal(datablock(lines[i])->key, datablock("")->key);
}

static void what_spoils_the_picture_is_one_warning(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"hlms M pbs { roughness 1\ndiffuse_map tan.png }", "1:8: 'pbs' datablocks are not"},
        {"hlms M unlit { diffuse_map lost.png }", "cannot find the image 'lost.png'"},
        {"hlms M unlit : N { }\nhlms N unlit : M { }", "'M' cannot be read"},
        {"hlms m unlit { }", "did you mean 'm'?"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct checked_material checked = check_script(cases[i][0], "M");
        assert_contains(checked.warnings, cases[i][1]);
        assert_int_equal(checked.warning_count, 1);
        assert_int_equal(checked.material->passes[0]->unit_count, 1);
    }
}

static void a_datablock_gives_way_to_all_else_of_its_name(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"material M { technique { pass { } } }", "M"},
                                           {"image M { pixel = vec4(1) }", "M"},
                                           {"", "tan.png"},
                                           {"", "BaseWhite"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char script[128];
        snprintf(script, sizeof script, "hlms %s unlit { scene_blend add }\n%s", cases[i][1],
                 cases[i][0]);
        assert_int_equal(check_script(script, cases[i][1]).material->key,
                         check_script(cases[i][0], cases[i][1]).material->key);
    }
    assert_int_equal(check_script("hlms lost.png unlit { }", "lost.png").material->key,
                     datablock("")->key);
}

static void the_particle_and_diffuse_colours_multiply_the_map(void **state)
{
    struct canvas *canvas = canvas_for(state);
    draw_particle(canvas, datablock("diffuse 1 0.5 1\ndiffuse_map tan.png"), PARTICLE, 255);
    assert_colour(canvas, -6, 4, 0x604010);
    draw_particle(canvas, datablock("diffuse 1 1 1 0.5\nscene_blend alpha_blend"), PARTICLE, 255);
    assert_colour(canvas, -6, 4, 0x60c080);
}

/* The formulas of ogre-next's shader, for one channel of a layer over one below it. */
static double blend_layer(const char *mode, double below, double layer, double alpha)
{
    const struct {
        const char *mode;
        double value;
    } opaque[] = {{"NormalNonPremul", layer},
                  {"NormalPremul", layer / alpha},
                  {"Add", fmin(below + layer, 1)},
                  {"Subtract", fmax(below - layer, 0)},
                  {"Multiply", below * layer},
                  {"Multiply2x", fmin(2 * below * layer, 1)},
                  {"Screen", 1 - (1 - below) * (1 - layer)},
                  {"Lighten", fmax(below, layer)},
                  {"Darken", fmin(below, layer)},
                  {"GrainExtract", below - layer + 0.5},
                  {"GrainMerge", below + layer - 0.5}};
    for (size_t i = 0; i < COUNT_OF(opaque); i++)
        if (strcmp(mode, opaque[i].mode) == 0)
            return fmin(below + (opaque[i].value - below) * alpha, 1);
    return NAN;
}

static void a_second_map_blends_as_in_ogre_next(void **state)
{
    static const char *const modes[] = {"NormalNonPremul", "NormalPremul", "Add",       "Subtract",
                                        "Multiply",        "Multiply2x",   "Screen",    "Lighten",
                                        "Darken",          "GrainExtract", "GrainMerge"};
    static const double below[] = {0.4, 0.6, 0.4}, tan[] = {0xc0, 0x80, 0x40},
                        particle[] = {0x80, 0xff, 0xff};
    struct canvas *canvas = canvas_for(state);
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        char script[256];
        snprintf(script, sizeof script,
                 "image Below { pixel = vec4(0.4, 0.6, 0.4, 1) }\n"
                 "hlms M unlit { diffuse_map2 %s tan.png 0\ndiffuse_map Below }",
                 modes[i]);
        draw_particle(canvas, check_script(script, "M").material, 0x80ffff, 255);
        uint32_t expected = 0;
        for (size_t k = 0; k < 3; k++)
            expected = expected << 8 | lround(particle[k] * blend_layer(modes[i], below[k],
                                                                        tan[k] / 255, 128 / 255.0));
        check_colour(canvas, -6, 4, expected, modes[i], 0);
    }
}

static void only_normal_layers_add_to_alpha(void **state)
{
    struct canvas *canvas = canvas_for(state);
    draw_particle(canvas,
                  datablock("scene_blend alpha_blend\ndiffuse_map tan.png\ndiffuse_map1 tan.png"),
                  BLACK, 255);
    assert_colour(canvas, -6, 4, 0x102030);
    draw_particle(canvas,
                  datablock("scene_blend alpha_blend\ndiffuse_map tan.png\n"
                            "diffuse_map1 grey.png Add\ndiffuse_map2 grey.png Add"),
                  BLACK, 255);
    assert_colour(canvas, -6, 4, 0x204060);
}

static void maps_past_a_passes_units_are_left_out(void **state)
{
    (void)state;
    char lines[480] = "";
    for (int i = 1; i < 16; i++)
        snprintf(lines + strlen(lines), sizeof lines - strlen(lines), "diffuse_map%d tan.png\n", i);
    const mote_pass *pass = datablock_pass(lines);
    assert_int_equal(pass->unit_count, MOTE_MAX_UNITS);
    assert_int_equal(pass->units[MOTE_MAX_UNITS - 1]->colour.sources[1], MOTE_SOURCE_BASE);
}

static void coverage_shows_the_share_that_alpha_gives(void **state)
{
    const struct {
        const mote_material *material;
        uint8_t alpha;
        uint32_t colour;
    } cases[] = {
        {unlit("alpha_to_coverage on"), 0, BACKGROUND},
        {unlit("alpha_to_coverage on"), 0x40, 0x50a0a0},
        {unlit("alpha_to_coverage on"), 0xc0, 0x70e060},
        {unlit("alpha_to_coverage on"), 0xff, PARTICLE},
        {unlit("alpha_to_coverage on\nalpha_to_coverage off"), 0x40, PARTICLE},
        {unlit("alpha_to_coverage on\nalpha_rejection greater 100"), 0x40, BACKGROUND},
        {unlit("alpha_to_coverage on\nscene_blend add"), 0x40, 0x60c0d0},
        {unlit("alpha_to_coverage on\nscene_blend modulate"), 0x40, BACKGROUND},
        {unlit("alpha_to_coverage on\nscene_blend modulate"), 0xc0, 0x208030},
        {datablock("alpha_to_coverage msaa_only"), 0x40, 0x50a0a0},
        {datablock("alpha_hash yes"), 0x40, 0x50a0a0},
    };
    struct canvas *canvas = canvas_for(state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        draw_particle(canvas, cases[i].material, PARTICLE, cases[i].alpha);
        check_colour(canvas, -6, 4, cases[i].colour, "case", (int)i);
    }
}

static void only_what_is_mostly_covered_writes_depth(void **state)
{
    (void)state;
    const mote_material *material = unlit("alpha_to_coverage on");
    assert_int_equal(material->pass_count, 2);
    assert_true(material->passes[0]->depth_write && !material->passes[1]->depth_write);
    assert_int_equal(material->passes[0]->alpha_test, MOTE_COMPARE_GREATER_EQUAL);
    assert_int_equal(unlit("alpha_to_coverage on\ndepth_write off")->pass_count, 1);
    assert_int_equal(unlit("alpha_to_coverage\nalpha_to_coverage 1\nalpha_to_coverage on on")->key,
                     unlit("%s", "")->key);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_datablock_starts_from_ogre_nexts_defaults),
        cmocka_unit_test(render_state_is_read),
        cmocka_unit_test(an_alpha_test_says_what_is_discarded),
        cmocka_unit_test(datablocks_inherit_and_have_variables),
        cmocka_unit_test(a_bad_line_changes_nothing_and_is_no_warning),
        cmocka_unit_test(what_spoils_the_picture_is_one_warning),
        cmocka_unit_test(a_datablock_gives_way_to_all_else_of_its_name),
        ALL_TESTS(the_particle_and_diffuse_colours_multiply_the_map),
        GL_TESTS(a_second_map_blends_as_in_ogre_next),
        GL_TESTS(only_normal_layers_add_to_alpha),
        cmocka_unit_test(maps_past_a_passes_units_are_left_out),
        GL_TESTS(coverage_shows_the_share_that_alpha_gives),
        cmocka_unit_test(only_what_is_mostly_covered_writes_depth),
    };
    return cmocka_run_group_tests(tests, start_graphics, stop_graphics);
}
