/* What each attribute of a material does to the picture. */
#include "tests/support/canvas.h"
#include "tests/support/materials.h"

enum { BACKGROUND = 0x4080c0, PARTICLE = 0x80ff40, PARTICLE_ALPHA = 0xc0 };

struct shading_case {
    const char *lines;
    uint32_t colour;
    bool is_exact_in_sdl;
};

static void draw_particle(struct canvas *canvas, const mote_material *material, uint32_t colour,
                          uint8_t alpha, double time)
{
    struct scene scene;
    scene_start(&scene, material);
    paint(&scene.instances[0], colour, alpha);
    scene.batch.time = time;
    canvas_clear(canvas, BACKGROUND);
    canvas_draw(canvas, &scene.batch);
}

/* Each case's lines take the place of the %s in `pass`. */
static void check_cases(void **state, const char *pass, const struct shading_case *cases,
                        size_t count)
{
    struct canvas *canvas = canvas_for(state);
    for (const struct shading_case *one = cases; one < cases + count; one++) {
        draw_particle(canvas, unlit(pass, one->lines), PARTICLE, PARTICLE_ALPHA, 0);
        if (!canvas->target || one->is_exact_in_sdl)
            check_colour(canvas, -6, 4, one->colour, one->lines, 0);
    }
}

static void passes_blend_with_the_background(void **state)
{
    static const struct shading_case cases[] = {
        {"", PARTICLE, true},
        {"scene_blend add", 0xc0ffff, true},
        {"scene_blend modulate", 0x208030, true},
        {"scene_blend colour_blend", 0x60ffa0, false},
        {"scene_blend alpha_blend", 0x70e060, true},
        {"scene_blend src_alpha one", 0xa0fff0, true},
        {"scene_blend zero one_minus_src_alpha", 0x10202f, false},
        {"scene_blend one_minus_dest_colour src_colour", 0x80ff40, false},
        {"scene_blend dest_alpha one_minus_dest_alpha", BACKGROUND, false},
        {"scene_blend add\nscene_blend_op subtract", 0x407f00, false},
        {"scene_blend add\nscene_blend_op reverse_subtract", 0x000080, false},
        {"scene_blend_op min", 0x408040, false},
        {"separate_scene_blend_op max add", 0x80ffc0, false},
        {"separate_scene_blend add modulate", 0xc0ffff, true},
        {"colour_write off", BACKGROUND, true},
        {"colour_write on off off on", 0x8080c0, false},
        {"}\npass {\nlighting off\nscene_blend modulate", 0x40ff10, true},
    };
    check_cases(state, "%s", cases, COUNT_OF(cases));
}

static void an_sdl_renderer_uses_custom_blends_if_it_has_them(void **state)
{
    struct canvas *canvas = canvas_for(state);
    draw_particle(canvas, unlit("scene_blend colour_blend"), PARTICLE, PARTICLE_ALPHA, 0);
    assert_colour(canvas, -6, 4, canvas->kind == CANVAS_SOFTWARE ? PARTICLE : 0x60ffa0);
}

static void alpha_blends_apart_from_colour(void **state)
{
    struct canvas *canvas = canvas_for(state);
    draw_particle(canvas, unlit("separate_scene_blend zero one src_alpha zero"), WHITE, 0x80, 0);
    assert_colour(canvas, 0, 0, BACKGROUND);
    assert_in_range(canvas_pixel(canvas, 0, 0)[3], 0x3f, 0x41);
}

static void lighting_hides_the_particles_colour_unless_asked_for(void **state)
{
    static const struct shading_case cases[] = {
        {"", WHITE, true},
        {"ambient 0.5 0 0\nemissive 0.25 0.25 2\ndiffuse 0 1 0", 0xbf40ff, true},
        {"ambient vertexcolour", PARTICLE, true},
        {"ambient 0 0 0.5\nemissive vertexcolour", 0x80ffc0, true},
        {"diffuse vertexcolour", 0xd0e0ef, true},
        {"diffuse 0 0 0 0.5", 0xa0c0e0, true},
    };
    check_cases(state, "lighting on\nscene_blend alpha_blend\n%s", cases, COUNT_OF(cases));
}

