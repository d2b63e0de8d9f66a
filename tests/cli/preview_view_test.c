/* mote preview: the camera, the backdrop and the other ways to see an effect. */
#include "tests/cli/preview_window.h"

static void the_viewer_follows_the_eye(void **state)
{
    (void)state;
    open_script(SOLID SQUARE("A", "",
                             "on update { colour = viewer.z > 25 and viewer.x == 0 ? vec3(0, 1, 0) "
                             ": vec3(0, 0, 1) }"),
                RULED);
    await(shows(GREEN));
    drag(1, 100, 100, 140, 100);
    await(shows(BLUE));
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

#define STAGED(name, lines) SQUARE(name, "", "preview {\nfov 90\n" lines "\n}")

static void the_preview_block_is_followed_without_losing_the_users_camera(void **state)
{
    (void)state;
    open_script(SOLID STAGED("A", "eye 0 0 25.9") STAGED("B", "eye 0 0 12.95"), "");
    await(shows_square(RED, 0, 0, 2));
    drag(3, 100, 100, 200, 100);
    await(shows_square(RED, 10, 0, 2));

    scratch_write("a.particle", SOLID STAGED("A", "eye 0 0 25.9\nbackground 0 0 1"));
    await(shows(BLUE) && shows_square(RED, 10, 0, 2));
    scratch_write("a.particle", SOLID STAGED("A", "eye 0 0 6.475\nbackground 0 0 1")
                                    STAGED("B", "eye 0 0 12.95"));
    await(shows(BLUE) && shows_square(RED, 0, 0, 8));
    act("key Down");
    await(!shows(BLUE) && shows_square(RED, 0, 0, 4));
    close_preview();
}

static void keys_switch_hdr_and_the_floor(void **state)
{
    (void)state;
    open_script(SOLID SQUARE("A", "", "affector Glow { amount 5 }"), "--eye 0,1,25.9 --fov 90");
    await(shows_square(RED, 0, 0, 2));
    act("key l");
    await(shows(RED) && on_stage(RED).height <= 11);
    act("key d key c");
    await(bitmap_pixel(screen(), CENTRE_X, CENTRE_Y - 15)[0] > 50 &&
          bitmap_colour(screen(), 1, 1) == DARK && bitmap_colour(screen(), CONTROL_X, 1) == PANEL);
    act("key d key g");
    await(shows_square(RED, 0, 0, 2));
    close_preview();
    assert_contains(scratch_read("out", NULL), " --hdr --floor 0 ");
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
        open_script(SOLID STAGED("A", "eye 0 0 25.9\nscene wall.obj"), options[i]);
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

static void a_flat_view_has_no_perspective_and_pans_and_zooms_about_the_mouse(void **state)
{
    (void)state;
    open_script(SOLID SQUARE("A", "position 5 2.5 12.95", ""), RULED);
    await(shows_square(RED, 10, 5, 4));
    act("key 2");
    await(shows_square(RED, 5, 2.5, 2));
    act("key y");
    await(shows_square(RED, 5, -2.5, 2));
    act("key 2");
    await(shows_square(RED, 10, 5, 4));
    act("key 2");
    await(shows_square(RED, 5, -2.5, 2));
    drag(1, 100, 100, 150, 125);
    await(shows_square(RED, 10, -5, 2));
    act("mousemove %d %d click --repeat 5 --delay 1 4", CENTRE_X + 100, CENTRE_Y + 50);
    await(shows_square(RED, 10, -5, 4));
    act("key f");
    await(is_framed(RED));
    close_preview();
}

static void overdraw_is_shown_with_a_legend_by_both_renderers(void **state)
{
    (void)state;
    enum { FOUR_TIMES = 0x18b8c8, SIXTEEN_TIMES = 0xf0e030 };
    static const char *const options[] = {RULED, "--no-gl" RULED};
    for (size_t i = 0; i < 2; i++) {
        open_script(SOLID SQUARE("A", "", "quota 4"), options[i]);
        await(shows(RED));
        act("key v");
        await(bitmap_colour(screen(), CENTRE_X - 5, CENTRE_Y + 2) == FOUR_TIMES &&
              bitmap_colour(screen(), 1, 1) == BLACK && on_stage(SIXTEEN_TIMES).y > CENTRE_Y);
        act("key v");
        await(shows_square(RED, 0, 0, 2) && !shows(SIXTEEN_TIMES));
        close_preview();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESKTOP_TEST(the_viewer_follows_the_eye),
        DESKTOP_TEST(the_mouse_pans_zooms_and_orbits_and_f_frames_again),
        DESKTOP_TEST(keys_change_the_backdrop_and_show_help),
        DESKTOP_TEST(the_preview_block_is_followed_without_losing_the_users_camera),
        DESKTOP_TEST(keys_switch_hdr_and_the_floor),
        DESKTOP_TEST(a_scene_is_read_again_when_its_file_is_saved),
        DESKTOP_TEST(a_larger_scale_enlarges_the_controls_and_folds_the_side_panel),
        DESKTOP_TEST(a_flat_view_has_no_perspective_and_pans_and_zooms_about_the_mouse),
        DESKTOP_TEST(overdraw_is_shown_with_a_legend_by_both_renderers),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
