/* mote preview: the controls, the timeline, and saving params. */
#include "tests/cli/preview_window.h"

static void keys_step_restart_and_play(void **state)
{
    (void)state;
    /* It moves a unit in each step, and stops at 20. */
    open_script(SOLID SQUARE("A", "", "on update { position.x = min(position.x + 1, 20) }"),
                "--paused" RULED);
    act("key Right key Right key Right key Right");
    await(shows_square(RED, 3, 0, 2));
    act("key Left");
    await(shows_square(RED, 2, 0, 2));
    act("key r");
    await(!shows(RED));
    act("key bracketleft key space");
    await(shows_square(RED, 20, 0, 2));
    close_preview();
}

static void a_one_shot_effect_replays(void **state)
{
    (void)state;
    open_script(SOLID SQUARE("A", "duration 0.05\n time_to_live 0.4", ""), RULED);
    await(shows(RED));
    await(!shows(RED));
    await(shows(RED));
    close_preview();
}

static void a_slider_sets_its_param_until_it_is_reset_or_the_default_changes(void **state)
{
    (void)state;
    open_script(SIZED("2"), RULED);
    await(shows_square(RED, 0, 0, 2));
    drag(1, CONTROL_LEFT + 10, FIRST_CONTROL_Y, CONTROL_LEFT + CONTROL_WIDTH / 2, 300);
    await(shows_square(RED, 0, 0, 10));
    act("mousemove %d %d click 3", CONTROL_X, FIRST_CONTROL_Y);
    await(shows_square(RED, 0, 0, 2));

    drag(1, CONTROL_X, FIRST_CONTROL_Y, SCREEN_WIDTH - 1, FIRST_CONTROL_Y);
    await(shows_square(RED, 0, 0, 20));
    scratch_write("a.particle", SIZED("6"));
    await(shows_square(RED, 0, 0, 6));
    close_preview();
}

static void a_param_is_recorded_while_playing_and_set_throughout_while_paused(void **state)
{
    (void)state;
    open_script(SIZED("2"), "--paused" RULED);
    scrub_to(4);
    await(shows_square(RED, 0, 0, 2));
    act("key space");
    click(CONTROL_X, FIRST_CONTROL_Y);
    await(shows_square(RED, 0, 0, 10));
    scrub_to(0.4);
    await(shows_square(RED, 0, 0, 2));
    scrub_to(10);
    await(shows_square(RED, 0, 0, 10));

    click(CONTROL_LEFT + CONTROL_WIDTH / 4, FIRST_CONTROL_Y);
    await(shows_square(RED, 0, 0, 5));
    close_preview();
}

static void a_colour_param_gets_a_picker(void **state)
{
    (void)state;
    open_script(
        SOLID SQUARE("A", "", "param tint = vec4(1, 0, 0, 1)\n on update { colour = tint }"),
        RULED);
    await(shows(RED));
    click(CONTROL_X, FIRST_CONTROL_Y);
    click(CONTROL_LEFT + CONTROL_WIDTH * 2 / 3, FIRST_CONTROL_Y + 128);
    await(shows_square(BLUE, 0, 0, 2));
    drag(1, CONTROL_X, FIRST_CONTROL_Y + 60, 0, 0);
    await(shows_square(WHITE, 0, 0, 2));
    close_preview();
}

static void tick_boxes_signals_and_switches_reach_the_effect(void **state)
{
    (void)state;
    open_script(
        SOLID SQUARE("A", "",
                     "param big = false\n on update { size = big ? vec2(8, 8) : vec2(2, 2) }\n"
                     "on signal hop() { position.y += 5 }\n"
                     "group paint\n {\n enabled false\n on update { colour.g = 1 }\n }"),
        RULED);
    await(shows_square(RED, 0, 0, 2));
    click(CONTROL_X, FIRST_CONTROL_Y);
    await(shows_square(RED, 0, 0, 8));
    click(CONTROL_X, FIRST_CONTROL_Y + CONTROL_HEIGHT + HEADING_HEIGHT);
    await(shows_square(RED, 0, 5, 8));
    click(CONTROL_X, FIRST_CONTROL_Y + 2 * (CONTROL_HEIGHT + HEADING_HEIGHT));
    await(shows_square(RED | GREEN, 0, 5, 8));
    close_preview();
}