static void alpha_rejection_compares_whole_levels(void **state)
{
    static const struct shading_case cases[] = {
        {"always_pass", WHITE, true},       {"always_fail", BACKGROUND, true},
        {"less 128", BACKGROUND, true},     {"less 129", WHITE, true},
        {"less_equal 128", WHITE, true},    {"less_equal 127", BACKGROUND, true},
        {"equal 128", WHITE, true},         {"not_equal 128", BACKGROUND, true},
        {"greater_equal 128", WHITE, true}, {"greater_equal 129", BACKGROUND, true},
        {"greater 128", BACKGROUND, true},  {"greater 127", WHITE, true},
    };
    check_cases(state,
                "lighting on\nalpha_rejection %s\n"
                "texture_unit {\ntexture tan.png\ncolour_op_ex source1 src_current src_current }",
                cases, COUNT_OF(cases));
}

/* What the tests below do to texels whose alpha is 0x40 and 0xc0. */
static const struct {
    mote_compare test;
    uint8_t reference;
    bool keeps[2];
} alpha_tests[] = {
    {MOTE_COMPARE_NEVER, 0x80, {false, false}},
    {MOTE_COMPARE_LESS, 0xc0, {true, false}},
    {MOTE_COMPARE_LESS_EQUAL, 0x40, {true, false}},
    {MOTE_COMPARE_EQUAL, 0xc0, {false, true}},
    {MOTE_COMPARE_NOT_EQUAL, 0xc0, {true, false}},
    {MOTE_COMPARE_GREATER_EQUAL, 0xc0, {false, true}},
    {MOTE_COMPARE_GREATER, 0x40, {false, true}},
};

/* A material of one pass, which the test may alter, with those two texels side by side. */
static const mote_material *two_alphas(mote_pass *pass)
{
    static const mote_pass *passes[1];
    static mote_material material;
    material = *check_script("image Two { size 32 1\n"
                             "pixel = vec4(0.75, 0.5, 0.25, uv.x < 0.5 ? 64 / 255 : 192 / 255) }\n"
                             "material M { technique { pass {\nlighting off\n"
                             "texture_unit {\ntexture Two\nfiltering none } } } }",
                             "M")
                    .material;
    *pass = *material.passes[0];
    passes[0] = pass;
    material.passes = passes;
    return &material;
}

static void a_rejected_texel_changes_nothing_under_any_blend(void **state)
{
    enum { FACTORS = MOTE_FACTOR_ONE_MINUS_DEST_ALPHA + 1, OPS = MOTE_BLEND_MAX + 1 };
    struct canvas *canvas = canvas_for(state);
    mote_pass pass;
    const mote_material *material = two_alphas(&pass);
    for (size_t i = 0; i < FACTORS * FACTORS * OPS; i++) {
        const size_t k = i % COUNT_OF(alpha_tests);
        pass.colour_blend = (mote_blend){i % FACTORS, i / FACTORS % FACTORS, i / FACTORS / FACTORS};
        pass.alpha_test = alpha_tests[k].test;
        pass.alpha_reference = (float)alpha_tests[k].reference / 255;
        draw_particle(canvas, material, PARTICLE, 255, 0);
        assert_colour(canvas, alpha_tests[k].keeps[0] ? 10 : -10, 0, BACKGROUND);
    }
}

static void a_texel_that_is_kept_blends_as_it_would_untested(void **state)
{
    static const char *const blends[] = {
        "replace",     "add",          "modulate",      "zero src_colour",
        "alpha_blend", "colour_blend", "src_alpha one", "one one_minus_src_alpha"};
    struct canvas *canvas = canvas_for(state);
    mote_pass pass;
    const mote_material *material = two_alphas(&pass);
    for (size_t i = 0; i < COUNT_OF(blends); i++) {
        pass.colour_blend = unlit("scene_blend %s", blends[i])->passes[0]->colour_blend;
        pass.alpha_test = MOTE_COMPARE_ALWAYS;
        draw_particle(canvas, material, PARTICLE, 255, 0);
        uint32_t untested[2];
        for (int side = 0; side < 2; side++) {
            const uint8_t *pixel = canvas_pixel(canvas, 20 * side - 10, 0);
            untested[side] = (uint32_t)pixel[0] << 16 | pixel[1] << 8 | pixel[2];
        }
        for (size_t k = 0; k < COUNT_OF(alpha_tests); k++) {
            pass.alpha_test = alpha_tests[k].test;
            pass.alpha_reference = (float)alpha_tests[k].reference / 255;
            draw_particle(canvas, material, PARTICLE, 255, 0);
            for (int side = 0; side < 2; side++)
                check_colour(canvas, 20 * side - 10, 0,
                             alpha_tests[k].keeps[side] ? untested[side] : BACKGROUND, blends[i],
                             (int)k);
        }
    }
}

