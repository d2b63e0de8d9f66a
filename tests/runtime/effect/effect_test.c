/* An effect's life, as its host sees it: stepping, stopping, restarting and moving. */
#include "tests/support/host.h"

#define SPRAY                                                                                    \
    "quota 100000\n param rate = 200\n affector DirectionRandomiser { randomness 30 }\n"         \
    "emitter Box { emission_rate = rate\n angle 40\n time_to_live_min 0.2\n time_to_live_max 1 " \
    "}\n"

static const float TICK = 1.0F / 60;

static double time_of(const mote_effect *effect)
{
    return mote_effect_statistic(effect, MOTE_STATISTIC_TIME);
}

static void the_seed_alone_decides_the_particles(void **state)
{
    (void)state;
    mote_program *program = host_program(SPRAY);
    static const uint64_t seeds[] = {7, 7, 8, 7 + (1ULL << 40)};
    mote_effect *effects[4];
    for (size_t i = 0; i < 4; i++) {
        effects[i] = host_effect(program, &(mote_effect_desc){.seed = seeds[i]});
        host_step(effects[i], 30, TICK);
    }
    assert_true(host_are_twins(effects[0], effects[1]));
    assert_false(host_are_twins(effects[0], effects[2]));
    assert_false(host_are_twins(effects[0], effects[3]));
}

static void steps_of_no_time_change_nothing(void **state)
{
    (void)state;
    mote_program *program = host_program(SPRAY);
    mote_effect *plain = host_effect(program, NULL), *halting = host_effect(program, NULL);
    for (int i = 0; i < 20; i++) {
        host_step(halting, 2, 0);
        host_step(halting, 1, TICK);
        host_step(plain, 1, TICK);
    }
    assert_true(host_are_twins(plain, halting));
}

static void stepping_many_on_threads_is_stepping_each(void **state)
{
    (void)state;
    enum { COUNT = 100 };
    mote_program *program = host_program(SPRAY);
    mote_thread_pool *pool = mote_thread_pool_create(3);
    const mote_jobs jobs = mote_thread_pool_jobs(pool);
    mote_effect *together[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        together[i] = host_effect(program, &(mote_effect_desc){.seed = i, .jobs = jobs});
    for (int i = 0; i < 20; i++)
        assert_ok(mote_effect_step_many(together, COUNT, TICK, i % 4 ? &jobs : NULL));
    mote_thread_pool_destroy(pool);
    for (size_t i = 0; i < COUNT; i++) {
        mote_effect *alone = host_effect(program, &(mote_effect_desc){.seed = i});
        host_step(alone, 20, TICK);
        assert_true(host_are_twins(together[i], alone));
    }
}

static void run_backwards(void *context, void (*job)(void *, size_t), void *data, size_t count)
{
    *(size_t *)context += count;
    while (count-- > 0)
        job(data, count);
}

static void a_large_effect_is_the_same_in_any_order_of_jobs(void **state)
{
    (void)state;
    size_t jobs_run = 0;
    mote_program *program = host_program(SPRAY "system attribute mass = sum(position.x)");
    mote_thread_pool *pool = mote_thread_pool_create(3);
    const mote_jobs systems[] = {{0}, {run_backwards, &jobs_run}, mote_thread_pool_jobs(pool)};
    mote_effect *effects[3];
    for (size_t i = 0; i < 3; i++) {
        effects[i] = host_effect(program, &(mote_effect_desc){.jobs = systems[i]});
        assert_ok(mote_effect_set_float(effects[i], "rate", 200000));
        host_step(effects[i], 12, 0.1F);
        assert_true(host_are_twins(effects[0], effects[i]));
        assert_true(host_get(effects[0], "mass") == host_get(effects[i], "mass"));
    }
    assert_true(jobs_run > 0);
    mote_thread_pool_destroy(pool);
}

static void a_stopped_effect_plays_out_and_can_go_on(void **state)
{
    (void)state;
    mote_effect *effect = host_start(
        "quota 100\n emitter Point { emission_rate 8\n time_to_live 1 }\n"
        "system on every 0.25 { emit Dust 1 }\n on death { emit Dust 1 }\n"
        "particle_system Dust { quota 100\n autostart false\n emitter Point { time_to_live 4 } }");
    host_step(effect, 5, 0.125F);
    assert_int_equal(mote_effect_count(effect), 5 + 2);
    assert_ok(mote_effect_set_emitting(effect, false));
    host_step(effect, 16, 0.125F);
    assert_int_equal(host_read(effect, "id").count, 0);
    assert_int_equal(host_read(effect, "Dust/id").count, 2 + 5);
    assert_false(mote_effect_finished(effect));
    host_step(effect, 40, 0.125F);
    assert_true(mote_effect_finished(effect));

    assert_ok(mote_effect_set_emitting(effect, true));
    assert_false(mote_effect_finished(effect));
    host_step(effect, 2, 0.125F);
    assert_attribute(effect, "id", 5, 6);
}

static void an_effect_is_not_finished_while_anything_is_to_come(void **state)
{
    (void)state;
#define ONCE "emitter Point { name once\n duration -1\n emission_rate 1\n time_to_live 1\n"
    static const struct {
        const char *body;
        double seconds;
    } cases[] = {
        {ONCE "}", 1},
        {ONCE "delay 2 }", 3},
        {ONCE "enabled false }\n system on time 2 { emit once 1 }", 3},
        {ONCE "}\n particle_system Late { delay 3\n" ONCE "} }", 4},
        {ONCE "}\n on death { start Late }\n"
              "particle_system Late { autostart false\n" ONCE "delay 3 } }",
         5},
    };
    mote_effect *effect = host_start("");
    assert_true(mote_effect_finished(effect));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        effect = host_start(cases[i].body);
        for (int step = 0; step < 600 && !mote_effect_finished(effect); step++)
            host_step(effect, 1, TICK);
        assert_near(time_of(effect), cases[i].seconds, 0.1);
    }
}