static void the_timeline_replays_what_was_done_exactly(void **state)
{
    (void)state;
    open_script(SOLID SQUARE("A", "",
                             "quota 200\n group drift\n {\n enabled false\n"
                             "on update { position.x += dt }\n }\n"
                             "on signal paint() { colour = vec4(0, 1, 0, 1) }\n"
                             "on update { position.y += random(-1, 1) / 3 }\n"
                             "on age 7 { colour.b = 1 }"),
                "--paused" RULED);
    scrub_to(2);
    await(shows(RED));
    const struct bitmap before = keep_screen();
    click(CONTROL_X, FIRST_CONTROL_Y);
    click(CONTROL_X, FIRST_CONTROL_Y + CONTROL_HEIGHT + HEADING_HEIGHT);
    scrub_to(8);
    await(on_stage(GREEN | BLUE).x > CENTRE_X + 40 && shows(GREEN | BLUE));
    const struct bitmap after = keep_screen();

    scrub_to(2);
    await(bitmaps_match(screen(), before, stage));
    scrub_to(8);
    await(bitmaps_match(screen(), after, stage));
    close_preview();
}

static void the_emitter_can_be_dragged(void **state)
{
    (void)state;
    open_script(SOLID SQUARE("A", "time_to_live 0.1", ""), RULED);
    drag(1, CENTRE_X, CENTRE_Y, CENTRE_X + 100, CENTRE_Y - 50);
    await(shows_square(RED, 10, 5, 2));
    act("key BackSpace");
    await(shows_square(RED, 0, 0, 2));
    close_preview();
}

static void a_pointer_param_follows_the_mouse(void **state)
{
    (void)state;
    open_script(
        SOLID SQUARE("A", "", "param pointer = vec3(0, 0, 0)\n on update { position = pointer }"),
        RULED);
    act("mousemove %d %d", CENTRE_X - 120, CENTRE_Y + 70);
    await(shows_square(RED, -12, -7, 2));
    close_preview();
}

#define PAINTED_AND_SIZED                                                              \
    SOLID SQUARE("A", "",                                                              \
                 "param side = 2 range 0 20\n on update { size = vec2(side, side) }\n" \
                 "group paint\n {\n enabled false\n on update { colour.g = 1 }\n }")

enum { SWITCH_Y = FIRST_CONTROL_Y + CONTROL_HEIGHT + HEADING_HEIGHT };

/* Records the side 10 and the switch after the fourth second, and goes back to the first. */
static void set_later_and_go_back(void)
{
    scrub_to(4);
    await(shows_square(RED, 0, 0, 2));
    act("key space");
    click(CONTROL_X, FIRST_CONTROL_Y);
    click(CONTROL_X, SWITCH_Y);
    await(shows_square(RED | GREEN, 0, 0, 10));
    scrub_to(1);
    await(shows_square(RED, 0, 0, 2));
}

static void a_restart_keeps_what_was_set_later_on_the_timeline(void **state)
{
    (void)state;
    open_script(PAINTED_AND_SIZED, "--paused" RULED);
    set_later_and_go_back();
    act("key r key Right key Right");
    await(shows_square(RED | GREEN, 0, 0, 10));
    close_preview();
}

static void what_was_set_later_outlasts_other_inputs_and_can_be_reset(void **state)
{
    (void)state;
    open_script(PAINTED_AND_SIZED, "--paused" RULED);
    set_later_and_go_back();
    drag(1, CENTRE_X, CENTRE_Y, CENTRE_X + 50, CENTRE_Y);
    act("mousemove %d %d click 3", CONTROL_X, SWITCH_Y);
    act("key r key Right key Right");
    await(shows_square(RED, 5, 0, 10));
    close_preview();
}