static void a_unit_combines_colours(void **state)
{
    static const struct shading_case cases[] = {
        {"", 0x608010, true},
        {"colour_op replace", 0xc08040, true},
        {"colour_op add", 0xffff80, false},
        {"colour_op alpha_blend", 0xa0bf40, false},
        {"colour_op_ex source2 src_texture src_diffuse", PARTICLE, true},
        {"colour_op_ex source1 src_manual src_current 1 0.5 0", 0xff8000, true},
        {"colour_op_ex source1 src_specular src_manual 1 1 1", BLACK, true},
        {"colour_op_ex modulate src_manual src_manual 1 1 0.5 0.5 1 1", 0x80ff80, true},
        {"colour_op_ex modulate_x2 src_texture src_current", 0xc1ff20, false},
        {"colour_op_ex modulate_x4 src_texture src_current", 0xffff40, false},
        {"colour_op_ex add_signed src_texture src_current", 0xc0ff00, false},
        {"colour_op_ex add_smooth src_texture src_current", 0xe0ff70, false},
        {"colour_op_ex subtract src_texture src_current", 0x400000, false},
        {"colour_op_ex dotproduct src_texture src_current", 0x414141, false},
        {"colour_op_ex blend_diffuse_alpha src_texture src_current", 0xb09f40, false},
        {"colour_op_ex blend_current_alpha src_current src_texture", 0x90e040, false},
        {"colour_op_ex blend_manual src_texture src_manual 0.25 0 0 1", 0x3020cf, false},
        {"colour_op_ex blend_diffuse_colour src_texture src_specular", 0x608010, false},
        {"}\ntexture_unit { colour_op_ex modulate src_current src_manual 1 0 1", 0x600010, true},
        {"}\ntexture_unit {\ntexture frame_0.png\ncolour_op add", 0xff8010, false},
        {"texture tan.png gamma\ncolour_op replace", 0x86370d, false},
    };
    check_cases(state, "texture_unit {\ntexture tan.png\n%s\n}", cases, COUNT_OF(cases));
}

static void a_unit_combines_alphas(void **state)
{
    static const struct shading_case cases[] = {
        {"", 0x88b0d8, true},
        {"alpha_op_ex source1 src_texture src_current", 0xa0c0e0, true},
        {"alpha_op_ex source2 src_texture src_manual 0.25", 0x70a0d0, true},
        {"alpha_op_ex blend_manual src_manual src_manual 0.25 1 0", 0x70a0d0, false},
        {"texture grey.png alpha", 0xacc8e4, true},
    };
    check_cases(state,
                "scene_blend alpha_blend\ntexture_unit {\ntexture tan.png\n"
                "colour_op_ex source1 src_manual src_current 1 1 1\n%s\n}",
                cases, COUNT_OF(cases));
}

static void coordinates_outside_the_texture_follow_the_address_mode(void **state)
{
    static const struct {
        const char *mode;
        uint32_t near, far; /* at u = 1.25 and 1.75 */
    } cases[] = {
        {"wrap", RED, GREEN},
        {"clamp wrap", GREEN, GREEN},
        {"mirror", GREEN, RED},
        {"border\ntex_border_colour 0.25 0.5 0.75", BACKGROUND, BACKGROUND},
    };
    struct canvas *canvas = canvas_for(state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char lines[128];
        snprintf(lines, sizeof lines, "scale 0.25 1\ntex_address_mode %s", cases[i].mode);
        draw_particle(canvas, quarters(lines), WHITE, 255, 0);
        assert_colour(canvas, -3, 8, RED);
        assert_colour(canvas, 6, 8, cases[i].near);
        assert_colour(canvas, 10, 8, cases[i].far);
    }
}

static void filters_choose_texels_and_mipmaps(void **state)
{
    static const struct {
        const char *lines;
        bool is_grey;
    } cases[] = {
        {"", true},
        {"filtering trilinear", true},
        {"filtering anisotropic\nmax_anisotropy 8", true},
        {"filtering point point point", true},
        {"filtering none", false},
        {"filtering point point point\ntexture checks.png 2d 0", false},
        {"filtering point point point\nmipmap_bias -4", false},
    };
    struct canvas *canvas = canvas_for(state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        draw_particle(canvas, unlit("texture_unit {\ntexture checks.png\n%s\n}", cases[i].lines),
                      WHITE, 255, 0);
        assert_int_equal(abs(canvas_pixel(canvas, 3, 3)[0] - 128) < 8, cases[i].is_grey);
    }
    draw_particle(canvas, quarters("filtering bilinear\nscale 8 1"), WHITE, 255, 0);
    assert_in_range(canvas_pixel(canvas, -1, 8)[1], 0x30, 0x78);
}

