/* Notes on valid scripts: when they are given, when not, and that their hints work. */
#include "base/memory.h"
#include "mote_compiler.h"
#include "tests/support/support.h"

#include <stdlib.h>
#include <string.h>

static mote_library *load(const char *script)
{
    mote_library *library =
        mote_library_create(&(mote_library_desc){.cpu = "evaluator", .notes = true});
    assert_int_equal(mote_library_load_text(library, "a.particle", script, strlen(script)),
                     MOTE_OK);
    return library;
}

static const char *notes_on(const char *script)
{
    const char *said = "";
    mote_library *library = load(script);
    mote_library_check(library, NULL);
    for (const mote_diagnostic *next; (next = mote_library_next_diagnostic(library));) {
        if (next->severity != MOTE_NOTE)
            fail_msg("%s", next->text);
        said = scratch_format("%s%s", said, next->text);
    }
    mote_library_destroy(library);
    return said;
}

static void assert_one_note(const char *script, const char *words)
{
    const char *said = notes_on(script);
    if (count_lines(said) != 3 || !strstr(said, words))
        fail_msg("one note with \"%s\" was expected for:\n%s\n%s", words, script, said);
}

static void assert_no_note(const char *script)
{
    const char *said = notes_on(script);
    if (*said)
        fail_msg("%s\n%s", script, said);
}

/* ---- Colours ------------------------------------------------------------------------------- */

#define RED "emitter Point { colour 1 0 0 }"
#define PLAIN "emitter Point { }\n"

static const char *with_pass(const char *pass, const char *body)
{
    return scratch_format("particle_system T\n{\nmaterial M\n%s\n}\n"
                          "material M { technique { pass {\n%s\n} } }\n"
                          "image dot { pixel = vec4(uv, 0, 1) }\n"
                          "function paint() { colour.g = 0 }\n"
                          "emitter_type Warm : Point { colour 1 0.5 0 }\n",
                          body, pass);
}

static void any_way_of_colouring_a_lit_material_is_noted_where_it_is_written(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {RED, ":4:17:"},
        {"emitter Point { colour_range_end 1 0 0 }", ":4:17:"},
        {"emitter Point { colour = hsv(random(), 1, 1) }", ":4:17:"},
        {"emitter Point { colour 1 1 1 }\n" RED, ":5:17:"},
        {"emitter Warm { }", ":11:29:"},
        {PLAIN "affector ColourFader { red -1 }", ":5:1:"},
        {PLAIN "affector ColourFader2 { blue2 -1 }", ":5:1:"},
        {PLAIN "affector ColourInterpolator { colour0 0 1 0 }", ":5:1:"},
        {PLAIN "affector ColourImage { image dot }", ":5:1:"},
        {PLAIN "affector ColourOverLife { last 1 0 0 }", ":5:1:"},
        {PLAIN "on spawn { colour = vec3(0, 0, 1) }", ":5:12:"},
        {PLAIN "on age 1 { paint() }", ":11:20:"},
        {PLAIN "on signal hit pick 1 { colour.r = 0 }", ":5:24:"},
        {PLAIN "attribute heat = 1\non update { heat -= dt; colour.r = heat }", ":6:25:"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *script = with_pass("scene_blend add", cases[i][0]);
        assert_one_note(script, scratch_format("%s note: material 'M' is lit", cases[i][1]));
        assert_one_note(script, " add 'lighting off' to its pass\n");
        assert_no_note(with_pass("scene_blend add\nlighting off", cases[i][0]));
    }
}

static void a_material_that_uses_or_replaces_the_colour_gets_no_note(void **state)
{
    (void)state;
    assert_no_note("particle_system T { renderer light\n" RED "}");
    static const char *const passes[] = {
        "ambient vertexcolour",
        "diffuse vertexcolour",
        "emissive vertexcolour",
        "} pass { lighting off",
        "texture_unit { texture dot\ncolour_op replace }",
        "vertex_program_ref Tiles { param_named numTilesU float 4 }\ntexture_unit { texture dot }",
    };
    for (size_t i = 0; i < COUNT_OF(passes); i++)
        assert_no_note(with_pass(passes[i], RED));
    assert_one_note(with_pass("texture_unit { texture dot }", RED), "[lit-colour]");
    assert_no_note("image dot { pixel = vec4(1) }\nparticle_system T { material dot\n" RED " }");
    assert_no_note("particle_system T {\n" RED "\non pixel { pixel = colour } }");
    assert_one_note("particle_system T {\n" RED "\non pixel { pixel.r = age } }", "[lit-colour]");
}

