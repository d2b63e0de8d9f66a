/* Saves in each version of the format must restore, whole, in every later release.
 *
 * The host of version 1 played a Fixture at (10, 0, 0), and a Flare that it stopped and kept. It
 * set each of the Fixture's params, switched off `brake` and doubled the speed. It signalled
 * award(1) before the last of four steps of 0.25 s, and award(2) after it.
 */
#include "tests/support/host.h"

static const char *fixture(const char *name, size_t *size)
{
    return scratch_read(project_path(scratch_format("tests/runtime/save/version_1/%s", name)),
                        size);
}

static mote_program *program_named(const char *name)
{
    return mote_library_program(host_library(), name);
}

static void assert_as_saved(mote_effect *effect)
{
    assert_near(mote_effect_statistic(effect, MOTE_STATISTIC_TIME), 2, 0);
    assert_attribute(effect, "position", 10, 2, 0, 10, 0, 0);
    assert_attribute(effect, "mark", 0, 7, 1, 7);
    assert_attribute(effect, "age", 1, 0);
    assert_attribute(effect, "Trail/position", 10, 2, 0);
    assert_attribute(effect, "Marks/position", 5, 6, 7);
    assert_attribute(effect, "Flare/position", 13, 0, 0);
    assert_near(host_get(effect, "score"), 111, 0);
}

/* These take the timers, the follower, the waiting order and signal, and all that the host set. */
static void assert_a_second_later(mote_effect *effect)
{
    assert_attribute(effect, "position", 10, 4, 0, 10, 2, 0, 10, 0, 0);
    assert_attribute(effect, "mark", 0, 7, 1, 7, 2, 7);
    assert_attribute(effect, "colour", 1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1);
    assert_attribute(effect, "Trail/position", 10, 2, 0, 10, 4, 0);
    assert_attribute(effect, "Marks/position", 5, 6, 7, 5, 6, 7);
    assert_attribute(effect, "Flare/position", 16, 0, 0);
    assert_near(host_get(effect, "score"), 223, 0);
}

static void an_effect_of_version_1_restores(void **state)
{
    (void)state;
    size_t size;
    host_load(fixture("fixture.particle", NULL));
    const char *bytes = fixture("effect.save", &size);
    mote_effect *effect = host_effect(program_named("Fixture"), NULL);
    assert_ok(mote_effect_restore(effect, bytes, size));
    assert_as_saved(effect);
    host_step(effect, 2, 0.25F);
    assert_a_second_later(effect);
}

static void a_world_of_version_1_restores(void **state)
{
    (void)state;
    size_t size, count;
    host_load(fixture("fixture.particle", NULL));
    const char *bytes = fixture("world.save", &size);
    mote_program *programs[] = {program_named("Fixture"), program_named("Flare")};
    mote_world *world = mote_world_create(NULL);
    assert_ok(mote_world_restore(world, bytes, size, programs, 2));
    assert_as_saved(mote_world_get(world, 2));
    mote_handle handle;
    const mote_event *event = mote_world_next_event(world, &handle);
    assert_string_equal(event->name, "awarded");
    assert_floats(event->arguments, event->count, 111);
    assert_int_equal(handle, 2);
    assert_null(mote_world_next_event(world, NULL));

    assert_ok(mote_world_step(world, 0.25F));
    assert_ok(mote_world_step(world, 0.25F));
    assert_a_second_later(mote_world_get(world, 2));
    assert_true(mote_effect_finished(mote_world_effects(world, &count)[1]));
    assert_int_equal(count, 2);
    assert_int_equal(mote_world_play(world, programs[1], NULL), 4);
    mote_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(an_effect_of_version_1_restores),
        HOST_TEST(a_world_of_version_1_restores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
