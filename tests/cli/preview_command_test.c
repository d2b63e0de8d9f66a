/* mote preview: opening scripts, following saves, and showing their problems. */
#include "tests/cli/preview_window.h"

static void a_save_shows_and_a_broken_one_keeps_the_last_good_version(void **state)
{
    (void)state;
    open_script(SOLID SQUARE("A", "", "on update { colour = vec4(1, 0, 0, 1) }"), RULED);
    await(shows_square(RED, 0, 0, 2));

    scratch_write("a.particle", SOLID SQUARE("A", "", "on update { colour = vec4(0, 1, 0, 1) }"));
    await(shows_square(GREEN, 0, 0, 2));
    assert_false(shows(ERROR_RED));

    scratch_write("a.particle", SOLID SQUARE("A", "", "on update { colur = vec4(0, 0, 1, 1) }"));
    await(shows(ERROR_RED) && shows(HINT_GREEN) && shows_square(GREEN, 0, 0, 2));
    assert_contains(scratch_read("err", NULL), "a.particle:26:13: error");

    scratch_write("a.particle", SOLID SQUARE("A", "", "on update { colour = vec4(0, 0, 1, 1) }"));
    await(shows_square(BLUE, 0, 0, 2) && !shows(ERROR_RED));
    close_preview();
}

static void on_the_gpu_it_frames_reloads_and_replays(void **state)
{
    (void)state;
    open_script(SOLID SQUARE("A", "", "on update { colour = vec4(1, 0, 0, 1) }"), "--gpu");
    await(is_framed(RED));
    scratch_write("a.particle",
                  SOLID SQUARE("A", "", "on update { colour = vec4(float(age < 8), 1, 0, 1) }"));
    await(is_framed(RED | GREEN));
    act("key space");
    scrub_to(9);
    await(is_framed(GREEN));
    scrub_to(1);
    await(is_framed(RED | GREEN));
    assert_lacks(scratch_read("err", NULL), "CPU");
    close_preview();
}

/* An effect on the GPU takes an edit late: after its shaders link, and its events are in. */
static void on_the_gpu_a_new_default_replaces_a_sliders_value(void **state)
{
    (void)state;
#define NOTIFYING(side)                               \
    SOLID SQUARE("A", "",                             \
                 "param side = " side " range 0 20\n" \
                 "on update { size = vec2(side, side)\n notify ping }")
    open_script(NOTIFYING("2"), "--gpu --paused" RULED);
    scrub_to(0.2);
    click(CONTROL_X, FIRST_CONTROL_Y);
    await(shows_square(RED, 0, 0, 10));
    scratch_write("a.particle", NOTIFYING("6"));
    await(shows_square(RED, 0, 0, 6));

    act("key space");
    click(CONTROL_X, FIRST_CONTROL_Y);
    await(shows_square(RED, 0, 0, 10));
    scratch_write("a.particle", NOTIFYING("4"));
    await(shows_square(RED, 0, 0, 4));
    assert_lacks(scratch_read("err", NULL), "CPU");
    close_preview();
}

static void a_new_warning_opens_and_can_be_folded_away(void **state)
{
    (void)state;
    open_script(SOLID COLOURED("A", "1 0 0"), RULED);
    scratch_write("a.particle", SOLID SQUARE("A", "angel 5", ""));
    await(on_stage(WARNING_YELLOW).width > 400 && shows(HINT_GREEN));
    act("key Escape");
    await(shows(WARNING_YELLOW) && on_stage(WARNING_YELLOW).width < 20);
    close_preview();
}

static void a_new_note_opens_and_gives_way_to_a_warning(void **state)
{
    (void)state;
    open_script(SOLID COLOURED("A", "1 0 0"), RULED);
    scratch_write("a.particle", "particle_system A\n{\nemitter Point { emission_rate 99 }\n}\n");
    await(on_stage(NOTE_CYAN).width > 400 && !shows(WARNING_YELLOW));
    assert_contains(scratch_read("err", NULL), "a.particle:1:1: note");
    scratch_write("a.particle",
                  "particle_system A\n{\nemitter Point { emission_rate 99 }\nqouta 9\n}\n");
    await(on_stage(WARNING_YELLOW).width > 400);
    close_preview();
}

static void a_script_that_starts_broken_plays_once_it_is_mended(void **state)
{
    (void)state;
    open_script(SOLID SQUARE("A", "", "on update { = }"), "--system A");
    await(shows(ERROR_RED));
    act("key space key Right key Left key r key f key space");
    scratch_write("a.particle", SOLID COLOURED("B", "1 0 0") COLOURED("A", "0 1 0"));
    await(is_framed(GREEN) && !shows(ERROR_RED));
    close_preview();
}