static void white_and_what_never_runs_get_no_note(void **state)
{
    (void)state;
    static const char *const bodies[] = {
        PLAIN,
        "emitter Point { colour 1 1 1 1 }",
        "emitter Point { colour_range_start 1 1 1\ncolour_range_end 1 1 1 }",
        "emitter Point { colour 1 0 0\nemission_rate 0 }",
        "emitter Image { image dot }",
        RED "\non spawn { colour = vec4(1) }",
        PLAIN "affector ColourFader { }",
        PLAIN "affector ColourFader { name fade }",
        PLAIN "affector ColourOverLife { last 1 1 1 1 }",
        PLAIN "affector ColourFader { red -1\nenabled false }",
        PLAIN "on death { colour.r = 0 }",
        "on update { colour.r = 0 }",
    };
    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        assert_no_note(with_pass("scene_blend alpha_blend", bodies[i]));
}

static void the_hint_for_a_fade_asks_for_blending_only_where_that_is_lacking(void **state)
{
    (void)state;
    static const char fade[] = PLAIN "affector ColourFader { alpha -1 }";
    assert_one_note(with_pass("scene_blend alpha_blend", fade), "so this alpha is ignored");
    assert_one_note(with_pass("scene_blend alpha_blend", fade), "to its pass\n");
    assert_one_note(with_pass("scene_blend add", fade), "and a blend that uses alpha");
    assert_no_note(with_pass("scene_blend src_alpha one\nlighting off", fade));
}

static void each_child_is_judged_by_its_own_material(void **state)
{
    (void)state;
    static const char format[] =
        "particle_system T\n{\n" RED "\non death { emit C 1 }\n"
        "particle_system C\n{\n%s\n" PLAIN "on spawn { colour = %s }\n}\n}\n";
    static const char unlit[] = "material BaseWhiteNoLighting";
    assert_one_note(scratch_format(format, unlit, "vec4(0.5)"), ":3:17: note");
    assert_one_note(scratch_format(format, "", "parent.colour"),
                    "write 'material BaseWhiteNoLighting'");
    assert_no_note(scratch_format(format, unlit, "parent.colour"));
}

/* ---- Quotas -------------------------------------------------------------------------------- */

#define POINT(settings) "emitter Point {\n" settings "\n}\n"
#define FLOW(rate, life, more) POINT("emission_rate " #rate "\ntime_to_live " #life "\n" more)
#define BURST(count, more) FLOW(count, 1, "duration -1\n" more)
#define CHILD(body) "particle_system C\n{\nautostart false\n@\n" body "}\n"

/* The line goes in place of the body's "@", or else at its top. */
static const char *with_quota(const char *body, const char *line)
{
    const char *gap = strchr(body, '@');
    return gap ? scratch_format("particle_system T\n{\n%.*s%s%s}\n", (int)(gap - body), body, line,
                                gap + 1)
               : scratch_format("particle_system T\n{\n%s\n%s}\n", line, body);
}

/* The live counts of all the steps of six seconds, added up. */
static size_t particle_steps(const char *script)
{
    mote_library *library = load(script);
    mote_effect *effect = mote_effect_create(mote_library_program(library, "T"), NULL);
    assert_non_null(effect);
    size_t total = 0;
    for (int i = 0; i < 6 * 60; i++) {
        assert_int_equal(mote_effect_step(effect, 1.0F / 60), MOTE_OK);
        total += mote_effect_count(effect);
    }
    mote_effect_destroy(effect);
    mote_library_destroy(library);
    return total;
}