static void textures_move_with_time(void **state)
{
    /* The colour of the top left quarter. */
    static const struct {
        const char *lines;
        double time;
        uint32_t colour;
    } cases[] = {
        {"scroll 0.5 0", 0, GREEN},
        {"rotate 90", 0, GREEN},
        {"scale 1 -1", 0, BLUE},
        {"scroll_anim 0 0.1\nscroll 0 0.5", 0, RED},
        {"scroll_anim 0 0.1", 4, BLUE},
        {"scroll_anim 0.125 0", 86404, GREEN},
        {"rotate_anim 0.25", 1, BLUE},
        {"wave_xform scroll_x sine 0 1 0 0.5", 0.25, GREEN},
        {"wave_xform scroll_x sine 0 1 0.5 0.5", 0.25, RED},
        {"wave_xform rotate triangle 0 1 0 0.5", 0.25, YELLOW},
        {"wave_xform rotate triangle 0 1 0 0.5", 0.75, RED},
        {"wave_xform scale_x square 1 1 0 -2", 0.4, GREEN},
        {"wave_xform scale_x square 1 1 0 -2", 0.6, RED},
        {"wave_xform rotate sawtooth 0 1 0 1", 0.25, GREEN},
        {"wave_xform rotate inverse_sawtooth 0 1 0 1", 0.25, BLUE},
        {"anim_texture frame.png 2 4", 1.9, RED},
        {"anim_texture frame.png 2 4", 6.1, GREEN},
        {"anim_texture frame_1.png frame_0.png 0", 5, GREEN},
    };
    struct canvas *canvas = canvas_for(state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        draw_particle(canvas, quarters(cases[i].lines), WHITE, 255, cases[i].time);
        check_colour(canvas, -8, 8, cases[i].colour, cases[i].lines, 0);
    }
}

static const mote_material *flipbook(const char *program)
{
    return unlit("scene_blend alpha_blend\nvertex_program_ref %s {\n"
                 "param_named numTilesU float 2\nparam_named numTilesV float 2 }\n"
                 "texture_unit {\ntexture quarters.png\nfiltering none }",
                 program);
}

static void alpha_plays_a_mirrored_flipbook_without_tint_or_fade(void **state)
{
    static const uint32_t tiles[][2] = {
        {0, GREEN}, {63, GREEN}, {64, RED}, {128, YELLOW}, {255, BLUE}};
    struct canvas *canvas = canvas_for(state);
    for (size_t i = 0; i < COUNT_OF(tiles); i++) {
        draw_particle(canvas, flipbook("animatedParticle_vp"), 0x102030, tiles[i][0], 0);
        assert_colour(canvas, -8, 8, tiles[i][1]);
        assert_colour(canvas, 8, -8, tiles[i][1]);
    }
}

static void red_picks_a_tile_that_still_fades(void **state)
{
    struct canvas *canvas = canvas_for(state);
    draw_particle(canvas, flipbook("randomParticle_vp"), 0x500000, 255, 0);
    assert_colour(canvas, 0, 0, GREEN);
    draw_particle(canvas, flipbook("randomParticle_vp"), RED, 0x80, 0);
    assert_colour(canvas, 0, 0, 0xa0c060);
}

static void what_is_missing_draws_as_a_whole_soft_disc(void **state)
{
    const mote_material *materials[] = {
        check_script("", "Absent").material,
        check_pass("texture_unit { texture absent.png }").material,
        check_pass("scene_blend add\ntexture_unit { texture absent.png }").material,
        check_pass("scene_blend modulate\ntexture_unit { texture absent.png }").material,
    };
    struct canvas *canvas = canvas_for(state);
    for (size_t i = 0; i < COUNT_OF(materials); i++) {
        struct scene scene;
        scene_start(&scene, materials[i]);
        scene.billboard.sheet_rows = scene.billboard.sheet_columns = 4;
        paint(&scene.instances[0], GREEN, 255);
        canvas_clear(canvas, BLACK);
        canvas_draw(canvas, &scene.batch);
        assert_colour(canvas, 0, 0, GREEN);
        assert_in_range(canvas_pixel(canvas, 8, 0)[1], 0x60, 0xa0);
        assert_colour(canvas, 14, 14, BLACK);
    }
}

