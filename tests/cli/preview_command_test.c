/* mote preview, driven through its window. */
#include "tests/support/desktop.h"

#include <stdlib.h>
#include <string.h>

/* Where things are in a window of this size, when it lists one system. */
enum { STAGE_WIDTH = 520, STAGE_HEIGHT = 552, CENTRE_X = 260, CENTRE_Y = 276 };
enum { CONTROL_LEFT = 534, CONTROL_WIDTH = 252, CONTROL_X = 660, FIRST_CONTROL_Y = 108 };
enum { FIRST_SYSTEM_Y = 44, SYSTEM_HEIGHT = 24, CONTROL_HEIGHT = 31, HEADING_HEIGHT = 32 };
enum { TIMELINE_LEFT = 270, TIMELINE_WIDTH = 328, TIMELINE_SECONDS = 10, BAR_Y = 576 };

enum { DARK = 0x0c0d10, LIGHT = 0xdcdfe4, CHEQUER = 0x8a8c92, PANEL = 0x1c1e24 };
enum { ERROR_RED = 0xff6e66, WARNING_YELLOW = 0xf0c25a, HINT_GREEN = 0x86d69a, TEXT = 0xe2e5ea };
enum { NOTE_CYAN = 0x62d0e0 };

static const struct region stage = {0, 0, STAGE_WIDTH, STAGE_HEIGHT};

/* A unit of the XY plane is 10 pixels. */
#define RULED " --eye 0,0,27.6 --fov 90"

#define COLOURED(name, colour) SQUARE(name, "colour " colour, "")
#define MOVING(speed) "position -20 0 0\n direction 1 0 0\n velocity " speed

static struct patch on_stage(int colour)
{
    return find_colour_in(screen(), stage, colour);
}

static bool shows(int colour)
{
    return on_stage(colour).area > 0;
}

/* The place and the side are in the world's units. */
static bool shows_square(int colour, double x, double y, double side)
{
    const struct patch patch = on_stage(colour);
    return abs(patch.x + patch.width / 2 - (int)(CENTRE_X + 10 * x)) <= 2 &&
           abs(patch.y + patch.height / 2 - (int)(CENTRE_Y - 10 * y)) <= 2 &&
           abs(patch.width - (int)(10 * side)) <= 2;
}

static bool is_framed(int colour)
{
    const struct patch patch = on_stage(colour);
    return patch.width > STAGE_WIDTH / 2 && patch.x > 0 && patch.x + patch.width < STAGE_WIDTH;
}

static void open_script(const char *script, const char *options)
{
    scratch_write("a.particle", script);
    open_preview(scratch_format("a.particle %s", options));
}

static void click(int x, int y)
{
    act("mousemove %d %d click 1", x, y);
}

static void drag(int button, int x, int y, int to_x, int to_y)
{
    act("mousemove %d %d mousedown %d mousemove %d %d mouseup %d", x, y, button, to_x, to_y,
        button);
}

static void scrub_to(double seconds)
{
    click(TIMELINE_LEFT + (int)(TIMELINE_WIDTH * seconds / TIMELINE_SECONDS), BAR_Y);
}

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