static void a_starved_rate_is_noted_with_a_quota_that_is_enough(void **state)
{
    (void)state;
    static const char *const bodies[] = {
        FLOW(30, 1, ""),
        POINT("emission_rate 4"),
        POINT("emission_rate = 2 * 20\ntime_to_live_min 0\ntime_to_live_max 1"),
        FLOW(20, 0.1, "") "on spawn { lifetime = random(1, 2) }",
        FLOW(60, 4, "duration 0.5"),
        FLOW(20, 2, "duration 0.25\nrepeat_delay 0.25"),
        FLOW(6, 1, "") FLOW(6, 1, "delay 2"),
        FLOW(40, 1, "duration_min 0.1\nduration_max 0.9\nrepeat_delay 0.5"),
        BURST(11, ""),
        POINT("burst 25"),
        BURST(1, "") "on death { emit C 11 at position towards velocity }\n" CHILD(PLAIN),
        BURST(6, "") BURST(6, "delay 0.5"),
        BURST(4, "repeat_delay 0.3"),
        BURST(1, "repeat_delay 0.01"),
        BURST(6, "delay 3") FLOW(6, 1, ""),
        "particle_system C {\n@\n" FLOW(30, 1, "") "}\n",
        POINT("name e\nemission_rate 0") "system on start { emit e 25 }",
        BURST(1, "") "on death { emit C 8 }\n" CHILD(PLAIN PLAIN),
        BURST(1, "") "on death { start C }\n" CHILD(FLOW(30, 1, "")),
        BURST(1, "") "on spawn { start C attached }\n" CHILD(FLOW(30, 9, "")),
        BURST(1, "emit_emitter e") FLOW(30, 9, "name e"),
        BURST(5, "emit_emitter e") FLOW(0, 1, "name e"),
    };
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        const char *script = with_quota(bodies[i], "");
        assert_one_note(script, "[default-quota]");
        const char *line = strstr(notes_on(script), "write '") + strlen("write '");
        const char *setting = scratch_format("%.*s", (int)strcspn(line, " "), line);
        const long enough = strtol(line + strlen(setting), NULL, 10);
        const char *ample = with_quota(bodies[i], scratch_format("%s %ld", setting, enough));
        const char *scant = with_quota(bodies[i], scratch_format("%s %ld", setting, enough / 2));
        const size_t unstarved =
            particle_steps(with_quota(bodies[i], scratch_format("%s 999", setting)));
        assert_int_equal(particle_steps(ample), unstarved);
        assert_true(particle_steps(script) < unstarved && particle_steps(scant) < unstarved);
        assert_no_note(scant);
    }
}

static void endless_lives_get_a_hint_without_a_figure(void **state)
{
    (void)state;
    assert_one_note(with_quota(FLOW(5, 1, "") "on spawn { lifetime = infinity }", ""), "'quota N'");
    assert_one_note(with_quota(FLOW(1e30, 1, ""), ""), "'quota N'");
}

static void a_rate_that_fits_or_may_fit_gets_no_note(void **state)
{
    (void)state;
    static const char *const bodies[] = {
        PLAIN,
        FLOW(10, 1, ""),
        FLOW(100, 0.05, ""),
        FLOW(100, 9, "duration 0.08"),
        FLOW(100, 0.5, "duration 0.08\nrepeat_delay 1"),
        POINT("emission_rate 9\ntime_to_live_min 0\ntime_to_live_max 2"),
        FLOW(40, 1, "duration_min 0.1\nduration_max 0.9"),
        BURST(10, "repeat_delay 1"),
        BURST(8, "") BURST(8, "delay 2"),
        BURST(8, "") FLOW(8, 1, "delay 2"),
        POINT("burst 10"),
        "quota = 2 * 3\n" FLOW(100, 1, ""),
        "particle_system C {\nenabled = time < 0.05\n" FLOW(100, 1, "") "}\n",
        FLOW(100, 1, "enabled false"),
        FLOW(100, 1, "enabled = time < 0.05"),
        FLOW(100, 1, "name e") "system on time 0.05 { disable e }",
        FLOW(100, 1, "duration = 0.05 + 0.01 * sin(time)"),
        POINT("emission_rate = time < 0.05 ? 100 : 0"),
        FLOW(100, 1, "") "on spawn { lifetime = 0.05 }",
        FLOW(100, 1, "") "on update { lifetime = 0.05 }",
        FLOW(100, 1, "") "on update { age += 0.5 }",
        FLOW(100, 1, "") "on age 0.05 { kill }",
        FLOW(100, 1, "") "affector KillSphere { }",
        FLOW(100, 1, "") "writable lifetime",
        CHILD(FLOW(100, 1, "")),
        BURST(1, "") "on death { emit C 10 }\n" CHILD(FLOW(100, 1, "")),
        BURST(1, "") "on death { if false { emit C 99 } }\n" CHILD(PLAIN),
        BURST(1, "") "on spawn { start C attached }\n" CHILD(FLOW(8, 9, "")),
        BURST(1, "") "on age 0.95 { start C attached }\n" CHILD(FLOW(100, 1, "")),
        BURST(1, "emit_emitter e") FLOW(8, 9, "name e"),
    };
    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        assert_no_note(with_quota(bodies[i], ""));
    assert_no_note("abstract particle_system Base { quota 10 }\n"
                   "particle_system T : Base {\n" FLOW(100, 1, "") "}");
}

