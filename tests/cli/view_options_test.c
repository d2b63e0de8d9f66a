/* mote render: flat views, overdraw, layers, and inputs part of the way along. */
#include "tests/support/pixels.h"

enum { ONCE = 0x1c2c80, TWICE = 0x1860d8, FOUR_TIMES = 0x18b8c8 };

/* A unit is 5 pixels, and the origin is at 50, 50. */
#define FLAT " --height 20"

static struct bitmap render(const char *options)
{
    assert_exit(run_mote("render a.particle -o a.png --size 100x100 --time 1 %s", options), 0);
    return bitmap_load("a.png");
}

static void expect_square(struct bitmap picture, int colour, int x, int y, int side)
{
    const struct patch patch = find_colour(picture, colour);
    assert_int_equal(patch.x, x);
    assert_int_equal(patch.y, y);
    assert_int_equal(patch.area, side * side);
}

static void a_flat_view_is_placed_or_fitted(void **state)
{
    (void)state;
    scratch_write("a.particle", SOLID SQUARE("A", "position 4 2 -30", ""));
    expect_square(render(FLAT), RED, 65, 35, 10);
    expect_square(render("--y-down --target 2,0,0 --no-gl" FLAT), RED, 55, 55, 10);
    const struct patch fitted = find_colour(render("--flat --no-gl"), RED);
    assert_in_range(fitted.width, 50, 99);
    assert_near(fitted.x + fitted.width / 2.0, 50, 1);
}

static void overdraw_counts_each_pass_whatever_it_draws(void **state)
{
    (void)state;
    scratch_write(
        "a.particle", SOLID
        "material Two { technique { pass { alpha_rejection greater 200 }\n pass { } } }\n" SQUARE(
            "A", "colour 0 0 0 0",
            "material Two\n quota 2\n" SQUARE(
                "B", "position 4 0 0",
                "on pixel { discard }\n on vertex { world_position.y += 4 }")));
    const struct bitmap picture = render("--overdraw --background 1,1,1 --hdr --floor 0" FLAT);
    expect_square(picture, FOUR_TIMES, 45, 45, 10);
    expect_square(picture, ONCE, 65, 25, 10);
    assert_int_equal(find_colour(picture, BLACK).area, 100 * 100 - 200);
    expect_square(render("--overdraw --no-gl" FLAT), FOUR_TIMES, 45, 45, 10);

    scratch_write("a.particle", SOLID SQUARE("A", "", "quota 2"));
    expect_square(render("--overdraw --gpu" FLAT), TWICE, 45, 45, 10);
}

/* Fx/Flash is played both by the system and by Relay, which the system plays too. */
static const char layered[] = SOLID SQUARE(
    "Fx/Flash", "colour 0 0 1\n position 0 4 0",
    "") "particle_system Relay { system on start { play \"Fx/Flash\" at vec3(-4, 0, 0) } "
        "}\n" SQUARE("A", "",
                     "system on start { play \"Fx/Flash\"; play Relay }\n" SQUARE(
                         "B", "colour 0 1 0\n position 4 0 0", ""));

static void layers_are_muted_and_soloed_by_name(void **state)
{
    (void)state;
    static const struct {
        const char *options;
        int red, green, blue;
    } cases[] = {{"--mute A", 0, 100, 200},
                 {"--mute B --mute Fx/Flash", 100, 0, 0},
                 {"--solo A/B --solo Fx/Flash --mute B", 0, 100, 200}};
    scratch_write("a.particle", layered);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const struct bitmap picture =
            render(scratch_format("--system A --no-gl %s" FLAT, cases[i].options));
        assert_int_equal(find_colour(picture, RED).area, cases[i].red);
        assert_int_equal(find_colour(picture, GREEN).area, cases[i].green);
        assert_int_equal(find_colour(picture, BLUE).area, cases[i].blue);
    }
}

static void changes_and_moves_come_at_their_times_even_after_fitting(void **state)
{
    (void)state;
    scratch_write(
        "a.particle",
        SOLID SQUARE("A", "",
                     "param speed = 0\n local_space true\n on update { position.x += speed * dt }\n"
                     "group paint\n {\n enabled false\n on update { colour.g = 1 }\n }"));
#define INPUTS \
    "--no-gl --change 0.75:speed=0 --change 0.25:speed=8 --change 2:paint=true --move 0.5:0,2,0"
    expect_square(render(INPUTS FLAT), RED, 65, 35, 10);
    const struct patch fitted = find_colour(render(INPUTS " --change 0.9:speed=400 --flat"), RED);
    assert_near(fitted.x + fitted.width / 2.0, 50, 1);
    expect_square(render("--no-gl --change 0.5:paint=true" FLAT), RED | GREEN, 45, 45, 10);
}

static void mistakes_are_explained(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"--mute Relai", "did you mean 'Relay'"},
                                           {"--change 1:wind=2", "no param 'wind'"},
                                           {"--change wind=2", "T:NAME=VALUE"},
                                           {"--move 1:2,3", "T:X,Y,Z"},
                                           {"--height 0", "above 0"},
                                           {"--flat --target 1,2,0", "--target needs --height"}};
    scratch_write("a.particle", layered);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const struct outcome outcome =
            run_mote("render a.particle --system A -o a.png --time 1 %s", cases[i][0]);
        assert_int_not_equal(outcome.status, 0);
        assert_contains(outcome.err, cases[i][1]);
        assert_false(scratch_exists("a.png"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_flat_view_is_placed_or_fitted),
        SCRATCH_TEST(overdraw_counts_each_pass_whatever_it_draws),
        SCRATCH_TEST(layers_are_muted_and_soloed_by_name),
        SCRATCH_TEST(changes_and_moves_come_at_their_times_even_after_fitting),
        SCRATCH_TEST(mistakes_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
