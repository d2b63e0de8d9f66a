/* When a step waits for the GPU, and what a host sees when it does not. */
#include "tests/fuzz/saves.h"
#include "tests/runtime/gl/compute/pair.h"

#include <stdlib.h>

#define NOTIFYING "quota 100\n" SPRAY(300) "on death { notify died(id) }"

static unsigned late_steps(const mote_effect *effect)
{
    return (unsigned)mote_effect_statistic(effect, MOTE_STATISTIC_LATE_STEPS);
}

static void assert_late_by(unsigned steps, const char *body, size_t budget)
{
    const mote_effect_desc desc = {.device = test_device(DEVICE_PLAIN), .memory_budget = budget};
    mote_effect *effect = host_effect(host_program(body), &desc);
    host_step(effect, 5, FRAME);
    assert_on_gpu(effect);
    assert_int_equal(late_steps(effect), steps);
    assert_ok(mote_effect_wait(effect));
    assert_int_equal(late_steps(effect), 0);
}

static void a_system_waits_only_for_what_the_cpu_needs(void **state)
{
    (void)state;
    static const char emitting[] = "quota 100000\n" SPRAY(300) "on death { emit spray 1 }";
    assert_late_by(3, NOTIFYING, 0);
    assert_late_by(3, emitting, 0);
    assert_late_by(0, emitting, 1 << 20);
    assert_late_by(1, NOTIFYING "\n system on update { notify ticked() }", 0);
    assert_late_by(
        1, NOTIFYING "\n system attribute int seen = 0\n system on update { seen = count }", 0);
    assert_late_by(1, NOTIFYING "\n system attribute top = highest(position.y)", 0);
    assert_late_by(0, NOTIFYING "\n system on finish { notify over() }", 0);
    assert_late_by(0, NOTIFYING "\n nonvisible_update_timeout 1", 0);
    assert_late_by(0, NOTIFYING "\n on pixel { pixel.r = count / 100 }", 0);
}

static void the_count_is_that_of_three_steps_before(void **state)
{
    (void)state;
    const struct pair pair = start_pair(test_device(DEVICE_PLAIN), NOTIFYING);
    host_step(pair.gpu, 3, FRAME);
    assert_int_equal(mote_effect_count(pair.gpu), 0);
    for (unsigned i = 0; i < 30; i++) {
        step_pair(pair, 1);
        assert_int_equal(mote_effect_count(pair.gpu), mote_effect_count(pair.cpu));
    }
}

static double take_events(mote_effect *effect, double digest)
{
    for (const mote_event *event; (event = mote_effect_next_event(effect));)
        digest = digest * 1.001 + event->arguments[0] + 1;
    return digest;
}

/* A host that takes events right after each step must miss none that a later wait brings in. */
static void no_event_is_lost_to_a_read_a_save_or_a_reload(void **state)
{
    (void)state;
    const struct pair pair = start_pair(test_device(DEVICE_PLAIN), NOTIFYING);
    double digests[2] = {0};
    for (unsigned i = 0; i < 50; i++) {
        step_pair(pair, 1);
        digests[0] = take_events(pair.cpu, digests[0]);
        digests[1] = take_events(pair.gpu, digests[1]);
        if (i == 20)
            host_read(pair.gpu, "position");
        if (i == 30)
            assert_ok(mote_effect_save(pair.gpu, NULL, 0, &(size_t){0}));
        if (i == 40)
            host_program(NOTIFYING "\n material Blended");
    }
    assert_ok(mote_effect_wait(pair.gpu));
    assert_true(digests[0] > 1000);
    assert_true(take_events(pair.gpu, digests[1]) == digests[0]);
    assert_true(mote_effect_statistic(pair.gpu, MOTE_STATISTIC_RELOADS) == 1);
}

static void no_event_is_lost_to_a_restart_a_prewarm_a_pause_or_a_restore(void **state)
{
    (void)state;
    const struct pair pair = start_pair(test_device(DEVICE_PLAIN), NOTIFYING);
    mote_effect *const effects[] = {pair.cpu, pair.gpu};
    double digests[2] = {0};
    for (unsigned i = 0; i < 2 * 80; i++) {
        mote_effect *effect = effects[i % 2];
        host_step(effect, 1, i / 2 < 79 ? FRAME : 0);
        digests[i % 2] = take_events(effect, digests[i % 2]);
        if (i / 2 == 20)
            assert_ok(mote_effect_restart(effect));
        if (i / 2 == 40)
            assert_ok(mote_effect_prewarm(effect, 0.2F));
        if (i / 2 == 60) {
            const struct save save = save_effect(effect);
            assert_ok(mote_effect_restore(effect, save.bytes, save.size));
            free(save.bytes);
        }
    }
    assert_true(digests[0] > 1000);
    assert_true(digests[1] == digests[0]);
}

static unsigned count_events(mote_world *world)
{
    unsigned count = 0;
    while (mote_world_next_event(world, NULL))
        count++;
    return count;
}

