/* mote render: the pictures and animations that it writes. */
#include "tests/support/pixels.h"

#include <gif_lib.h>

#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* A unit of the XY plane is 10 pixels, and the origin is at 100, 100. */
#define RULED " --eye 0,0,10 --fov 90 --size 200x200 "

#define STILL SOLID SQUARE("Still", "", "")
#define MOVER SOLID SQUARE("Mover", "position -6 0 0\n direction 1 0 0\n velocity 6", "")

static void render(const char *script, const char *options)
{
    scratch_write("a.particle", script);
    struct outcome outcome = run_mote("render a.particle %s", options);
    assert_exit(outcome, 0);
    assert_string_equal(outcome.err, "");
}

static struct bitmap render_png(const char *script, const char *options)
{
    render(script, scratch_format("-o a.png %s", options));
    return bitmap_load("a.png");
}

static void assert_square(struct patch patch, int centre_x, int centre_y, int side)
{
    const int x = patch.x + patch.width / 2, y = patch.y + patch.height / 2;
    assert_near(x, centre_x, 1);
    assert_near(y, centre_y, 1);
    assert_near(patch.width, side, 1);
    assert_near(patch.height, side, 1);
}

static void the_default_camera_is_45_degrees_on_black_and_looks_at_the_origin(void **state)
{
    (void)state;
    struct bitmap picture = render_png(STILL, "--time 1 --eye 0,0,10");
    assert_int_equal(picture.width, 640);
    assert_int_equal(picture.height, 480);
    struct patch square = find_colour(picture, RED);
    assert_square(square, 320, 240, 116); /* 480 / (10 tan 22.5) */
    assert_int_equal(square.area + find_colour(picture, BLACK).area, 640 * 480);
}

static void a_png_shows_the_moment_asked_for_the_right_way_up(void **state)
{
    (void)state;
    struct bitmap picture = render_png(
        MOVER,
        "--time 1.5 --eye 0,-4,10 --target 0,-4,0 --fov 90 --size 200x200 --background 0,0,1");
    assert_square(find_colour(picture, RED), 130, 60, 20);
    assert_int_equal(bitmap_colour(picture, 0, 0), BLUE);
    assert_int_equal(bitmap_pixel(picture, 0, 0)[3], 255);
}

static void the_viewer_is_the_eye_unless_it_is_given(void **state)
{
    (void)state;
    static const char script[] =
        SOLID SQUARE("A", "", "on spawn { if viewer.z > 0 { colour = vec3(0, 1, 0) } }");
    static const struct {
        const char *options;
        int colour;
    } cases[] = {{"--eye 0,0,10", GREEN}, {"", GREEN}, {"--viewer 0,0,-1", RED}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *options =
            scratch_format("--time 0.1 --no-gl --size 32x32 %s", cases[i].options);
        assert_int_equal(bitmap_colour(render_png(script, options), 16, 16), cases[i].colour);
    }
}

static void without_opengl_the_picture_is_the_same(void **state)
{
    (void)state;
    assert_square(find_colour(render_png(MOVER, "--time 1.5 --no-gl" RULED), RED), 130, 100, 20);

    struct outcome outcome = run_shell("SDL_VIDEO_EGL_DRIVER=absent.so SDL_VIDEODRIVER=dummy "
                                       "\"$MOTE\" render a.particle -o b.png --time 1.5" RULED);
    assert_exit(outcome, 0);
    assert_contains(outcome.err, "drawing without OpenGL");
    assert_square(find_colour(bitmap_load("b.png"), RED), 130, 100, 20);
}

static void supersampling_softens_edges(void **state)
{
    (void)state;
    struct bitmap picture =
        render_png(SOLID SQUARE("Edge", "position 0.05 0 0", ""), "--time 1 --supersample 2" RULED);
    assert_int_equal(picture.width, 200);
    assert_near(bitmap_pixel(picture, 90, 100)[0], 128, 1);
    assert_int_equal(bitmap_colour(picture, 91, 100), RED);
}

/* A box of 2,000 squares, of which `strays` are far away. */
static const char *cloud(double width, double height, double depth, int strays)
{
    return scratch_format(SOLID SQUARE("Cloud", "emission_rate 1000000",
                                       "quota 2000\n on spawn {\n size = vec2(%f, %f)\n"
                                       "position = vec3(random(1, 2) * %f, random(0, %f),"
                                       " random(0, %f))\n if id < %d { position *= 50 }\n}"),
                          width / 30, width / 30, width, height, depth, strays);
}

static void assert_well_framed(struct bitmap picture)
{
    struct patch seen = find_colour(picture, RED);
    assert_true(seen.width > picture.width * 8 / 10 || seen.height > picture.height * 8 / 10);
    assert_true(seen.x > 0 && seen.x + seen.width < picture.width);
    assert_true(seen.y > 0 && seen.y + seen.height < picture.height);
    assert_true(seen.area > picture.width * picture.height / 5);
}

