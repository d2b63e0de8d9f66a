/* Finding materials, and what is said about bad ones. */
#include "base/memory.h"
#include "tests/support/materials.h"
#include "tests/support/support.h"

#define SHOWING(file) "pass { texture_unit { texture " file " } }\n"

static const char *first_image(const mote_material *material)
{
    assert_true(material->passes[0]->unit_count > 0);
    return material->passes[0]->units[0]->images[0]->name;
}

static void assert_one_warning(struct checked_material checked, const char *part)
{
    assert_contains(checked.warnings, part);
    assert_int_equal(checked.warning_count, 1);
}

static void the_base_materials_need_no_script(void **state)
{
    (void)state;
    const char *const names[] = {NULL, "BaseWhite", "BaseWhiteNoLighting"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct checked_material checked = check_script("", names[i]);
        assert_string_equal(checked.warnings, "");
        assert_int_equal(checked.material->passes[0]->unit_count, 0);
        assert_int_equal(checked.material->passes[0]->lit, i < 2);
        assert_false(checked.material->transparent);
    }
}

static void a_material_that_is_missing_or_empty_gives_one_warning(void **state)
{
    (void)state;
    struct checked_material checked = check_script("material Spark { }", "Sprak");
    assert_one_warning(checked, "did you mean 'Spark'?");
    assert_string_equal(first_image(checked.material), "(soft disc)");

    checked = check_script("material Spark { technique { } }", "Spark");
    assert_one_warning(checked, "has no pass");
    assert_string_equal(first_image(checked.material), "(soft disc)");
}

static void an_image_can_stand_for_a_material(void **state)
{
    (void)state;
    const char *const names[] = {"tan.png", "Glow"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct checked_material checked = check_script("image Glow { pixel = vec4(1) }", names[i]);
        const mote_pass *pass = checked.material->passes[0];
        assert_string_equal(checked.warnings, "");
        assert_string_equal(first_image(checked.material), names[i]);
        assert_int_equal(pass->colour_blend.destination, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA);
        assert_int_equal(pass->units[0]->sampler.address[1], MOTE_ADDRESS_CLAMP);
        assert_false(pass->lit || pass->depth_write);
    }
    assert_one_warning(check_script("", "absent.PNG"), "cannot find the image 'absent.PNG'");
}

static void a_bad_line_is_located_explained_and_ignored(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"scene_blnd add",
         "2:1: a pass has no attribute 'scene_blnd' (did you mean 'scene_blend'?)"},
        {"scene_blend alpha_blnd", "2:13: 'scene_blend' needs another word here; the line is "
                                   "ignored (did you mean 'alpha_blend'?)"},
        {"scene_blend one xyzzy", "write one of: zero, one, src_colour"},
        {"lighting 0", "write one of: on, off"},
        {"lighting", "2:1: 'lighting' needs a word"},
        {"depth_write off off", "2:17: 'depth_write' has too many values"},
        {"ambient 0 0", "'ambient' needs a number"},
        {"point_size 1e99", "'point_size' needs a number"},
        {"alpha_rejection greater 300", "a whole number from 0 to 255"},
        {"texture tan.png", "it belongs in a texture_unit"},
        {"texture_unit", "it is a block"},
        {"texture_unt { }", "did you mean 'texture_unit'?"},
        {"polygon_mode wireframe", "'wireframe' is not supported"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct checked_material checked = check_pass(cases[i][0]);
        assert_one_warning(checked, cases[i][1]);
        assert_int_equal(checked.material->key, check_pass("").material->key);
    }
    assert_one_warning(check_pass("texture_unit { env_map spherical }"),
                       "'env_map' is not supported");
}

static void a_number_is_never_misread_in_silence(void **state)
{
    (void)state;
    assert_one_warning(check_pass("point_size 2,5"),
                       "'2,5' is read as 2 (write decimals with a point");
    assert_one_warning(check_pass("alpha_rejection greater 0.5"), "'0.5' is read as 0");
    assert_int_equal(unlit("depth_bias 1.0f, 2e+000;")->key, unlit("depth_bias 1 2")->key);
}