/* ---- Headings ------------------------------------------------------------------------------ */

static void a_foreign_function_that_passes_for_a_system_is_noted(void **state)
{
    (void)state;
    assert_one_note("float3 swirl(float3 p) { }\n", "write 'function NAME(");
    assert_no_note("Color Burst(2) { }\nMagic Arrow(big) { }\n");
}

static void a_scale_or_an_orientation_that_is_not_drawn_is_noted(void **state)
{
    (void)state;
    assert_one_note("particle_system T { on spawn { scale = 2 } }", "have a 'size'");
    assert_one_note("particle_system T { affector Tumble { } }", "'billboard_type free'");
    assert_no_note("particle_system T { billboard_type free\n affector Tumble { } }");
    assert_no_note("particle_system T { renderer mesh\n mesh Cube\n on spawn { scale = 2 } }");
    assert_no_note("particle_system T { on spawn { scale = 2 }\n"
                   "particle_system Child { on spawn { size = parent.scale.x } } }");
}

static void what_a_shape_or_blending_cannot_show_gets_a_note(void **state)
{
    (void)state;
#define MESH "particle_system T {\nrenderer mesh\nmesh Cube\n"
    assert_one_note(MESH "affector Scaler { rate 1 } }", "a mesh has a 'scale'");
    assert_no_note(MESH "on spawn { size = 2; scale = size.x } }");
    assert_one_note(MESH "on spawn { rotation = 2 } }", "a mesh has an 'orientation'");
    assert_one_note(MESH "affector Fresnel { } }", "they are opaque");
    assert_no_note(MESH "blend add\naffector Fresnel { } }");
    assert_no_note(MESH "on pixel { pixel *= 3 } }");
    assert_no_note(MESH "on spawn { size = 2 }\non vertex { world_position += normal * size.x } }");
    assert_no_note("particle_system T {\non spawn { scale = 0.3 }\non pixel { pixel = scale } }");
    assert_one_note(MESH "on spawn { size = 2 }\naffector Lit { } }", "a mesh has a 'scale'");
    assert_one_note("particle_system T {\nblend alpha\naffector Decal { } }", "it needs a box");
    assert_no_note(MESH "affector Erode { }\naffector Lit { } }");
    assert_one_note("particle_system T {\nrenderer light\naffector Glow { } }",
                    "a light has no pixels");
    assert_one_note("particle_system T { frame_blend true }", "it needs a sheet");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(any_way_of_colouring_a_lit_material_is_noted_where_it_is_written),
        SCRATCH_TEST(a_material_that_uses_or_replaces_the_colour_gets_no_note),
        SCRATCH_TEST(white_and_what_never_runs_get_no_note),
        SCRATCH_TEST(the_hint_for_a_fade_asks_for_blending_only_where_that_is_lacking),
        SCRATCH_TEST(each_child_is_judged_by_its_own_material),
        SCRATCH_TEST(a_starved_rate_is_noted_with_a_quota_that_is_enough),
        SCRATCH_TEST(endless_lives_get_a_hint_without_a_figure),
        SCRATCH_TEST(a_rate_that_fits_or_may_fit_gets_no_note),
        SCRATCH_TEST(a_foreign_function_that_passes_for_a_system_is_noted),
        SCRATCH_TEST(a_scale_or_an_orientation_that_is_not_drawn_is_noted),
        SCRATCH_TEST(what_a_shape_or_blending_cannot_show_gets_a_note),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