static void effects_of_any_size_and_shape_are_framed_to_fit(void **state)
{
    (void)state;
    static const double boxes[][3] = {{0.01, 0.01, 0.01}, {1000, 1000, 1000}, {1, 1, 0}, {9, 0, 9}};
    for (size_t i = 0; i < sizeof boxes / sizeof *boxes; i++)
        assert_well_framed(
            render_png(cloud(boxes[i][0], boxes[i][1], boxes[i][2], 0), "--time 1 --size 200x150"));
}

static void a_few_strays_do_not_spoil_the_framing(void **state)
{
    (void)state;
    assert_well_framed(render_png(cloud(1, 1, 0, 4), "--time 1 --size 200x150"));
}

static void an_empty_picture_gets_a_warning(void **state)
{
    (void)state;
    scratch_write("a.particle", STILL);
    struct outcome outcome = run_mote("render a.particle -o a.png --time 0");
    assert_exit(outcome, 0);
    assert_contains(outcome.err, "no particles");
    assert_int_equal(find_colour(bitmap_load("a.png"), BLACK).area, 640 * 480);
}

static void numbered_frames_end_at_the_time_and_share_one_camera(void **state)
{
    (void)state;
    render(MOVER, "-o 100%s-%03d.png --time 2 --fps 2 --size 200x200");
    assert_string_equal(run_shell("ls *.png").out,
                        "100%s-000.png\n100%s-001.png\n100%s-002.png\n100%s-003.png\n");
    struct patch first = find_colour(bitmap_load("100%s-000.png"), RED);
    struct patch last = find_colour(bitmap_load("100%s-003.png"), RED);
    assert_in_range(first.x, 1, 20);
    assert_in_range(last.x + last.width, 180, 199);
    assert_near(first.width, last.width, 1);
}

static void a_sheet_holds_the_frames_row_by_row(void **state)
{
    (void)state;
    struct bitmap sheet = render_png(MOVER, "--from 0.5 --time 2 --sheet 3x2" RULED);
    assert_int_equal(sheet.width, 600);
    assert_int_equal(sheet.height, 400);
    for (int i = 0; i < 6; i++) {
        struct region cell = {i % 3 * 200, i / 3 * 200, 200, 200};
        assert_square(find_colour_in(sheet, cell, RED), 85 + 15 * i, 100, 20);
    }
}

static void a_loop_fades_its_end_into_what_came_before_its_start(void **state)
{
    (void)state;
    struct bitmap sheet = render_png(MOVER, "--from 0.5 --time 2 --loop 0.5 --sheet 3x1" RULED);
    assert_square(find_colour_in(sheet, (struct region){0, 0, 200, 200}, RED), 100, 100, 20);
    assert_near(bitmap_pixel(sheet, 400 + 160, 100)[0], 128, 1);
    assert_near(bitmap_pixel(sheet, 400 + 70, 100)[0], 128, 1);
}

static void a_transparent_background_keeps_both_smoke_and_light(void **state)
{
    (void)state;
    static const char *const scripts[] = {
        MATERIAL("Solid", "scene_blend alpha_blend") SQUARE("Smoke", "colour 1 0 0 0.5", ""),
        MATERIAL("Solid", "scene_blend add") SQUARE("Light", "colour 0.5 0 0", ""),
    };
    for (size_t i = 0; i < 4; i++) {
        struct bitmap picture = render_png(
            scripts[i % 2],
            scratch_format("--time 1 --background transparent" RULED "%s", i < 2 ? "" : "--no-gl"));
        assert_int_equal(bitmap_pixel(picture, 5, 5)[3], 0);
        assert_near(bitmap_pixel(picture, 97, 101)[0], 255, 3);
        assert_near(bitmap_pixel(picture, 97, 101)[3], 128, 2);
    }
}

struct animation {
    int frames, hundredths, shortest_delay, longest_delay, colours;
    bool loops_for_ever;
    struct bitmap last; /* as a viewer would show it */
};

static void paint_frame(struct bitmap canvas, const GifFileType *gif, const SavedImage *frame,
                        int transparent)
{
    const GifImageDesc *place = &frame->ImageDesc;
    for (int i = 0; i < place->Width * place->Height; i++) {
        const GifColorType colour = gif->SColorMap->Colors[frame->RasterBits[i]];
        const int at =
            (place->Top + i / place->Width) * canvas.width + place->Left + i % place->Width;
        if (frame->RasterBits[i] != transparent)
            memcpy(canvas.pixels + at * 4, (uint8_t[]){colour.Red, colour.Green, colour.Blue, 255},
                   4);
    }
}