static void what_cannot_matter_goes_unmentioned(void **state)
{
    (void)state;
    struct checked_material checked = check_script(
        "material M {\nreceive_shadows off\nlod_values 1 2\ntechnique {\nshadow_caster_material X\n"
        "pass {\nspecular 1 1 1 8\ncull_software none\nfog_override true\nrtshader_system { a b }\n"
        "texture_unit {\ntexture tan.png 2d unlimited PF_BYTE_LA\ntex_coord_set 0\nenv_map off } } "
        "}\n"
        "technique { pass { nonsense\ntexture_unit { texture absent.png } } } }\n"
        "material Unused { nonsense }",
        "M");
    assert_string_equal(checked.warnings, "");
}

static void the_first_default_technique_for_close_up_is_chosen(void **state)
{
    (void)state;
    const char *decoy = SHOWING("checks.png");
    struct checked_material checked =
        check_script(scratch_format("material M {\ntechnique { }\ntechnique { scheme HDR\n%s}\n"
                                    "technique { lod_index 1\n%s}\ntechnique {\n%s}\n"
                                    "technique {\n%s} }",
                                    decoy, decoy, SHOWING("tan.png"), decoy),
                     "M");
    assert_string_equal(first_image(checked.material), "tan.png");

    checked = check_script("material M { technique { scheme HDR\n" SHOWING("tan.png") "} }", "M");
    assert_string_equal(first_image(checked.material), "tan.png");
}

static void gpu_programs_give_one_warning(void **state)
{
    (void)state;
    const char *shaded = "material M { technique { pass {\nvertex_program_ref v { }\n"
                         "fragment_program_ref f { }\ntexture_unit { texture tan.png } } }\n";
    struct checked_material checked = check_script(scratch_format("%s}", shaded), "M");
    assert_one_warning(checked, "2:20: GPU program 'v' cannot be run; drawing without it");
    assert_string_equal(first_image(checked.material), "tan.png");

    checked =
        check_script(scratch_format("%stechnique {\n" SHOWING("checks.png") "} }", shaded), "M");
    assert_one_warning(checked, "drawing the technique that needs none");
    assert_string_equal(first_image(checked.material), "checks.png");
}

static void a_flipbook_takes_its_defaults_from_its_program(void **state)
{
    (void)state;
    struct checked_material checked =
        check_script("vertex_program real hlsl {\nsource randomParticle.hlsl\ndefault_params {\n"
                     "param_named numTilesU float 3\nparam_named numTilesV float 5 } }\n"
                     "vertex_program any unified { delegate real }\n"
                     "material M { technique { pass {\nvertex_program_ref any { param_named "
                     "numTilesU float 8 }\n"
                     "fragment_program_ref f { } } } }",
                     "M");
    const mote_pass *pass = checked.material->passes[0];
    assert_string_equal(checked.warnings, "");
    assert_int_equal(pass->flipbook, MOTE_FLIPBOOK_BY_RED);
    assert_int_equal(pass->flipbook_columns, 8);
    assert_int_equal(pass->flipbook_rows, 5);
}

static void an_alias_sets_a_units_texture_and_the_first_wins(void **state)
{
    (void)state;
    const char *script = "material Base { technique { pass {\ntexture_unit { texture_alias "
                         "skin\ntexture absent.png }\n"
                         "texture_unit glow { } } } }\n"
                         "material Child : Base {\nset_texture_alias skin "
                         "tan.png\nset_texture_alias glow checks.png }\n"
                         "material Grandchild : Child { set_texture_alias skin quarters.png }";
    struct checked_material checked = check_script(script, "Grandchild");
    assert_string_equal(checked.warnings, "");
    assert_string_equal(first_image(checked.material), "tan.png");
    assert_string_equal(checked.material->passes[0]->units[1]->images[0]->name, "checks.png");
}