static void the_viewer_follows_the_eye(void **state)
{
    (void)state;
    open_script(SOLID SQUARE("A", "",
                             "on update { colour = viewer.z > 27 and viewer.x == 0 ? vec3(0, 1, 0) "
                             ": vec3(0, 0, 1) }"),
                RULED);
    await(shows(GREEN));
    drag(1, 100, 100, 140, 100);
    await(shows(BLUE));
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

static void a_one_shot_effect_replays(void **state)
{
    (void)state;
    open_script(SOLID SQUARE("A", "duration 0.05\n time_to_live 0.4", ""), RULED);
    await(shows(RED));
    await(!shows(RED));
    await(shows(RED));
    close_preview();
}

#define SIZED(side)       \
    SOLID SQUARE("A", "", \
                 "param side = " side " range 0 20\n on update { size = vec2(side, side) }")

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

static void the_mouse_pans_zooms_and_orbits_and_f_frames_again(void **state)
{
    (void)state;
    open_script(SOLID SQUARE("A", "position 10 0 0", ""), RULED);
    await(shows_square(RED, 10, 0, 2));
    drag(1, 3, 100, 3 + 514, 100); /* half a turn */
    await(shows_square(RED, -10, 0, 2));
    drag(3, 100, 100, 200, 100);
    await(shows_square(RED, 0, 0, 2));
    act("click --repeat 5 --delay 1 4");
    await(shows_square(RED, 0, 0, 4));
    act("key f");
    await(is_framed(RED));
    close_preview();
}

static void keys_change_the_backdrop_and_show_help(void **state)
{
    (void)state;
    const int whole = STAGE_WIDTH * STAGE_HEIGHT;
    open_script(SOLID COLOURED("A", "1 0 0"), "--paused --eye 0,10,20");
    await(on_stage(DARK).area > whole / 2 && on_stage(DARK).area < whole * 98 / 100);
    act("key g");
    await(on_stage(DARK).area == whole);
    act("key b");
    await(on_stage(LIGHT).area == whole);
    act("key b");
    await(abs(on_stage(CHEQUER).area - whole / 2) < 500);
    act("key b key h");
    await(on_stage(PANEL).area > whole / 4 && on_stage(TEXT).area > 200);
    act("key Escape key Tab");
    await(find_colour(screen(), DARK).area >= SCREEN_WIDTH * STAGE_HEIGHT);
    close_preview();
}

static void a_screenshot_matches_the_stage_and_a_render_of_the_copied_view(void **state)
{
    (void)state;
    scratch_write("Fx_A-1.png", "an older one");
    open_script(SOLID SQUARE("Fx/A", MOVING("6"), "particle_width 9"), "--paused");
    scrub_to(3);
    await(shows(RED));
    const struct patch shown = find_colour_in(keep_screen(), stage, RED);
    act("key c key s");
    await(scratch_exists("Fx_A-2.png"));
    close_preview();

    assert_string_equal(scratch_read("Fx_A-1.png", NULL), "an older one");
    const struct patch saved = find_colour(bitmap_load("Fx_A-2.png"), RED);
    assert_memory_equal(&saved, &shown, sizeof shown);
    assert_exit(
        run_mote("render a.particle -o a.png --size %dx%d $(cat out)", STAGE_WIDTH, STAGE_HEIGHT),
        0);
    const struct patch rendered = find_colour(bitmap_load("a.png"), RED);
    assert_near(rendered.x, shown.x, 1);
    assert_near(rendered.y, shown.y, 1);
    assert_near(rendered.width, shown.width, 1);
}

#define STAGED(name, lines) SQUARE(name, "", "preview {\nfov 90\n" lines "\n}")

static void the_preview_block_is_followed_without_losing_the_users_camera(void **state)
{
    (void)state;
    open_script(SOLID STAGED("A", "eye 0 0 27.6") STAGED("B", "eye 0 0 13.8"), "");
    await(shows_square(RED, 0, 0, 2));
    drag(3, 100, 100, 200, 100);
    await(shows_square(RED, 10, 0, 2));

    scratch_write("a.particle", SOLID STAGED("A", "eye 0 0 27.6\nbackground 0 0 1"));
    await(shows(BLUE) && shows_square(RED, 10, 0, 2));
    scratch_write("a.particle",
                  SOLID STAGED("A", "eye 0 0 6.9\nbackground 0 0 1") STAGED("B", "eye 0 0 13.8"));
    await(shows(BLUE) && shows_square(RED, 0, 0, 8));
    act("key Down");
    await(!shows(BLUE) && shows_square(RED, 0, 0, 4));
    close_preview();
}

static void keys_switch_hdr_and_the_floor(void **state)
{
    (void)state;
    open_script(SOLID SQUARE("A", "", "affector Glow { amount 5 }"), "--eye 0,1,27.6 --fov 90");
    await(shows_square(RED, 0, 0, 2));
    act("key l");
    await(shows(RED) && on_stage(RED).height <= 11);
    act("key d key c");
    await(bitmap_pixel(screen(), CENTRE_X, CENTRE_Y - 15)[0] > 50 &&
          bitmap_colour(screen(), 1, 1) == DARK && bitmap_colour(screen(), CONTROL_X, 1) == PANEL);
    act("key d key g");
    await(shows_square(RED, 0, 0, 2));
    close_preview();
    assert_contains(scratch_read("out", NULL), " --hdr --floor 0\n");
}

/* A wall that hides all to the right of x. */
static void write_wall(const char *x)
{
    scratch_write("wall.obj",
                  scratch_format("v %s -9 0.1\nv 9 0 0.1\nv %s 9 0.1\nf 1 2 3\n", x, x));
}

static void a_scene_is_read_again_when_its_file_is_saved(void **state)
{
    (void)state;
    static const char *const options[] = {"", "--scene wall.obj"};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        write_wall("0");
        open_script(SOLID STAGED("A", "eye 0 0 27.6\nscene wall.obj"), options[i]);
        await(shows_square(RED, -0.5, 0, 1));
        write_wall("2.5");
        await(shows_square(RED, 0, 0, 2));
        close_preview();
    }
}

