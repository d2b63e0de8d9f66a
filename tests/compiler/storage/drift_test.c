/* Particles that live for hours, or for days, keep time. */
#include "tests/support/host.h"

#define LASTING "emitter Point { duration -1\n emission_rate 1\n velocity 0\n time_to_live 1e9 }\n"
#define SPIN "rotation_speed_range_start 90\n rotation_speed_range_end 90\n"

static const float TICK = 1.0F / 144;

enum { HOUR = 3600, DAY = 24 * HOUR };

static float value_of(mote_effect *effect, const char *attribute)
{
    const struct floats read = host_read(effect, attribute);
    assert_true(read.count > 0);
    return read.values[0];
}

/* Gives birth to the particle, at the age of 0. */
static mote_effect *start(const char *body)
{
    mote_effect *effect = host_start(body);
    host_step(effect, 1, TICK);
    return effect;
}

static void age_and_timers_keep_time_whatever_the_steps(void **state)
{
    (void)state;
    mote_effect *effect = start(LASTING "attribute ticks = 0\n on every 0.01 { ticks += 1 }\n"
                                        "attribute due = 0\n on age 3000 { due = time }");
    for (int i = 0; i < 50 * HOUR; i++) {
        host_step(effect, 1, 0.003F);
        host_step(effect, 1, 0.017F);
    }
    assert_near(value_of(effect, "age"), HOUR, 0.01);
    assert_near(value_of(effect, "ticks"), 100 * HOUR, 2);
    assert_near(value_of(effect, "due"), 3000, 0.04);

    /* By then a step is less than half of what a float can add to the age. */
    host_step(effect, 1, 5 * DAY);
    const float age = value_of(effect, "age"), ticks = value_of(effect, "ticks");
    host_step(effect, 144 * 100, TICK);
    assert_near(age, HOUR + 5 * DAY, 0.5);
    assert_near(value_of(effect, "age") - age, 100, 0.05);
    assert_near(value_of(effect, "ticks") - ticks, 10000, 10);
}

static void a_life_of_an_hour_ends_on_time(void **state)
{
    (void)state;
    mote_effect *effect =
        start(LASTING "on spawn { lifetime = 3600 }\n"
                      "affector ColourFader2 { red1 -0.0001\n red2 -0.001\n state_change 100 }");
    host_step(effect, 144 * HOUR - 5, TICK);
    assert_near(value_of(effect, "life"), 1, 2e-5);
    assert_near(value_of(effect, "colour"), 1 - 0.35 - 0.1, 2e-4);
    host_step(effect, 10, TICK);
    assert_int_equal(mote_effect_count(effect), 0);
}

static void a_spin_keeps_time_however_it_is_stored(void **state)
{
    (void)state;
    static const char *const bodies[] = {
        LASTING "affector Rotator { " SPIN "}",
        LASTING "affector Rotator { name switched\n " SPIN "}",
        LASTING "writable rotation\n affector Rotator { " SPIN "}",
        LASTING "param rate = -45\n on update { rotation -= rate * dt; rotation += dt * 90 / 2 }",
        LASTING "on spawn { lifetime = 1 }\n on age 0.5 { lifetime = infinity }\n"
                "affector Rotator { " SPIN "}",
    };
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++) {
        mote_effect *effect = start(bodies[i]);
        host_step(effect, 144 * HOUR, TICK);
        assert_near(value_of(effect, "rotation"), 90 * HOUR, 3);
    }
}

static void an_old_particle_keeps_time_under_a_version_that_makes_none(void **state)
{
    (void)state;
    mote_effect *effect = start(LASTING "affector Rotator { " SPIN "}");
    host_step(effect, 1, HOUR);
    host_program("emitter Point { emission_rate 0 }\n affector Rotator { " SPIN "}");
    host_step(effect, 144 * 600, TICK);
    assert_near(value_of(effect, "age"), HOUR + 600, 0.01);
    assert_near(value_of(effect, "rotation"), 90 * (HOUR + 600), 1);
}

static void a_young_particle_ages_as_a_short_lived_one_does(void **state)
{
    (void)state;
    mote_effect *effect = start(LASTING);
    float age = 0;
    for (int i = 0; i < 144 * 60; i++)
        age += TICK;
    host_step(effect, 144 * 60, TICK);
    assert_true(value_of(effect, "age") == age);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(age_and_timers_keep_time_whatever_the_steps),
        HOST_TEST(a_life_of_an_hour_ends_on_time),
        HOST_TEST(a_spin_keeps_time_however_it_is_stored),
        HOST_TEST(an_old_particle_keeps_time_under_a_version_that_makes_none),
        HOST_TEST(a_young_particle_ages_as_a_short_lived_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
