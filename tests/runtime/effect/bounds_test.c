/* The bounds, when particles change without a step. */
#include "tests/support/host.h"

#include <math.h>

#define UNIT "particle_width 1\n particle_height 1\n"

/* The furthest that a square gets from its middle, in sides. */
#define REACH 0.70711F

#define assert_bounds(effect, ...) \
    check_floats(bounds_of(effect, (float[6]){0}), FLOATS(__VA_ARGS__), __FILE__, __LINE__)

static struct floats bounds_of(const mote_effect *effect, float values[6])
{
    mote_box box;
    assert_true(mote_effect_bounds(effect, &box));
    for (size_t i = 0; i < 3; i++) {
        values[i] = box.min[i];
        values[3 + i] = box.max[i];
    }
    return (struct floats){values, 6};
}

static bool is_seen_at(mote_effect *effect, float x)
{
    const mote_camera camera = mote_camera_look_at((float[]){x, 0, 10}, (float[]){x, 0, 0}, 45, 1);
    mote_draw_list *list = mote_draw_list_create(NULL);
    assert_ok(mote_draw_list_build(list, &effect, 1, &camera));
    const bool is_seen = mote_draw_list_batch(list, 0) != NULL;
    mote_draw_list_destroy(list);
    return is_seen;
}

static void particles_that_a_host_moves_into_view_are_drawn_without_a_step(void **state)
{
    (void)state;
    mote_effect *effect = host_start(UNIT "writable position\n iteration_interval 0.1\n" BURST(2));
    host_step(effect, 1, 0.1F);
    assert_false(is_seen_at(effect, 500));
    assert_ok(mote_effect_write(effect, "position", (float[]){500, 1, 0, 502, -1, 0}, 6));
    assert_bounds(effect, 500 - REACH, -1 - REACH, -REACH, 502 + REACH, 1 + REACH, REACH);
    host_step(effect, 1, 0.01F);
    assert_true(is_seen_at(effect, 500));
    assert_false(is_seen_at(effect, 0));

    assert_int_equal(mote_effect_write(effect, "position", (float[6]){NAN, INFINITY}, 6),
                     MOTE_ERROR_ARGUMENT);
    assert_bounds(effect, 500 - REACH, -1 - REACH, -REACH, 502 + REACH, 1 + REACH, REACH);
}

static void a_written_size_counts_whatever_its_sign(void **state)
{
    (void)state;
    mote_effect *effect = host_start(UNIT "writable size\n" BURST(2));
    host_step(effect, 1, 0.1F);
    assert_ok(mote_effect_write(effect, "size", (float[]){1, 1, 2, -10}, 4));
    assert_bounds(effect, -10 * REACH, -10 * REACH, -10 * REACH, 10 * REACH, 10 * REACH,
                  10 * REACH);
}

static void a_write_keeps_the_sizes_that_are_derived(void **state)
{
    (void)state;
    mote_effect *effect =
        host_start(UNIT "writable position\n on update { size = 10 * age }\n" BURST(1));
    host_step(effect, 2, 0.5F);
    assert_ok(mote_effect_write(effect, "position", (float[]){9, 0, 0}, 3));
    assert_bounds(effect, 9 - 5 * REACH, -5 * REACH, -5 * REACH, 9 + 5 * REACH, 5 * REACH,
                  5 * REACH);
}

static void a_write_to_a_child_in_local_space_counts(void **state)
{
    (void)state;
    mote_effect *effect = host_start("local_space true\n particle_system Child { " UNIT
                                     "local_space true\n writable position\n" BURST(1) "}");
    assert_ok(mote_effect_teleport(effect, &(mote_transform){.position = {100, 0, 0}}));
    host_step(effect, 1, 0.1F);
    assert_ok(mote_effect_write(effect, "Child/position", (float[]){50, 0, 0}, 3));
    assert_bounds(effect, 150 - REACH, -REACH, -REACH, 150 + REACH, REACH, REACH);
}

static void a_write_to_many_particles_counts_the_last(void **state)
{
    (void)state;
    enum { COUNT = 40001 };
    static float places[COUNT][3]; /* an initialiser this large takes clang-tidy minutes */
    places[COUNT - 1][1] = 7;
    mote_effect *effect = host_start(UNIT "quota 40001\n writable position\n" BURST(40001));
    host_step(effect, 1, 0.1F);
    assert_ok(mote_effect_write(effect, "position", places[0], (size_t)3 * COUNT));
    assert_bounds(effect, -REACH, -REACH, -REACH, REACH, 7 + REACH, REACH);
}

static void a_reload_of_a_paused_effect_counts(void **state)
{
    (void)state;
    mote_effect *effect = host_start(UNIT BURST(1));
    host_step(effect, 2, 0.5F);
    host_program(UNIT
                 "on update { size = 4 * age\n position = vec3(1000 * age, 0, 0) }\n" BURST(1));
    host_step(effect, 1, 0);
    assert_attribute(effect, "size", 2, 2);
    const float x = host_read(effect, "position").values[0];
    assert_bounds(effect, x - 2 * REACH, -2 * REACH, -2 * REACH, x + 2 * REACH, 2 * REACH,
                  2 * REACH);
}

static void a_reload_that_lowers_the_quota_counts_only_those_that_stay(void **state)
{
    (void)state;
#define ROW UNIT "on spawn { position.x = 10 * id }\n" BURST(3)
    mote_effect *effect = host_start(ROW);
    host_step(effect, 1, 0.1F);
    host_program("quota 1\n" ROW);
    host_step(effect, 1, 0);
    assert_bounds(effect, 20 - REACH, -REACH, -REACH, 20 + REACH, REACH, REACH);
}

/* The particles themselves wait for the step. */
static void what_sizes_are_made_from_changes_nothing_until_a_step(void **state)
{
    (void)state;
    mote_effect *effect = host_start(UNIT "param scale = 1\n attribute heat = 1\n writable heat\n"
                                          "on update { size = scale * heat }\n" BURST(1));
    host_step(effect, 2, 0.1F);
    assert_ok(mote_effect_set_float(effect, "scale", 50));
    assert_ok(mote_effect_write(effect, "heat", (float[]){2}, 1));
    assert_attribute(effect, "size", 1, 1);
    assert_bounds(effect, -REACH, -REACH, -REACH, REACH, REACH, REACH);
    assert_ok(mote_effect_restart(effect));
    assert_false(mote_effect_bounds(effect, &(mote_box){0}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(particles_that_a_host_moves_into_view_are_drawn_without_a_step),
        HOST_TEST(a_written_size_counts_whatever_its_sign),
        HOST_TEST(a_write_keeps_the_sizes_that_are_derived),
        HOST_TEST(a_write_to_a_child_in_local_space_counts),
        HOST_TEST(a_write_to_many_particles_counts_the_last),
        HOST_TEST(a_reload_of_a_paused_effect_counts),
        HOST_TEST(a_reload_that_lowers_the_quota_counts_only_those_that_stay),
        HOST_TEST(what_sizes_are_made_from_changes_nothing_until_a_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