static void a_missing_second_texture_leaves_the_first(void **state)
{
    (void)state;
    struct checked_material checked = check_pass(
        "texture_unit { texture tan.png }\ntexture_unit { anim_texture absent.png 9 1 }");
    assert_one_warning(checked, "absent_0.png");
    assert_int_equal(checked.material->passes[0]->unit_count, 1);
    assert_string_equal(first_image(checked.material), "tan.png");
}

static void units_and_passes_are_limited(void **state)
{
    (void)state;
    const char *units = "", *passes = "";
    for (int i = 0; i < 20; i++) {
        units = scratch_format("%stexture_unit { }\n", units);
        passes = scratch_format("%s} pass {\n", passes);
    }
    assert_one_warning(check_pass(units), "only the first 8 texture units");
    assert_int_equal(check_pass(units).material->passes[0]->unit_count, MOTE_MAX_UNITS);
    assert_one_warning(check_pass(passes), "only the first 16 passes");
    assert_one_warning(check_pass("texture_unit { anim_texture a.png 4000000000 1 }"),
                       "from 1 to 256");
}

static void the_key_follows_state_and_images_but_not_the_name(void **state)
{
    (void)state;
    const mote_material *different[] = {
        unlit("depth_write on"),     unlit("depth_write off"),
        unlit("point_sprites on"),   unlit("transparent_sorting force"),
        unlit("} pass {"),           quarters(""),
        quarters("texture tan.png"), quarters("texture tan.png gamma"),
        quarters("rotate 1"),
    };
    for (size_t i = 0; i < COUNT_OF(different); i++)
        for (size_t k = 0; k < i; k++)
            assert_int_not_equal(different[i]->key, different[k]->key);
    assert_int_equal(quarters("rotate 1")->key, quarters("rotate 2\nrotate 1")->key);
    assert_int_equal(check_pass("").material->key, check_script("", "BaseWhite").material->key);
}

static void a_material_says_whether_order_and_time_matter(void **state)
{
    (void)state;
    static const struct {
        const char *lines;
        bool commutative, transparent, animated;
    } cases[] = {
        {"", false, false, false},
        {"scene_blend add", true, true, false},
        {"scene_blend add\ndepth_write on", false, false, false},
        {"scene_blend modulate", true, true, false},
        {"scene_blend_op max", true, true, false},
        {"scene_blend alpha_blend", false, true, false},
        {"scene_blend colour_blend", false, true, false},
        {"scene_blend add\n} pass {", false, true, false},
        {"texture_unit { scroll 1 1 }", false, false, false},
        {"texture_unit { rotate_anim 1 }", false, false, true},
        {"texture_unit { anim_texture frame.png 2 1 }", false, false, true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const mote_material *material = unlit("depth_write off\n%s", cases[i].lines);
        assert_int_equal(material->commutative, cases[i].commutative);
        assert_int_equal(material->transparent, cases[i].transparent);
        assert_int_equal(material->animated, cases[i].animated);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_base_materials_need_no_script),
        cmocka_unit_test(a_material_that_is_missing_or_empty_gives_one_warning),
        cmocka_unit_test(an_image_can_stand_for_a_material),
        cmocka_unit_test(a_bad_line_is_located_explained_and_ignored),
        cmocka_unit_test(a_number_is_never_misread_in_silence),
        cmocka_unit_test(what_cannot_matter_goes_unmentioned),
        SCRATCH_TEST(the_first_default_technique_for_close_up_is_chosen),
        SCRATCH_TEST(gpu_programs_give_one_warning),
        cmocka_unit_test(a_flipbook_takes_its_defaults_from_its_program),
        cmocka_unit_test(an_alias_sets_a_units_texture_and_the_first_wins),
        cmocka_unit_test(a_missing_second_texture_leaves_the_first),
        SCRATCH_TEST(units_and_passes_are_limited),
        cmocka_unit_test(the_key_follows_state_and_images_but_not_the_name),
        cmocka_unit_test(a_material_says_whether_order_and_time_matter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