static void a_restart_repeats_the_run_and_keeps_what_the_host_set(void **state)
{
    (void)state;
    mote_program *program = host_program(SPRAY "system attribute steps = 0\n"
                                               "system on update { steps += 1 }\n"
                                               "affector LinearForce { name fall }");
    mote_effect *effects[2];
    for (size_t i = 0; i < 2; i++) {
        effects[i] = host_effect(program, &(mote_effect_desc){.seed = 3});
        assert_ok(mote_effect_set_float(effects[i], "rate", 90));
        assert_ok(mote_effect_enable(effects[i], "fall", false));
        assert_ok(mote_effect_set_speed(effects[i], 2));
        assert_ok(mote_effect_teleport(effects[i], &(mote_transform){.position = {1, 2, 3}}));
    }
    host_step(effects[0], 47, TICK);
    assert_ok(mote_effect_set_emitting(effects[0], false));
    assert_ok(mote_effect_restart(effects[0]));
    assert_int_equal(mote_effect_count(effects[0]), 0);
    assert_true(time_of(effects[0]) == 0);
    host_step(effects[0], 20, TICK);
    host_step(effects[1], 20, TICK);
    assert_true(host_are_twins(effects[0], effects[1]));
    assert_true(host_get(effects[0], "steps") == 20);
}

static void prewarming_is_stepping_without_the_events(void **state)
{
    (void)state;
    mote_program *program = host_program(SPRAY "on spawn { notify born() }");
    mote_effect *warmed = host_effect(program, NULL), *stepped = host_effect(program, NULL);
    assert_ok(mote_effect_prewarm(warmed, 1.5F));
    host_step(stepped, 90, TICK);
    assert_true(host_are_twins(warmed, stepped));
    assert_non_null(mote_effect_next_event(stepped));
    assert_null(mote_effect_next_event(warmed));
}

static void speed_scales_time_and_zero_pauses(void **state)
{
    (void)state;
    mote_program *program = host_program(SPRAY);
    mote_effect *fast = host_effect(program, NULL), *plain = host_effect(program, NULL);
    assert_ok(mote_effect_set_speed(fast, 4));
    host_step(fast, 10, TICK / 4);
    assert_ok(mote_effect_set_speed(fast, 0));
    host_step(fast, 10, TICK);
    host_step(plain, 10, TICK);
    assert_true(host_are_twins(fast, plain));
    assert_true(time_of(fast) == time_of(plain));
}

static void a_move_spreads_the_births_and_a_teleport_does_not(void **state)
{
    (void)state;
    mote_program *program = host_program(STREAM(10));
    mote_effect *moved = host_effect(program, NULL), *jumped = host_effect(program, NULL);
    assert_ok(mote_effect_move(moved, &(mote_transform){.position = {10, 0, 0}}));
    assert_ok(mote_effect_teleport(jumped, &(mote_transform){.position = {10, 0, 0}}));
    host_step(moved, 1, 1);
    host_step(jumped, 1, 1);
    const struct floats trail = host_read(moved, "position"), spot = host_read(jumped, "position");
    assert_int_equal(trail.count, 30);
    assert_int_equal(spot.count, 30);
    for (size_t i = 0; i < 30; i += 3) {
        assert_floats(spot.values + i, 3, 10, 0, 0);
        assert_true(trail.values[i] >= 0 && trail.values[i] <= 10);
        if (i)
            assert_near(trail.values[i] - trail.values[i - 3], 1, 1e-4);
    }
}

static void a_move_lasts_for_one_step(void **state)
{
    (void)state;
    mote_effect *effect =
        host_start("attribute carried = origin_velocity.x\n attribute x = position.x\n" STREAM(1));
    assert_ok(mote_effect_move(effect, &(mote_transform){.position = {10, 0, 0}}));
    host_step(effect, 3, 1);
    assert_attribute(effect, "carried", 10, 0, 0);
    assert_floats(host_read(effect, "x").values + 1, 2, 10, 10);
}