static void wipe(struct bitmap canvas, const GifImageDesc *place)
{
    for (int y = place->Top; y < place->Top + place->Height; y++)
        memset(canvas.pixels + (y * canvas.width + place->Left) * 4, 0, (size_t)place->Width * 4);
}

static struct animation render_gif(const char *script, const char *options)
{
    render(script, scratch_format("-o a.gif" RULED "%s", options));
    GifFileType *gif = DGifOpenFileName("a.gif", NULL);
    assert_int_equal(DGifSlurp(gif), GIF_OK);
    struct animation result = {gif->ImageCount, .shortest_delay = 65535,
                               .colours = gif->SColorMap->ColorCount,
                               .last = bitmap_create(gif->SWidth, gif->SHeight)};
    wipe(result.last, &(GifImageDesc){.Width = gif->SWidth, .Height = gif->SHeight});
    const ExtensionBlock *blocks = gif->SavedImages[0].ExtensionBlocks;
    result.loops_for_ever = blocks[0].ByteCount == 11 &&
                            memcmp(blocks[0].Bytes, "NETSCAPE2.0", 11) == 0 &&
                            memcmp(blocks[1].Bytes, "\1\0\0", 3) == 0;
    for (int i = 0; i < gif->ImageCount; i++) {
        GraphicsControlBlock control;
        assert_int_equal(DGifSavedExtensionToGCB(gif, i, &control), GIF_OK);
        result.hundredths += control.DelayTime;
        if (control.DelayTime < result.shortest_delay)
            result.shortest_delay = control.DelayTime;
        if (control.DelayTime > result.longest_delay)
            result.longest_delay = control.DelayTime;
        paint_frame(result.last, gif, &gif->SavedImages[i], control.TransparentColor);
        if (control.DisposalMode == DISPOSE_BACKGROUND && i + 1 < gif->ImageCount)
            wipe(result.last, &gif->SavedImages[i].ImageDesc);
    }
    DGifCloseFile(gif, NULL);
    return result;
}

static void a_gif_loops_and_lasts_as_long_as_the_effect(void **state)
{
    (void)state;
    struct animation gif = render_gif(MOVER, "--time 2 --background 0.2,0.4,0.6");
    assert_true(gif.loops_for_ever);
    assert_int_equal(gif.frames, 60);
    assert_int_equal(gif.hundredths, 200);
    assert_int_equal(gif.shortest_delay, 3);
    assert_int_equal(gif.longest_delay, 4);
    assert_square(find_colour(gif.last, RED), 160, 100, 20);
    assert_int_equal(bitmap_colour(gif.last, 40, 100), 0x336699);
}

static void a_gif_takes_a_start_a_rate_and_a_number_of_colours(void **state)
{
    (void)state;
    struct animation gif =
        render_gif(SOLID SQUARE("Rainbow", "", "on update { colour = vec4(age, 1 - age, 1, 1) }"),
                   "--from 0.2 --time 1 --fps 25 --colours 8");
    assert_int_equal(gif.frames, 20);
    assert_int_equal(gif.shortest_delay, 4);
    assert_int_equal(gif.longest_delay, 4);
    assert_in_range(gif.colours, 8, 16); /* the encoder may want one of its own */
    assert_near(bitmap_pixel(gif.last, 100, 100)[0], 245, 30);
}

static void a_transparent_gif_leaves_no_trail(void **state)
{
    (void)state;
    struct animation gif = render_gif(MOVER, "--time 2 --fps 5 --background transparent");
    assert_square(find_colour(gif.last, RED), 160, 100, 20);
    assert_int_equal(bitmap_pixel(gif.last, 160, 100)[3], 255);
    assert_int_equal(bitmap_pixel(gif.last, 100, 100)[3], 0);
}

static void motion_is_even_at_a_rate_that_does_not_divide_the_step(void **state)
{
    (void)state;
    struct bitmap sheet =
        render_png(SOLID SQUARE("Fast", "position -8 0 0\n direction 1 0 0\n velocity 75", ""),
                   "--time 0.16 --sheet 4x1" RULED);
    int last = find_colour_in(sheet, (struct region){0, 0, 200, 200}, RED).x;
    for (int i = 1; i < 4; i++) {
        int x = find_colour_in(sheet, (struct region){i * 200, 0, 200, 200}, RED).x;
        assert_near(x - last, 30, 1);
        last = x;
    }
}