/* Its particle is red before the fourth second, green until the fifth, and then blue. The one of
 * its child wanders at random, and is white. */
#define TIMED                                                                                     \
    SOLID SQUARE("A", "",                                                                         \
                 "param side = 2 range 0 20\n on update { size = vec2(side, side)\n"              \
                 "colour = time < 4 ? vec3(1, 0, 0) : time < 5 ? vec3(0, 1, 0) : vec3(0, 0, 1)\n" \
                 "position.x = clamp(time - 4.2, 0, 0.3) * 40 }\n" SQUARE(                        \
                     "B", "colour 1 1 1\n position 0 15 0",                                       \
                     "on update { position.x += random(-1, 1) / 2 }"))

static bool is_looping_at(double x, double side)
{
    assert_false(shows(RED) || shows(BLUE));
    return shows_square(GREEN, x, 0, side);
}

static void a_range_loops_exactly_and_keeps_what_is_tuned_meanwhile(void **state)
{
    (void)state;
    open_script(TIMED, "--paused" RULED);
    scrub_to(4.4);
    await(shows(GREEN) && shows(WHITE));
    drag(3, timeline_x(4.7), TIMELINE_Y, timeline_x(4.05), TIMELINE_Y);
    act("key space");
    for (int turn = 0; turn < 2; turn++) {
        await(is_looping_at(12, 2));
        await(is_looping_at(0, 2));
    }
    /* A step back replays from the start, which this turn did not. */
    const struct region with_clock = {0, 0, STAGE_WIDTH, TIMELINE_Y + 10};
    act("mousemove 2 %d key space", SCREEN_HEIGHT - 2);
    await(bitmap_colour(screen(), PLAY_X, PLAY_Y) == TEXT);
    const struct bitmap looped = keep_screen();
    act("key Left");
    await(!bitmaps_match(screen(), looped, with_clock));
    act("key Right");
    await(bitmaps_match(screen(), looped, with_clock));

    act("key space");
    await(is_looping_at(12, 2));
    click(CONTROL_X, FIRST_CONTROL_Y);
    await(is_looping_at(0, 10));
    act("key p");
    await(shows(BLUE));
    close_preview();
}

static void keys_set_the_range_and_its_ends_can_be_dragged(void **state)
{
    (void)state;
    const struct region timeline = {0, STAGE_HEIGHT, SCREEN_WIDTH, 38};
    open_script(SIZED("2"), "--paused" RULED);
    scrub_to(2);
    act("key i");
    scrub_to(5);
    act("key o");
    await(abs(find_colour_in(screen(), timeline, LOOP_GREEN).x - timeline_x(2)) < 5 &&
          abs(find_colour_in(screen(), timeline, LOOP_GREEN).width - TIMELINE_WIDTH * 3 / 10) < 9);
    drag(1, timeline_x(5), TIMELINE_Y, timeline_x(8), TIMELINE_Y);
    await(abs(find_colour_in(screen(), timeline, LOOP_GREEN).width - TIMELINE_WIDTH * 6 / 10) < 9);
    act("click 3");
    await(find_colour_in(screen(), timeline, LOOP_GREEN).area == 0);
    close_preview();
}

static bool has_told(const char *words)
{
    return strstr(scratch_read("err", NULL), words) != NULL;
}

