/* A script that asks for too much at run time is held to a limit, and what is dropped is counted.
 */
#include "tests/support/host.h"

#include <float.h>
#include <string.h>

#define SYSTEM "particle_system S\n{\nemitter Point {\nname jet\nemission_rate 600\n}\n"

static mote_effect *start(const char *members, size_t memory_budget)
{
    const char *text = scratch_format(SYSTEM "%s\n}", members);
    mote_library *library = mote_library_create(NULL);
    assert_ok(mote_library_load_text(library, "s.particle", text, strlen(text)));
    mote_effect *effect = mote_effect_create(mote_library_program(library, "S"),
                                             &(mote_effect_desc){.memory_budget = memory_budget});
    mote_library_destroy(library);
    assert_non_null(effect);
    return effect;
}

static void what_feeds_on_itself_stops_at_the_budget(void **state)
{
    (void)state;
    enum { BUDGET = 1 << 20 };
    static const char *const scripts[] = {
        "quota 16777216\non spawn { emit jet 2000000000 }",
        "quota 16777216\nemitter Point {\nemission_rate 1e30\n}",
        "on update { start Child }\nparticle_system Child {\nquota 16777216\nautostart false\n"
        "emitter Point {\nemission_rate 600\n}\non update { start Child attached; start Child } }",
        "system on start { signal echo() }\nsystem on signal echo() { signal echo(); signal echo() "
        "}",
        "on update { for i in 0..60000 { notify noise(i) } }",
    };
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++) {
        mote_effect *effect = start(scripts[i], BUDGET);
        host_step(effect, 20, 1.0F / 60);
        assert_true(mote_effect_statistic(effect, MOTE_STATISTIC_BYTES) <= BUDGET);
        assert_true(mote_effect_statistic(effect, MOTE_STATISTIC_DROPPED) > 0);
        mote_effect_destroy(effect);
    }
}

static void the_more_particles_hear_a_signal_the_fewer_are_delivered(void **state)
{
    (void)state;
    mote_effect *effect = start("quota 4095\nattribute heard = 0\n"
                                "system attribute most = highest(heard)\n"
                                "system on start { emit jet 4095 }\n"
                                "on spawn { signal echo() }\non signal echo() { heard += 1 }",
                                0);
    host_step(effect, 2, 0.01F);
    assert_true(host_get(effect, "most") == 1024);
    assert_true(mote_effect_statistic(effect, MOTE_STATISTIC_DROPPED) == 4095 - 1024);
    mote_effect_destroy(effect);
}

static void a_loop_of_unknown_length_runs_out_of_turns(void **state)
{
    (void)state;
    mote_effect *effect =
        start("param far = 2e9\nsystem attribute turns = 0\n"
              "system on update { for i in 0..far { for k in 0..far { turns += 1 } } }",
              0);
    host_step(effect, 1, 0.01F);
    assert_in_range(host_get(effect, "turns"), 65000, 65536);
    mote_effect_destroy(effect);
}

static void a_long_step_fires_a_handler_64_times_and_takes_256_substeps(void **state)
{
    (void)state;
    mote_effect *effect =
        start("quota 1\nsystem attribute firings = 0\non spawn { lifetime = 1e9 }\n"
              "on every 0.005 { firings += 1 }",
              0);
    host_step(effect, 1, 0.01F);
    host_step(effect, 1, 1);
    assert_true(host_get(effect, "firings") == 64);
    mote_effect_destroy(effect);

    effect = start("iteration_interval 0.001\nsystem attribute steps = 0\n"
                   "system on update { steps += 1 }",
                   0);
    host_step(effect, 1, 1000);
    assert_true(host_get(effect, "steps") == 256);
    mote_effect_destroy(effect);
}

static void the_longest_and_shortest_steps_end(void **state)
{
    (void)state;
    mote_effect *effect = start("quota 100\nsystem on every 1e-30 { emit jet 1 }\n"
                                "on every 1e-30 { size *= 2 }\n"
                                "emitter Point {\nduration 1e-30\nrepeat_delay 1e-30\n}",
                                0);
    host_step(effect, 3, FLT_TRUE_MIN);
    host_step(effect, 3, FLT_MAX);
    host_step(effect, 3, 0.01F);
    assert_in_range(mote_effect_count(effect), 1, 100);
    mote_effect_destroy(effect);
}

static void a_crowd_in_one_place_shows_each_at_most_256_neighbours(void **state)
{
    (void)state;
    mote_effect *effect =
        start("quota 2000\nattribute seen = 0\nsystem attribute most = highest(seen)\n"
              "system on start { emit jet 2000 }\n"
              "on update { seen = 0; for other in neighbours(9) { seen += 1 } }",
              0);
    host_step(effect, 3, 0.01F);
    assert_in_range(host_get(effect, "most"), 255, 256);
    mote_effect_destroy(effect);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(what_feeds_on_itself_stops_at_the_budget),
        SCRATCH_TEST(the_more_particles_hear_a_signal_the_fewer_are_delivered),
        SCRATCH_TEST(a_loop_of_unknown_length_runs_out_of_turns),
        SCRATCH_TEST(a_long_step_fires_a_handler_64_times_and_takes_256_substeps),
        SCRATCH_TEST(the_longest_and_shortest_steps_end),
        SCRATCH_TEST(a_crowd_in_one_place_shows_each_at_most_256_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