static void a_failed_write_leaves_the_old_file_and_no_other(void **state)
{
    (void)state;
    scratch_write("a.particle", cloud(1, 1, 1, 0));
    static const char *const names[] = {"out/a.png", "out/a.gif"};
    for (size_t i = 0; i < 2; i++) {
        scratch_write(names[i], "old");
        struct outcome outcome = run_shell(
            "ulimit -f 1; \"$MOTE\" render a.particle --no-gl --time 0.1 -o %s", names[i]);
        assert_exit(outcome, 1);
        assert_contains(outcome.err, "File too large");
        assert_string_equal(scratch_read(names[i], NULL), "old");
    }
    assert_string_equal(run_shell("ls -A out").out, "a.gif\na.png\n");
}

static void a_terminal_gets_a_progress_bar_and_an_interruption_leaves_nothing(void **state)
{
    (void)state;
    scratch_write("a.particle", STILL);
    /* SIGINT is ignored if a shell started the tests in the background. */
    signal(SIGINT, SIG_DFL);
    /* The render would take hours. Ctrl-C is typed as soon as the bar shows. */
    struct outcome outcome = run_shell(
        "mkdir out; (until grep -qs %% log; do sleep 0.1; done; "
        "printf '\\003') | TERM=xterm script -qfec "
        "'exec \"$MOTE\" render a.particle -o out/a.gif --from 1e9 --time 1000000001' log");
    assert_exit(outcome, 130);
    assert_contains(outcome.out, "framing    [");
    assert_string_equal(run_shell("ls -A out").out, "");
}

static void options_that_cannot_work_are_bad_usage(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"-o a.jpg", "must end in .png or .gif"},
        {"-o a.png --size 0x10", "--size"},
        {"-o a.png --size 9000x10", "--size"},
        {"-o a.png --fov 180", "--fov"},
        {"-o a.png --background 2,0,0", "--background"},
        {"-o a.png --eye 0,0,0", "--eye is at the point"},
        {"-o a.png --target 1,2,3", "--target needs --eye"},
        {"-o a.png --from 0.5", "need a GIF"},
        {"-o a.gif --from 2", "later than --time"},
        {"-o a.gif --loop 2", "longer than the animation"},
        {"-o a.gif --fps 60", "at most 50 frames"},
        {"-o a.gif --sheet 2x2", "makes one PNG"},
        {"-o a.png --sheet 200x1", "over 16384 pixels"},
        {"-o a.png --sheet 2x2 --from 1", "frames in a second"},
    };
    scratch_write("a.particle", STILL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct outcome outcome = run_mote("render a.particle --time 1 %s", cases[i][0]);
        assert_exit(outcome, 2);
        assert_contains(outcome.err, cases[i][1]);
    }
    assert_string_equal(run_shell("ls -A").out, "a.particle\n");
}

static void bad_input_is_explained(void **state)
{
    (void)state;
    scratch_write("a.particle", STILL);
    static const char *const cases[][2] = {
        {"absent.particle -o a.png", "absent.particle"},
        {"a.particle -o a.png --system Stil", "did you mean 'Still'"},
        {"a.particle -o absent/a.png", "absent/a.png"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct outcome outcome = run_mote("render --time 1 %s", cases[i][0]);
        assert_exit(outcome, 1);
        assert_contains(outcome.err, cases[i][1]);
    }
}

int main(void)
{
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_default_camera_is_45_degrees_on_black_and_looks_at_the_origin),
        SCRATCH_TEST(a_png_shows_the_moment_asked_for_the_right_way_up),
        SCRATCH_TEST(the_viewer_is_the_eye_unless_it_is_given),
        SCRATCH_TEST(without_opengl_the_picture_is_the_same),
        SCRATCH_TEST(supersampling_softens_edges),
        SCRATCH_TEST(effects_of_any_size_and_shape_are_framed_to_fit),
        SCRATCH_TEST(a_few_strays_do_not_spoil_the_framing),
        SCRATCH_TEST(an_empty_picture_gets_a_warning),
        SCRATCH_TEST(numbered_frames_end_at_the_time_and_share_one_camera),
        SCRATCH_TEST(a_sheet_holds_the_frames_row_by_row),
        SCRATCH_TEST(a_loop_fades_its_end_into_what_came_before_its_start),
        SCRATCH_TEST(a_transparent_background_keeps_both_smoke_and_light),
        SCRATCH_TEST(a_gif_loops_and_lasts_as_long_as_the_effect),
        SCRATCH_TEST(a_gif_takes_a_start_a_rate_and_a_number_of_colours),
        SCRATCH_TEST(a_transparent_gif_leaves_no_trail),
        SCRATCH_TEST(motion_is_even_at_a_rate_that_does_not_divide_the_step),
        SCRATCH_TEST(a_failed_write_leaves_the_old_file_and_no_other),
        SCRATCH_TEST(a_terminal_gets_a_progress_bar_and_an_interruption_leaves_nothing),
        SCRATCH_TEST(options_that_cannot_work_are_bad_usage),
        SCRATCH_TEST(bad_input_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
