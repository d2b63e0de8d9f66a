/* mote preview: the list of layers, and the command that it copies. */
#include "tests/cli/preview_window.h"

/* With the layer panel open, the stage is what is left beside it. */
enum {
    PANEL_WIDTH = 380,
    FIRST_LAYER_Y = 69,
    LAYER_HEIGHT = 24,
    NAME_X = 70,
    MUTE_X = 335,
    SOLO_X = 355
};

static bool is_drawn(int colour)
{
    const struct region beside = {PANEL_WIDTH, 0, SCREEN_WIDTH - PANEL_WIDTH, STAGE_HEIGHT};
    return find_colour_in(screen(), beside, colour).area > 100;
}

static bool are_drawn(bool red, bool green, bool blue)
{
    return is_drawn(RED) == red && is_drawn(GREEN) == green && is_drawn(BLUE) == blue;
}

static void click_layer(int x, int row)
{
    click(x, FIRST_LAYER_Y + row * LAYER_HEIGHT);
}

static bool tells_of_drops(int row)
{
    const struct region cell = {260, FIRST_LAYER_Y + row * LAYER_HEIGHT - 10, 60, 20};
    for (int y = cell.y; y < cell.y + cell.height; y++)
        for (int x = cell.x; x < cell.x + cell.width; x++)
            if (bitmap_pixel(screen(), x, y)[0] > bitmap_pixel(screen(), x, y)[2] + 60)
                return true;
    return false;
}

/* The rows are A, B, Played and C. Only B wants more births than it has room for. */
#define LAYERED(in_a)                                                                             \
    SOLID SQUARE("A", "duration -1\n emission_rate 1",                                            \
                 in_a "\n on spawn { play Played }\n" SQUARE(                                     \
                     "B", "colour 0 1 0\n position 5 0 0",                                        \
                     "")) "particle_system Played\n{\n" SQUARE("C",                               \
                                                               "duration -1\n emission_rate 1\n " \
                                                               "colour 0 0 1\n position -5 0 0",  \
                                                               "") "}\n"

static void layers_are_muted_and_soloed_through_reloads_restarts_and_seeks(void **state)
{
    (void)state;
    open_script(LAYERED(""), "--system A" RULED);
    act("key m");
    await(are_drawn(true, true, true) && tells_of_drops(1));
    assert_false(tells_of_drops(0) || tells_of_drops(3));
    click_layer(MUTE_X, 0);
    await(are_drawn(false, true, true));
    click_layer(MUTE_X, 2);
    await(are_drawn(false, true, false));

    scratch_write("a.particle", LAYERED(SQUARE("New", "colour 1 1 1\n position 0 5 0", "")));
    await(is_drawn(WHITE) && are_drawn(false, true, false));
    act("key space key r");
    await(!is_drawn(GREEN));
    scrub_to(3);
    await(are_drawn(false, true, false));
    click_layer(SOLO_X, 4);
    await(are_drawn(false, false, true));
    act("key u");
    await(are_drawn(true, true, true));
    click_layer(NAME_X, 0);
    click_layer(MUTE_X, 0);
    await(are_drawn(false, false, false));
    close_preview();
}

static void a_long_list_scrolls(void **state)
{
    (void)state;
    const char *children = "";
    for (int i = 0; i < 24; i++)
        children = scratch_format("%sparticle_system Empty%d { }\n", children, i);
    open_script(scratch_format(SOLID SQUARE("A", "", "%s" COLOURED("Last", "0 1 0")), children),
                "--no-gl --mute A" RULED);
    act("key m");
    await(are_drawn(false, true, false));
    act("mousemove %d 200 click --repeat 9 --delay 1 5", NAME_X);
    click(MUTE_X, STAGE_HEIGHT - 47);
    await(are_drawn(false, false, false));
    close_preview();
}

static void on_the_gpu_layers_tell_of_drops_and_are_muted(void **state)
{
    (void)state;
    open_script(SOLID COLOURED("A", "1 0 0"), "--gpu" RULED);
    act("key m");
    await(is_drawn(RED) && tells_of_drops(0));
    click_layer(MUTE_X, 0);
    await(!is_drawn(RED));
    assert_lacks(scratch_read("err", NULL), "CPU");
    close_preview();
}

/* ---- The copied command ---------------------------------------------------------------------- */

/* Presses C and S, and runs the command in another folder. Both pictures must be the same, but
 * that the last pass of HDR may round otherwise in a window than in a hidden picture. */