static void no_event_is_lost_in_a_world(void **state)
{
    (void)state;
    mote_program *program = host_program(NOTIFYING);
    unsigned counts[2][2] = {0};
    for (size_t i = 0; i < 2; i++) {
        mote_world *world =
            mote_world_create(&(mote_world_desc){.device = i ? test_device(DEVICE_PLAIN) : NULL});
        const mote_handle first = mote_world_play(world, program, NULL);
        mote_world_play(world, program, NULL);
        for (unsigned step = 0; step < 50; step++) {
            assert_ok(mote_world_step(world, FRAME));
            counts[i][0] += count_events(world);
            if (step == 20)
                assert_ok(mote_world_remove(world, first));
            if (step != 30)
                continue;
            const struct save save = save_world(world);
            assert_ok(mote_world_restore(world, save.bytes, save.size, &program, 1));
            free(save.bytes);
        }
        assert_ok(mote_world_wait(world));
        counts[i][0] += count_events(world);
        assert_ok(mote_world_step(world, 0));
        counts[i][1] = count_events(world);
        mote_world_destroy(world);
    }
    assert_true(counts[0][0] > 200);
    assert_int_equal(counts[1][0], counts[0][0]);
    assert_int_equal(counts[1][1], 0);
}

static void each_late_step_has_its_own_limit_on_events(void **state)
{
    (void)state;
    const struct pair pair =
        start_pair(test_device(DEVICE_PLAIN),
                   "quota 1000\n" BURST(1000) "on update { for i in 0..30 { notify tick() } }");
    host_step(pair.gpu, 5, FRAME);
    assert_ok(mote_effect_wait(pair.gpu));
    unsigned count = 0;
    while (mote_effect_next_event(pair.gpu))
        count++;
    assert_int_equal(count, 4 * 30000);
}

static void an_effect_with_no_bounds_yet_is_ordered_by_its_origin(void **state)
{
    (void)state;
    mote_program *program = host_program("material Blended\n" SPRAY(300));
    const mote_camera camera = mote_camera_look_at((float[3]){0}, (float[]){0, 0, -1}, 60, 1);
    mote_effect *effects[2];
    for (size_t i = 0; i < 2; i++)
        effects[i] =
            host_effect(program, &(mote_effect_desc){.transform.position[2] = i ? -25 : -20,
                                                     .device = test_device(DEVICE_PLAIN)});
    host_step(effects[0], 9, FRAME);
    host_step(effects[1], 1, FRAME);
    mote_draw_list *list = mote_draw_list_create(NULL);
    assert_ok(mote_draw_list_build(list, effects, 2, &camera));
    assert_ptr_equal(mote_draw_list_batch(list, 0)->runs->effect, effects[1]);
    mote_draw_list_destroy(list);
}

static void a_prewarm_leaves_no_late_event(void **state)
{
    (void)state;
    const struct pair pair = start_pair(test_device(DEVICE_PLAIN), NOTIFYING);
    assert_ok(mote_effect_prewarm(pair.gpu, 0.5F));
    assert_ok(mote_effect_wait(pair.gpu));
    assert_true(mote_effect_count(pair.gpu) > 0);
    assert_null(mote_effect_next_event(pair.gpu));
}

/* The layer may order its own births, so only a report can show that nothing is left. */
static void an_effect_finishes_late_and_never_early(void **state)
{
    (void)state;
    const struct pair pair = start_pair(
        test_device(DEVICE_PLAIN),
        "emitter Point { name spray\n duration -1\n emission_rate 1\n time_to_live 0.02 }\n"
        "on death { if id < 5 { emit spray 1 } }");
    unsigned steps = 0, late = 0;
    for (; steps == 0 || !mote_effect_finished(pair.gpu); steps++) {
        assert_in_range(late, 0, 3);
        step_pair(pair, 1);
        late += mote_effect_finished(pair.cpu);
    }
    assert_true(mote_effect_finished(pair.cpu));
    assert_in_range(steps, 12, 20);
}

static void nothing_is_culled_on_late_bounds(void **state)
{
    (void)state;
    struct pair pair = start_pair(test_device(DEVICE_PLAIN), NOTIFYING);
    const mote_camera away = mote_camera_look_at((float[]){0, 0, 900}, (float[]){0, 0, 990}, 60, 1);
    mote_draw_list *list = mote_draw_list_create(NULL);
    step_pair(pair, 1);
    assert_ok(mote_draw_list_build(list, &pair.gpu, 1, &away));
    assert_int_equal(late_steps(pair.gpu), 1);
    struct fetched_batch fetched = fetch_batch(mote_draw_list_batch(list, 0));
    assert_int_equal(fetched.batch.count, mote_effect_count(pair.cpu));
    free_fetched(&fetched);

    assert_ok(mote_effect_wait(pair.gpu));
    assert_ok(mote_draw_list_build(list, &pair.gpu, 1, &away));
    assert_null(mote_draw_list_batch(list, 0));
    mote_draw_list_destroy(list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_HOST_TEST(a_system_waits_only_for_what_the_cpu_needs),
        GPU_HOST_TEST(the_count_is_that_of_three_steps_before),
        GPU_HOST_TEST(no_event_is_lost_to_a_read_a_save_or_a_reload),
        GPU_HOST_TEST(no_event_is_lost_to_a_restart_a_prewarm_a_pause_or_a_restore),
        GPU_HOST_TEST(no_event_is_lost_in_a_world),
        GPU_HOST_TEST(each_late_step_has_its_own_limit_on_events),
        GPU_HOST_TEST(an_effect_with_no_bounds_yet_is_ordered_by_its_origin),
        GPU_HOST_TEST(a_prewarm_leaves_no_late_event),
        GPU_HOST_TEST(an_effect_finishes_late_and_never_early),
        GPU_HOST_TEST(nothing_is_culled_on_late_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