static void a_larger_scale_enlarges_the_controls_and_folds_the_side_panel(void **state)
{
    (void)state;
    open_script(SOLID COLOURED("A", "1 0 0"), "--scale 2");
    await(bitmap_colour(screen(), 1, SCREEN_HEIGHT - 150) == PANEL &&
          bitmap_colour(screen(), SCREEN_WIDTH - 1, 1) == DARK && shows(RED));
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
        DESKTOP_TEST(the_viewer_follows_the_eye),
        DESKTOP_TEST(a_new_warning_opens_and_can_be_folded_away),
        DESKTOP_TEST(a_new_note_opens_and_gives_way_to_a_warning),
        DESKTOP_TEST(a_script_that_starts_broken_plays_once_it_is_mended),
        DESKTOP_TEST(systems_are_chosen_from_a_folder_and_may_come_and_go),
        DESKTOP_TEST(a_link_that_is_pointed_elsewhere_is_followed),
        DESKTOP_TEST(another_systems_error_does_not_cover_the_one_chosen),
        DESKTOP_TEST(keys_step_restart_and_play),
        DESKTOP_TEST(a_save_while_paused_shows_the_same_moment_anew),
        DESKTOP_TEST(a_one_shot_effect_replays),
        DESKTOP_TEST(a_slider_sets_its_param_until_it_is_reset_or_the_default_changes),
        DESKTOP_TEST(a_param_is_recorded_while_playing_and_set_throughout_while_paused),
        DESKTOP_TEST(a_colour_param_gets_a_picker),
        DESKTOP_TEST(tick_boxes_signals_and_switches_reach_the_effect),
        DESKTOP_TEST(the_timeline_replays_what_was_done_exactly),
        DESKTOP_TEST(the_emitter_can_be_dragged),
        DESKTOP_TEST(a_pointer_param_follows_the_mouse),
        DESKTOP_TEST(the_mouse_pans_zooms_and_orbits_and_f_frames_again),
        DESKTOP_TEST(keys_change_the_backdrop_and_show_help),
        DESKTOP_TEST(a_screenshot_matches_the_stage_and_a_render_of_the_copied_view),
        DESKTOP_TEST(the_preview_block_is_followed_without_losing_the_users_camera),
        DESKTOP_TEST(keys_switch_hdr_and_the_floor),
        DESKTOP_TEST(a_scene_is_read_again_when_its_file_is_saved),
        DESKTOP_TEST(a_larger_scale_enlarges_the_controls_and_folds_the_side_panel),
        DESKTOP_TEST(the_window_works_without_opengl_or_a_font),
        DESKTOP_TEST(bad_input_or_no_display_is_explained),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
