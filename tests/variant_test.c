/* A part that is switched off is left out of the kernels, which only the cost may show. */
#include "tests/host.h"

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

static double bytes_of(const mote_effect *effect)
{
    return mote_effect_statistic(effect, MOTE_STATISTIC_BYTES);
}

static void a_group_that_starts_off_changes_no_bit(void **state)
{
    (void)state;
    mote_effect *plain = start("Plain", FOUNTAIN);
    mote_effect *grouped = start("Grouped", FOUNTAIN "group storm { enabled false\n" STORM "}\n");
    host_step(plain, 90, DT);
    host_step(grouped, 90, DT);
    assert_true(host_are_twins(plain, grouped));
}

/* Groups that follow params are never left out, so they show what switches should do. */
static void switching_gives_what_the_whole_system_would(void **state)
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

static void a_groups_columns_go_with_the_last_particle_that_it_touched(void **state)
{
    (void)state;
    mote_effect *effect = start("Test", FOUNTAIN "group storm {\n on update { colour *= 0.9\n"
                                                 "size *= 0.9\n rotation += speed } }\n");
    host_step(effect, 200, DT);
    assert_ok(mote_effect_enable(effect, "storm", false));
    host_step(effect, 1, DT);
    const double whole = bytes_of(effect);
    host_step(effect, 40, DT);
    assert_true(bytes_of(effect) == whole);
    host_step(effect, 30, DT);
    assert_true(bytes_of(effect) < whole);
}

static void a_notification_outlasts_the_variant_that_sent_it(void **state)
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
        HOST_TEST(a_group_that_starts_off_changes_no_bit),
        HOST_TEST(switching_gives_what_the_whole_system_would),
        HOST_TEST(a_groups_columns_go_with_the_last_particle_that_it_touched),
        HOST_TEST(a_notification_outlasts_the_variant_that_sent_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