static void a_key_saves_params_unless_the_file_is_read_only(void **state)
{
    (void)state;
    open_script(SIZED("2"), "--set side=4" RULED);
    await(shows_square(RED, 0, 0, 4));
    click(CONTROL_X, FIRST_CONTROL_Y);
    await(shows_square(RED, 0, 0, 10));
    assert_exit(run_shell("chmod 444 a.particle"), 0);
    act("key ctrl+s");
    await(has_told("a.particle is read-only"));
    assert_string_equal(scratch_read("a.particle", NULL), SIZED("2"));

    assert_exit(run_shell("chmod 640 a.particle"), 0);
    act("key ctrl+s");
    await(strcmp(scratch_read("a.particle", NULL), SIZED("10")) == 0);
    assert_string_equal(run_shell("stat -c %%a a.particle; ls -A").out,
                        "640\na.particle\nerr\nout\n");
    /* The new default takes the place of --set too. */
    act("key BackSpace");
    await(shows_square(RED, 0, 0, 10) &&
          bitmap_colour(screen(), CONTROL_LEFT - 7, FIRST_CONTROL_Y) == PANEL);
    close_preview();
}

static void saving_params_neither_restarts_nor_misses_a_later_value(void **state)
{
    (void)state;
    /* Only a signal can paint it, so a restart would take the paint away. */
    open_script(SOLID SQUARE("A", "",
                             "param side = 2 range 0 20\n on update { size = vec2(side, side) }\n"
                             "on signal paint() { colour.g = 1 }"),
                RULED);
    await(shows_square(RED, 0, 0, 2));
    click(CONTROL_X, FIRST_CONTROL_Y + CONTROL_HEIGHT + HEADING_HEIGHT);
    click(CONTROL_X, FIRST_CONTROL_Y);
    await(shows_square(RED | GREEN, 0, 0, 10));
    act("key ctrl+s");
    await(bitmap_colour(screen(), CONTROL_LEFT - 7, FIRST_CONTROL_Y) == PANEL);
    click(CONTROL_LEFT + CONTROL_WIDTH / 4, FIRST_CONTROL_Y);
    await(shows_square(RED | GREEN, 0, 0, 5));

    act("key space");
    scrub_to(0);
    await(!shows(RED | GREEN));
    act("key ctrl+s");
    await(strstr(scratch_read("a.particle", NULL), "param side = 5 range"));
    close_preview();
}

static void what_was_set_outlasts_a_visit_to_another_system(void **state)
{
    (void)state;
    open_script(SIZED("2") COLOURED("B", "0 0 1"), RULED);
    await(shows_square(RED, 0, 0, 2));
    click(CONTROL_X, FIRST_CONTROL_Y + SYSTEM_HEIGHT);
    await(shows_square(RED, 0, 0, 10));
    act("key Down");
    await(shows(BLUE));
    act("key Up");
    await(shows_square(RED, 0, 0, 10));
    close_preview();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESKTOP_TEST(keys_step_restart_and_play),
        DESKTOP_TEST(a_one_shot_effect_replays),
        DESKTOP_TEST(a_slider_sets_its_param_until_it_is_reset_or_the_default_changes),
        DESKTOP_TEST(a_param_is_recorded_while_playing_and_set_throughout_while_paused),
        DESKTOP_TEST(a_colour_param_gets_a_picker),
        DESKTOP_TEST(tick_boxes_signals_and_switches_reach_the_effect),
        DESKTOP_TEST(the_timeline_replays_what_was_done_exactly),
        DESKTOP_TEST(the_emitter_can_be_dragged),
        DESKTOP_TEST(a_pointer_param_follows_the_mouse),
        DESKTOP_TEST(a_restart_keeps_what_was_set_later_on_the_timeline),
        DESKTOP_TEST(what_was_set_later_outlasts_other_inputs_and_can_be_reset),
        DESKTOP_TEST(a_range_loops_exactly_and_keeps_what_is_tuned_meanwhile),
        DESKTOP_TEST(keys_set_the_range_and_its_ends_can_be_dragged),
        DESKTOP_TEST(a_key_saves_params_unless_the_file_is_read_only),
        DESKTOP_TEST(saving_params_neither_restarts_nor_misses_a_later_value),
        DESKTOP_TEST(what_was_set_outlasts_a_visit_to_another_system),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