static void systems_are_chosen_from_a_folder_and_may_come_and_go(void **state)
{
    (void)state;
    scratch_write("effects/a.particle", SOLID COLOURED("A", "1 0 0"));
    scratch_write("effects/b.particle",
                  SQUARE("B", "colour 0 1 0", "particle_width 1000\n particle_height 1000"));
    open_preview("effects");
    await(is_framed(RED));
    act("key Down");
    await(is_framed(GREEN));

    scratch_write("effects/b.particle", COLOURED("Renamed", "0 0 1") COLOURED("New", "1 1 1"));
    await(is_framed(BLUE));
    click(CONTROL_X, FIRST_SYSTEM_Y + 2 * SYSTEM_HEIGHT);
    await(is_framed(WHITE));
    scratch_write("effects/b.particle", "\n");
    await(is_framed(RED));
    close_preview();
}

static void a_link_that_is_pointed_elsewhere_is_followed(void **state)
{
    (void)state;
    scratch_write("v1/a.particle", SOLID COLOURED("A", "1 0 0"));
    scratch_write("v2/a.particle", SOLID COLOURED("B", "0 1 0"));
    assert_exit(run_shell("ln -s v1 now"), 0);
    open_preview("now/a.particle");
    await(is_framed(RED));
    assert_exit(run_shell("ln -sfn v2 now"), 0);
    await(is_framed(GREEN));
    close_preview();
}

static void another_systems_error_does_not_cover_the_one_chosen(void **state)
{
    (void)state;
    open_script(SOLID SQUARE("A", "", "on update { size = absent }") COLOURED("B", "0 1 0"), "");
    await(on_stage(ERROR_RED).width > 400);
    act("key Down");
    await(is_framed(GREEN) && on_stage(ERROR_RED).width < 20);
    act("key Up");
    await(on_stage(ERROR_RED).width > 400 && !shows(GREEN));
    close_preview();
}

static void a_save_while_paused_shows_the_same_moment_anew(void **state)
{
    (void)state;
    open_script(SOLID SQUARE("A", MOVING("2"), ""), "--paused" RULED);
    scrub_to(5);
    await(shows_square(RED, -10, 0, 2));
    scratch_write("a.particle", SOLID SQUARE("A", MOVING("6"), ""));
    await(shows_square(RED, 10, 0, 2));
    close_preview();
}

static void the_window_works_without_opengl_or_a_font(void **state)
{
    (void)state;
    setenv("MOTE_FONT", "absent.ttf", 1);
    open_script(SIZED("2"), "--no-gl" RULED);
    unsetenv("MOTE_FONT");
    click(CONTROL_X, FIRST_CONTROL_Y);
    await(shows_square(RED, 0, 0, 10));
    close_preview();
    assert_contains(scratch_read("err", NULL), "no usable font");
}

static void bad_input_or_no_display_is_explained(void **state)
{
    (void)state;
    scratch_write("a.particle", SOLID COLOURED("Fire", "1 0 0"));
    static const char *const cases[][2] = {
        {"absent.particle", "absent.particle"},
        {"a.particle --system Fier", "did you mean 'Fire'"},
        {"a.particle --set wind=1", "no param 'wind'"},
        {"a.particle", "no display"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct outcome outcome =
            run_shell("unset DISPLAY SDL_VIDEODRIVER; \"$MOTE\" preview %s", cases[i][0]);
        assert_exit(outcome, 1);
        assert_contains(outcome.err, cases[i][1]);
    }
    /* SDL treats an empty driver name as unset. */
    assert_exit(run_shell("unset DISPLAY; SDL_VIDEODRIVER= \"$MOTE\" preview a.particle"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESKTOP_TEST(a_save_shows_and_a_broken_one_keeps_the_last_good_version),
        DESKTOP_TEST(on_the_gpu_it_frames_reloads_and_replays),
        DESKTOP_TEST(on_the_gpu_a_new_default_replaces_a_sliders_value),
        DESKTOP_TEST(a_new_warning_opens_and_can_be_folded_away),
        DESKTOP_TEST(a_new_note_opens_and_gives_way_to_a_warning),
        DESKTOP_TEST(a_script_that_starts_broken_plays_once_it_is_mended),
        DESKTOP_TEST(systems_are_chosen_from_a_folder_and_may_come_and_go),
        DESKTOP_TEST(a_link_that_is_pointed_elsewhere_is_followed),
        DESKTOP_TEST(another_systems_error_does_not_cover_the_one_chosen),
        DESKTOP_TEST(a_save_while_paused_shows_the_same_moment_anew),
        DESKTOP_TEST(the_window_works_without_opengl_or_a_font),
        DESKTOP_TEST(bad_input_or_no_display_is_explained),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
