/* A system's preview block, as mote_library_preview gives it. */
#include "tests/support/host.h"

#include <string.h>

#define SYSTEM(heading, body) "particle_system " heading "\n{\n" body "\n}\n"
#define PREVIEW(lines) "preview {\n" lines "\n}\n"

static const mote_preview *preview_of(const char *script)
{
    mote_library_load_text(host_library(), "a.particle", script, strlen(script));
    return mote_library_preview(host_library(), "A");
}

static void every_line_is_given(void **state)
{
    (void)state;
    const mote_preview *preview = preview_of(
        SYSTEM("A", PREVIEW("hdr true\nfloor -2\nscene Cube\neye 1 2 3\ntarget 4 5 6\nfov 30\n"
                            "background 0.1 0.2 0.3\nexposure 2\nbloom 0")));
    assert_true(preview->hdr && preview->has_floor && preview->has_eye && preview->has_target);
    assert_true(preview->has_fov && preview->has_background && preview->has_exposure &&
                preview->has_bloom);
    assert_floats(preview->eye, 3, 1, 2, 3);
    assert_floats(preview->target, 3, 4, 5, 6);
    assert_floats(preview->background, 3, 0.1F, 0.2F, 0.3F);
    assert_floats(((float[]){preview->floor, preview->fov, preview->exposure, preview->bloom}), 4,
                  -2, 30, 2, 0);
    assert_string_equal(preview->scene, "Cube");
    assert_int_equal(preview->scene_mesh->index_count, 36);
}

static void only_a_missing_or_broken_system_has_no_preview(void **state)
{
    (void)state;
    const mote_preview *preview = preview_of(SYSTEM("A", "qouta 1"));
    assert_false(preview->hdr || preview->has_floor || preview->has_eye || preview->scene);
    assert_null(preview_of(SYSTEM("A", "on update { size = absent }")));
    assert_null(mote_library_next_diagnostic(host_library()));
    assert_null(mote_library_preview(host_library(), "B"));
    assert_string_equal(mote_library_next_diagnostic(host_library())->id, "unknown-system");
    assert_null(mote_library_preview(host_library(), NULL));
    assert_null(mote_library_preview(NULL, "A"));
}

#define OWN PREVIEW("fov $angle\nfloor none\nscene none") "set $angle 20\n"
#define CHILD "particle_system Child { }\n"
#define BASE SYSTEM("Base", PREVIEW("hdr true\nfov 60\nfloor 1\nscene Cube") CHILD)

static void lines_are_inherited_one_by_one(void **state)
{
    (void)state;
    /* After a named block, the two preview blocks are not paired. */
    static const char *const scripts[] = {BASE SYSTEM("A : Base", OWN),
                                          BASE SYSTEM("A : Base", CHILD OWN)};
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++) {
        const mote_preview *preview = preview_of(scripts[i]);
        assert_true(preview->hdr);
        assert_near(preview->fov, 20, 0);
        assert_false(preview->has_floor || preview->scene);
    }
}

static void a_scene_is_found_beside_its_script(void **state)
{
    (void)state;
    scratch_write("set/rock.obj", "");
    scratch_write("set/a.particle", SYSTEM("A", PREVIEW("scene rock.obj")));
    assert_ok(mote_library_load(host_library(), "set/a.particle"));
    const mote_preview *preview = mote_library_preview(host_library(), "A");
    assert_string_equal(preview->scene, "set/rock.obj");
    assert_null(preview->scene_mesh);
    assert_int_equal(mote_library_next_diagnostic(host_library())->line, 4);
}

static void a_host_neither_reloads_for_the_block_nor_needs_its_scene(void **state)
{
    (void)state;
    mote_effect *effect = host_start(BURST(1));
    host_program(PREVIEW("hdr true\nscene absent.glb") BURST(1));
    host_step(effect, 1, 0.1F);
    assert_near(mote_effect_statistic(effect, MOTE_STATISTIC_RELOADS), 0, 0);
}

static void mistakes_are_located_and_have_hints(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {PREVIEW("blom 2"), ":4:1: warning: a preview block has no setting", "'bloom'?"},
        {PREVIEW("quota 2"), ":4:1: warning", "write one of: hdr, scene"},
        {PREVIEW("hdr"), ":4:1: warning: hdr has no value", "'hdr true'"},
        {PREVIEW("fov 200"), ":4:5: warning: fov is outside 0.01 to 179", "clamped"},
        {PREVIEW("floor low"), ":4:7: warning: 'low' is read as 0", "plain number"},
        {PREVIEW("background 0,0,1"), ":4:12: warning", "without commas"},
        {PREVIEW("fov = 30"), ":4:1: error: an expression", "without '='"},
        {PREVIEW("target 0 1 0"), ":4:1: warning: eye has no value", "add a line"},
        {PREVIEW("eye 0 0 0"), ":4:1: warning", "move it away"},
        {PREVIEW("emitter Point { }"), ":4:1: error", "'}' missing"},
        {"preview hdr { }", ":3:9: warning", "inside the braces"},
        {"preview", ":3:1: warning", "preview { hdr true }"},
        {"hdr true", ":3:1: warning", "preview { hdr true }"},
        {"preveiw { }", ":3:1: warning", "'preview'?"},
        {"emitter Point {\n" PREVIEW("") "}", ":4:1: warning", "outermost"},
        {"particle_system B {\n" PREVIEW("") "}", "not belong in a child system", "outermost"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *script = scratch_format(SYSTEM("A", "%s"), cases[i][0]);
        mote_library_load_text(host_library(), "a.particle", script, strlen(script));
        mote_library_check(host_library(), "A");
        const mote_diagnostic *diagnostic = mote_library_next_diagnostic(host_library());
        assert_non_null(diagnostic);
        assert_contains(diagnostic->text, cases[i][1]);
        assert_contains(diagnostic->hint, cases[i][2]);
        assert_null(mote_library_next_diagnostic(host_library()));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(every_line_is_given),
        HOST_TEST(only_a_missing_or_broken_system_has_no_preview),
        HOST_TEST(lines_are_inherited_one_by_one),
        HOST_TEST(a_scene_is_found_beside_its_script),
        HOST_TEST(a_host_neither_reloads_for_the_block_nor_needs_its_scene),
        HOST_TEST(mistakes_are_located_and_have_hints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
