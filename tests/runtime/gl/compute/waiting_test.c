/* When a step waits for the GPU, and what a host sees when it does not. */
#include "tests/runtime/gl/compute/pair.h"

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
        GPU_HOST_TEST(a_prewarm_leaves_no_late_event),
        GPU_HOST_TEST(an_effect_finishes_late_and_never_early),
        GPU_HOST_TEST(nothing_is_culled_on_late_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