static void a_transform_scales_then_turns_then_moves(void **state)
{
    (void)state;
    mote_program *program = host_program("emitter Point { position 1 0 0\n" STILL "}");
    /* A quarter turn about Z, in a quaternion that is not of unit length. */
    const mote_transform transform = {{10, 20, 30}, {0, 0, 5, 5}, {2, 3, 4}};
    mote_effect *effect = host_effect(program, &(mote_effect_desc){.transform = transform});
    host_step(effect, 1, 0.15F);
    assert_attribute(effect, "position", 10, 22, 30);
}

static void statistics_describe_the_whole_effect(void **state)
{
    (void)state;
    mote_effect *effect =
        host_start("quota 30\n" BURST(3) "particle_system Child { quota 12\n" BURST(4) "}");
    host_step(effect, 3, 0.25F);
    assert_int_equal(mote_effect_count(effect), 7);
    assert_true(time_of(effect) == 0.75);
    assert_true(mote_effect_statistic(effect, MOTE_STATISTIC_QUOTA) == 42);
    assert_true(mote_effect_statistic(effect, MOTE_STATISTIC_DROPPED) == 0);
    assert_true(mote_effect_statistic(effect, MOTE_STATISTIC_RELOADS) == 0);
    assert_true(mote_effect_statistic(effect, MOTE_STATISTIC_COMPILE_TIME) > 0);
}

#define MORTAL                                                                         \
    "quota 5000\n writable rotation\n emitter Point { emission_rate 3000\n angle 40\n" \
    "time_to_live_min 0.1\n time_to_live_max 1 }\n"

/* Additive particles may be stored in any order; blended ones stay in birth order. */
static void particles_are_read_and_written_oldest_first_however_they_are_stored(void **state)
{
    (void)state;
    mote_effect *blended = host_start(MORTAL "material Blended");
    host_step(blended, 90, 1.0F / 60);
    const struct floats ids = host_read(blended, "id"), places = host_read(blended, "position");
    mote_effect *reader = host_start(MORTAL "material Added");
    mote_effect *writer = host_effect(mote_library_program(host_library(), "Test"), NULL);
    host_step(reader, 90, 1.0F / 60);
    host_step(writer, 90, 1.0F / 60);
    check_floats(host_read(reader, "position"), places, __FILE__, __LINE__);
    assert_ok(mote_effect_write(writer, "rotation", ids.values, ids.count));
    host_step(writer, 10, 1.0F / 60);
    const struct floats later = host_read(writer, "id"), written = host_read(writer, "rotation");
    assert_true(later.count > 1);
    for (size_t i = 1; i < later.count; i++) {
        assert_true(later.values[i - 1] < later.values[i]);
        assert_true(written.values[i] == (later.values[i] < 4500 ? later.values[i] : 0));
    }
}

#define FLOCK                                                                         \
    "quota 900\n emitter Box { emission_rate 900\n width 30\n height 30\n depth 30\n" \
    "time_to_live_min 0.1\n time_to_live_max 1 }\n"                                   \
    "on update { for other in neighbours(5) { velocity += (other.position - position) * dt } }\n"

/* Events come in birth order, so a flock that has them cannot be updated cell by cell. */
static void a_flock_is_the_same_in_whichever_order_it_is_updated(void **state)
{
    (void)state;
    mote_effect *by_birth = host_start(FLOCK "on death { notify gone }");
    host_step(by_birth, 60, 1.0F / 60);
    const struct floats ids = host_read(by_birth, "id"), places = host_read(by_birth, "position");
    assert_in_range(ids.count, 300, 700);
    mote_effect *by_cell = host_start(FLOCK);
    host_step(by_cell, 60, 1.0F / 60);
    check_floats(host_read(by_cell, "id"), ids, __FILE__, __LINE__);
    assert_memory_equal(host_read(by_cell, "position").values, places.values,
                        places.count * sizeof(float));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_flock_is_the_same_in_whichever_order_it_is_updated),
        HOST_TEST(particles_are_read_and_written_oldest_first_however_they_are_stored),
        HOST_TEST(the_seed_alone_decides_the_particles),
        HOST_TEST(steps_of_no_time_change_nothing),
        HOST_TEST(stepping_many_on_threads_is_stepping_each),
        HOST_TEST(a_large_effect_is_the_same_in_any_order_of_jobs),
        HOST_TEST(a_stopped_effect_plays_out_and_can_go_on),
        HOST_TEST(an_effect_is_not_finished_while_anything_is_to_come),
        HOST_TEST(a_restart_repeats_the_run_and_keeps_what_the_host_set),
        HOST_TEST(prewarming_is_stepping_without_the_events),
        HOST_TEST(speed_scales_time_and_zero_pauses),
        HOST_TEST(a_move_spreads_the_births_and_a_teleport_does_not),
        HOST_TEST(a_move_lasts_for_one_step),
        HOST_TEST(a_transform_scales_then_turns_then_moves),
        HOST_TEST(statistics_describe_the_whole_effect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
