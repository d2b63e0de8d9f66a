/* The Ogre example. It needs Ogre, so `make check-ogre` runs this, and `make check` does not. */
#include "tests/compatibility/installed.h"

/* The graphics drivers leak. */
#define DEMO INSTALLED "ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 exec ./courtyard"

enum { YELLOW = 0xffff00 };

static int build(void **state)
{
    const int failed = install(state);
    scratch_enter(state);
    assert_exit(run_shell(INSTALLED "cp -r \"$EXAMPLES/hosts/ogre\" \"$MOTE_ROOT\" && "
                                    "make -B -C \"$MOTE_ROOT/ogre\" CXXFLAGS=\"" FLAGS "\""),
                0);
    scratch_leave(state);
    return failed;
}

static void copy_demo(void)
{
    assert_exit(run_shell("cp -r \"$MOTE_ROOT\"/ogre/* ."), 0);
}

static struct bitmap take_picture(void)
{
    const struct outcome outcome = run_shell(DEMO " a.png");
    assert_exit(outcome, 0);
    assert_lacks(outcome.err, "courtyard");
    return bitmap_load("a.png");
}

/* The fire becomes a wall across the courtyard, behind the left pillar and before the colonnade.
 * The smaller square before it is drawn last, as it is added light. */
static void write_wall(const char *colour)
{
    scratch_write("media/wall.material",
                  SOLID MATERIAL("Added", "scene_blend add\n depth_write off"));
    scratch_write(
        "courtyard.particle",
        scratch_format(
            "particle_system Fire { material Solid\n particle_width 40\n particle_height 40\n"
            "emitter Point { burst 1\n velocity 0\n time_to_live 1e6\n position 0 0 -1 }\n"
            "on spawn, update { colour = %s }\n"
            "particle_system Spot { material Added\n particle_width 2\n particle_height 2\n"
            "emitter Point { burst 1\n velocity 0\n time_to_live 1e6\n position 0 3 0\n colour 0 1 "
            "0 } } }\n"
            "particle_system Comet { }\n",
            colour));
}

static void the_demo_shows_its_fire_and_reports_nothing(void **state)
{
    (void)state;
    copy_demo();
    const struct bitmap picture = take_picture();
    const uint8_t *flame = bitmap_pixel(picture, 400, 320), *sky = bitmap_pixel(picture, 20, 20);
    assert_true(flame[0] > 240 && flame[2] < 160 && sky[0] < 20);
}

static void ogres_materials_draw_the_batches_behind_ogres_geometry(void **state)
{
    (void)state;
    copy_demo();
    write_wall("vec3(1, 0, 0)");
    const struct bitmap picture = take_picture();
    assert_int_equal(bitmap_colour(picture, 100, 340), RED);
    assert_int_not_equal(bitmap_colour(picture, 165, 340), RED);
    /* Two units, at a distance of 11.9 and with 45 degrees in 600 pixels. */
    const struct patch spot = find_colour(picture, YELLOW);
    assert_near(spot.width, 122, 2);
    assert_near(spot.x + spot.width * 0.5, 400, 2);
}

static void the_demo_follows_saves(void **state)
{
    (void)state;
    copy_demo();
    write_wall("vec3(1, 0, 0)");
    start_program(DEMO);
    await(find_colour(screen(), RED).area > 1000);
    write_wall("vec3(0, 0, 1)");
    await(find_colour(screen(), BLUE).area > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_demo_shows_its_fire_and_reports_nothing),
        SCRATCH_TEST(ogres_materials_draw_the_batches_behind_ogres_geometry),
        DESKTOP_TEST(the_demo_follows_saves),
    };
    return cmocka_run_group_tests(tests, build, uninstall);
}