static void a_missing_material_shows_even_particles_without_alpha(void **state)
{
    struct canvas *canvas = canvas_for(state);
    draw_particle(canvas, check_script("", "Absent").material, WHITE, 0, 0);
    assert_colour(canvas, 0, 0, 0x70a0d0);
}

static void a_transparent_picture_laid_over_a_background_is_as_if_drawn_on_it(void **state)
{
    static const char *const blends[] = {"replace", "add", "alpha_blend", "src_alpha one",
                                         "modulate"};
    const enum canvas_kind kind = *(const enum canvas_kind *)*state;
    /* An SDL_Renderer cannot darken what is not there. */
    for (size_t i = 0; i < COUNT_OF(blends) - (kind >= CANVAS_SOFTWARE); i++) {
        struct scene scene;
        scene_start(&scene, unlit("scene_blend %s", blends[i]));
        scene.batch.count = 2;
        paint(&scene.instances[0], 0x606060, 0x80);
        paint(&scene.instances[1], 0x303030, 0x40);
        struct canvas *canvas = canvas_open(kind, &(mote_renderer_desc){.transparent = true});
        canvas_draw(canvas, &scene.batch);
        assert_int_equal(canvas_pixel(canvas, 20, 20)[3], 0);
        const uint8_t *pixel = canvas_pixel(canvas, -6, 4);
        uint32_t laid_over = pixel[0] + 0x60 * (255 - pixel[3]) / 255;

        canvas = canvas_open(kind, NULL);
        canvas_clear(canvas, 0x606060);
        canvas_draw(canvas, &scene.batch);
        check_colour(canvas, -6, 4, laid_over * 0x010101, blends[i], 0);
    }
}

static void the_largest_pass_compiles(void **state)
{
    char lines[2048] = "alpha_rejection greater 1\n";
    for (size_t i = 0; i < MOTE_MAX_UNITS; i++)
        SDL_strlcat(lines,
                    "texture_unit {\ntexture grey.png alpha\n"
                    "colour_op_ex dotproduct src_manual src_manual 1 1 1 1 1 1\n"
                    "alpha_op_ex dotproduct src_manual src_manual 1 1 }\n",
                    sizeof lines);
    struct canvas *canvas =
        canvas_open(*(const enum canvas_kind *)*state, &(mote_renderer_desc){.transparent = true});
    struct scene scene;
    scene_start(&scene, unlit("%s", lines));
    scene.billboard.shape = MOTE_SHAPE_ORIENTED_SELF;
    scene.billboard.sheet_columns = 2;
    for (int turn = 0; turn < 2; turn++) {
        scene.instances[0].rotation = (float)turn;
        canvas_draw(canvas, &scene.batch);
    }
    assert_colour(canvas, 0, 0, WHITE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ALL_TESTS(passes_blend_with_the_background),
        CANVAS_TEST(an_sdl_renderer_uses_custom_blends_if_it_has_them, SOFTWARE),
        CANVAS_TEST(an_sdl_renderer_uses_custom_blends_if_it_has_them, ACCELERATED),
        GL_TESTS(alpha_blends_apart_from_colour),
        ALL_TESTS(lighting_hides_the_particles_colour_unless_asked_for),
        ALL_TESTS(alpha_rejection_compares_whole_levels),
        CANVAS_TEST(a_rejected_texel_changes_nothing_under_any_blend, SOFTWARE),
        CANVAS_TEST(a_rejected_texel_changes_nothing_under_any_blend, ACCELERATED),
        ALL_TESTS(a_texel_that_is_kept_blends_as_it_would_untested),
        ALL_TESTS(a_unit_combines_colours),
        ALL_TESTS(a_unit_combines_alphas),
        ALL_TESTS(coordinates_outside_the_texture_follow_the_address_mode),
        GL_TESTS(filters_choose_texels_and_mipmaps),
        ALL_TESTS(textures_move_with_time),
        ALL_TESTS(alpha_plays_a_mirrored_flipbook_without_tint_or_fade),
        ALL_TESTS(red_picks_a_tile_that_still_fades),
        ALL_TESTS(what_is_missing_draws_as_a_whole_soft_disc),
        ALL_TESTS(a_missing_material_shows_even_particles_without_alpha),
        ALL_TESTS(a_transparent_picture_laid_over_a_background_is_as_if_drawn_on_it),
        GL_TESTS(the_largest_pass_compiles),
    };
    return cmocka_run_group_tests(tests, start_graphics, stop_graphics);
}