static void expect_copy_to_match(const char *name)
{
    const char *screenshot = scratch_format("%s-2.png", name);
    scratch_write(scratch_format("%s-1.png", name), "an older one");
    act("key c key s");
    await(scratch_exists(screenshot));
    close_preview();
    assert_string_equal(scratch_read(scratch_format("%s-1.png", name), NULL), "an older one");
    assert_exit(run_shell("mote() { \"$MOTE\" \"$@\"; }; mkdir away && cd away && . ../out"), 0);
    const struct bitmap shown = bitmap_load(screenshot),
                        rendered = bitmap_load(scratch_format("away/%s", screenshot));
    assert_int_equal(rendered.width, shown.width);
    assert_int_equal(rendered.height, shown.height);
    for (int i = 0; i < 4 * shown.width * shown.height; i++)
        assert_in_range(abs(shown.pixels[i] - rendered.pixels[i]), 0, 1);
    assert_true(find_colour(shown, bitmap_colour(shown, 0, 0)).area <
                shown.width * shown.height - 200);
}

/* Each input leaves a lasting mark on where the particles are, and so do the seed and the step. */
#define STEERED(name)                                                                             \
    "import * from solid.particle\n" SQUARE(                                                      \
        name, "emission_rate 9\n angle 40\n velocity 1",                                          \
        "quota 99\n param push = 0 range 0 2\n param grow = 1\n"                                  \
        "on signal hop(float by) { position.y += 3 + by }\n"                                      \
        "group paint\n {\n enabled false\n on update { colour.g += dt / 9 }\n }\n"                \
        "on update { position.x += push * dt + viewer.x * dt / 99; size = vec2(grow) }\n" SQUARE( \
            "\"it's\"", "colour 0 0 1", ""))

static void the_copied_command_renders_all_that_was_done(void **state)
{
    (void)state;
    enum {
        PUSH_Y = FIRST_CONTROL_Y + SYSTEM_HEIGHT,
        HOP_Y = PUSH_Y + 3 * CONTROL_HEIGHT + HEADING_HEIGHT
    };
    scratch_write("my lib/solid.particle", SOLID);
    scratch_write("-$(a) `b` \\ 'c'\t\xe9.particle",
                  STEERED("\"Fx/$A; é\"") COLOURED("Other", "1 1 1"));
    open_preview("--path 'my lib' --system 'Fx/$A; é' --paused --seed 7 --dt 0.0213 --set grow=1.5 "
                 "--set emitter0.angle=70 "
                 "--signal 0.5:hop=1 --mute \"it's\" --exposure 2 --hdr" RULED " -- -*.particle");
    scrub_to(2);
    keep_screen();
    act("key space");
    click(CONTROL_X, PUSH_Y);
    act("key space");
    scrub_to(6);
    click(CONTROL_X, HOP_Y);
    click(CONTROL_X, HOP_Y + 2 * CONTROL_HEIGHT + HEADING_HEIGHT - 3);
    drag(1, CENTRE_X, CENTRE_Y, CENTRE_X - 70, CENTRE_Y + 90);
    scrub_to(8);
    drag(1, 100, 100, 160, 130);
    act("key b key l");
    expect_copy_to_match("Fx__A____");
    const char *command = scratch_read("out", NULL);
    static const char *const expected[] = {":push=1 ", ":hop=0 ", ":paint=1 ", "--move", "--floor"};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++)
        assert_contains(command, expected[i]);
}

static void the_copied_command_keeps_a_flat_view_of_overdraw_without_opengl(void **state)
{
    (void)state;
    scratch_write("fx/a.particle", SOLID SQUARE("A", "emission_rate 9\n angle 40\n velocity 1",
                                                "quota 99\n" SQUARE("B", "", "")));
    open_preview("fx --no-gl --paused --instances 2 --solo A");
    scrub_to(3);
    act("key y key v");
    drag(1, 100, 100, 130, 120);
    expect_copy_to_match("A");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESKTOP_TEST(layers_are_muted_and_soloed_through_reloads_restarts_and_seeks),
        DESKTOP_TEST(a_long_list_scrolls),
        DESKTOP_TEST(on_the_gpu_layers_tell_of_drops_and_are_muted),
        DESKTOP_TEST(the_copied_command_renders_all_that_was_done),
        DESKTOP_TEST(the_copied_command_keeps_a_flat_view_of_overdraw_without_opengl),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
