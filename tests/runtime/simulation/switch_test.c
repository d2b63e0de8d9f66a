/* A part acts exactly while its switch is on, whoever flips it. */
#include "tests/support/host.h"

#include <string.h>

#define FOUNTAIN                                                                    \
    "quota 2000\n emitter Point { emission_rate 600\n angle 20\n direction 0 1 0\n" \
    "velocity 9\n time_to_live_min 0.5\n time_to_live_max 1\n"                      \
    "colour_range_start 0.5 0 0 }\n affector LinearForce { force_vector 0 -9 0 }\n" \
    "affector ColourFader { red -1 }\n on spawn { size = vec2(random(1, 2)) }\n"    \
    "on update { size = max(size + (lifetime - age > 0.3 ? 3 * dt : -9 * dt), 0) }\n"
#define STORM                                                 \
    "on update { velocity.x += 30 * dt\n colour.g *= 0.9 }\n" \
    "on age 50% { size.x *= 2 }\n when position.y > 1 { rotation = 45 }\n"
#define CALM "on update { velocity.z *= 0.9\n colour.b = life }\n"

static const float DT = 1.0F / 60;

static mote_effect *start(const char *name, const char *body)
{
    const char *script = scratch_format("particle_system %s\n{\n%s}\n", name, body);
    assert_ok(mote_library_load_text(host_library(), name, script, strlen(script)));
    return host_effect(mote_library_program(host_library(), name), NULL);
}

static void assert_alike(mote_effect *effect, mote_effect *model)
{
    static const char *const attributes[] = {"id",     "position", "velocity",
                                             "colour", "size",     "rotation"};
    for (size_t i = 0; i < sizeof attributes / sizeof *attributes; i++) {
        const struct floats expected = host_read(model, attributes[i]);
        assert_true(expected.count > 0);
        check_floats(host_read(effect, attributes[i]), expected, attributes[i], __LINE__);
    }
}

static void a_group_that_starts_off_changes_nothing(void **state)
{
    (void)state;
    mote_effect *plain = start("Plain", FOUNTAIN);
    mote_effect *grouped = start("Grouped", FOUNTAIN "group storm { enabled false\n" STORM "}\n");
    host_step(plain, 90, DT);
    host_step(grouped, 90, DT);
    assert_alike(grouped, plain);
}

static void switching_a_group_equals_enabling_it_by_a_param(void **state)
{
    (void)state;
    static const struct {
        bool storm, calm;
        unsigned steps;
    } periods[] = {{0, 1, 20}, {1, 1, 20}, {0, 1, 30}, {0, 0, 40}, {0, 0, 40}, {1, 0, 1},
                   {0, 0, 70}, {0, 1, 10}, {1, 1, 5},  {0, 1, 70}, {0, 0, 5},  {1, 0, 20}};
    mote_effect *switched = start("Switched", FOUNTAIN "group storm { enabled false\n" STORM
                                                       "}\n group calm {\n" CALM "}\n");
    mote_effect *model = start("Model", FOUNTAIN "param stormy = false\n param still = true\n"
                                                 "group storm { enabled = stormy\n" STORM "}\n"
                                                 "group calm { enabled = still\n" CALM "}\n");
    for (size_t i = 0; i < sizeof periods / sizeof *periods; i++) {
        assert_ok(mote_effect_enable(switched, "storm", periods[i].storm));
        assert_ok(mote_effect_enable(switched, "calm", periods[i].calm));
        assert_ok(mote_effect_set_float(model, "stormy", periods[i].storm));
        assert_ok(mote_effect_set_float(model, "still", periods[i].calm));
        host_step(switched, periods[i].steps, DT);
        host_step(model, periods[i].steps, DT);
        assert_alike(switched, model);
    }
}

#define FLASH                                                                  \
    BURST(1)                                                                   \
    "on spawn { emit Child 1 }\n on age 0.1 { enable spin }\n"                 \
    "on age 0.11 { disable spin }\n particle_system Child { autostart false\n" \
    "emitter Point { time_to_live 9 }\n"                                       \
    "group spin { enabled false\n on update { rotation += 1 } } }\n"

static void a_particle_switches_a_group_whatever_other_groups_there_are(void **state)
{
    (void)state;
    mote_effect *alone = start("Alone", FLASH);
    mote_effect *beside = start("Beside", FLASH "group idle { enabled false\n on update { } }\n");
    host_step(alone, 30, DT);
    host_step(beside, 30, DT);
    assert_true(host_read(alone, "Child/rotation").values[0] == 1);
    assert_true(host_read(beside, "Child/rotation").values[0] == 1);
}

static void a_notification_outlasts_a_switch_later_in_the_step(void **state)
{
    (void)state;
    mote_effect *effect =
        start("Test", "iteration_interval 0.01\n" BURST(
                          1) "on age 0.015 { notify early }\n"
                             "group late { enabled false\n on update { rotation += 1 } }\n"
                             "system on time 0.05 { enable late }\n");
    host_step(effect, 1, 0.1F);
    assert_string_equal(mote_effect_next_event(effect)->name, "early");
    assert_true(host_read(effect, "rotation").values[0] > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_group_that_starts_off_changes_nothing),
        HOST_TEST(switching_a_group_equals_enabling_it_by_a_param),
        HOST_TEST(a_particle_switches_a_group_whatever_other_groups_there_are),
        HOST_TEST(a_notification_outlasts_a_switch_later_in_the_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
