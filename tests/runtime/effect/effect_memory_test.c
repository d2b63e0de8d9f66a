/* What an effect asks of its host's memory, over a step and over a day. */
#include "tests/support/host.h"

/* Static, since effects are destroyed after their test's function returns. */
static struct heap heap;

static mote_effect *start_counted(const char *body, size_t budget)
{
    assert_int_equal(heap.blocks, 0);
    return host_effect(host_program(body), &(mote_effect_desc){.allocator = heap_allocator(&heap),
                                                               .memory_budget = budget});
}

static double dropped(const mote_effect *effect)
{
    return mote_effect_statistic(effect, MOTE_STATISTIC_DROPPED);
}

static void a_quota_costs_nothing_until_it_is_used(void **state)
{
    (void)state;
    mote_effect *effect = start_counted("quota 16000000\n" STREAM(100), 0);
    assert_in_range(heap.bytes, 1, 4096);
    host_step(effect, 1, 1);
    assert_in_range(heap.bytes, 1, 32768);
    assert_true(mote_effect_statistic(effect, MOTE_STATISTIC_BYTES) == (double)heap.bytes);
}

static void play_frames(mote_effect *effect, mote_draw_list *list, int frames)
{
    const mote_camera camera = mote_camera_flat(-100, 100, -100, 100);
    for (int i = 0; i < frames; i++) {
        float position[3];
        assert_ok(mote_effect_signal(effect, "cull", NULL, 0));
        host_step(effect, 1, 1.0F / 32);
        assert_ok(mote_effect_read(effect, "position", position, 3, NULL));
        assert_ok(mote_draw_list_build(list, &effect, 1, &camera));
    }
}

static void a_steady_frame_allocates_nothing(void **state)
{
    (void)state;
    mote_effect *effect = start_counted(
        "quota 2000\n sorted true\n material Blended\n"
        "emitter Box { emission_rate 1024\n time_to_live 1 }\n"
        "on update { for other in neighbours(5) { velocity += other.velocity * dt } }\n"
        "on signal cull() pick 2 { colour.a = 0 }\n on death { emit Dust 2; notify gone(position) "
        "}\n"
        "particle_system Dust { quota 2000\n autostart false\n emitter Point { time_to_live 0.5 } "
        "}",
        0);
    const mote_allocator allocator = heap_allocator(&heap);
    mote_draw_list *list = mote_draw_list_create(&allocator);
    play_frames(effect, list, 160);
    const size_t requests = heap.requests;
    play_frames(effect, list, 160);
    assert_ok(mote_effect_restart(effect));
    play_frames(effect, list, 80);
    assert_int_equal(heap.requests, requests);
    assert_true(mote_effect_count(effect) > 1500);
    mote_draw_list_destroy(list);
}

static void births_past_the_budget_are_dropped_and_counted(void **state)
{
    (void)state;
    enum { BUDGET = 200000 };
    mote_effect *effect = start_counted(
        "quota 1000000\n emitter Box { emission_rate 10000\n time_to_live 100 }", BUDGET);
    /* Not even the first step's births all fit. */
    host_step(effect, 20, 1);
    assert_in_range(heap.bytes, BUDGET / 3, BUDGET);
    assert_true(dropped(effect) > 0);
    assert_true(dropped(effect) + (double)mote_effect_count(effect) == 200000);
    assert_int_equal(host_read(effect, "id").count, mote_effect_count(effect));
}

static void an_effect_survives_a_full_heap(void **state)
{
    (void)state;
    mote_effect *effect = start_counted("quota 100000\n" STREAM(100), 0);
    host_step(effect, 1, 1);
    heap.is_full = true;
    const mote_status status = mote_effect_step(effect, 100);
    heap.is_full = false;
    assert_int_equal(status, MOTE_ERROR_MEMORY);
    const size_t count = mote_effect_count(effect);
    assert_true(count >= 100 && dropped(effect) + (double)count == 10100);
    host_step(effect, 1, 1);
    assert_int_equal(mote_effect_count(effect), count + 100);
}

enum { STEADY, PULSED, TICKS, TALLIES };

static void play_a_minute(mote_effect *effect, float tallies[TALLIES])
{
    float before[TALLIES];
    assert_ok(mote_effect_get(effect, "tallies", before, TALLIES));
    host_step(effect, 3600, 1.0F / 60);
    assert_ok(mote_effect_get(effect, "tallies", tallies, TALLIES));
    for (size_t i = 0; i < TALLIES; i++)
        tallies[i] -= before[i];
}

static void the_minute_after_a_day_is_like_the_first(void **state)
{
    (void)state;
    mote_effect *effect = start_counted(
        "quota 1000\n system attribute tallies = vec3(0)\n system on every 0.7 { tallies.z += 1 }\n"
        "emitter Point { emission_rate 33.3\n time_to_live 1\n on spawn { tallies += vec3(1, 0, 0) "
        "} }\n"
        "emitter Point { emission_rate 20\n time_to_live 1\n duration 0.49\n repeat_delay 0.99\n"
        "on spawn { tallies += vec3(0, 1, 0) } }",
        0);
    float first[TALLIES], last[TALLIES];
    play_a_minute(effect, first);
    const size_t bytes = heap.bytes;
    host_step(effect, 24 * 3600 * 4, 0.25F);
    play_a_minute(effect, last);
    assert_near(first[STEADY], 33.3 * 60, 1.5);
    assert_near(first[PULSED], 400, 1.5);
    for (size_t i = 0; i < TALLIES; i++)
        assert_near(last[i], first[i], 1.5);
    assert_near(mote_effect_statistic(effect, MOTE_STATISTIC_TIME), 24 * 3600 + 120, 0.01);
    assert_int_equal(heap.bytes, bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_quota_costs_nothing_until_it_is_used),
        HOST_TEST(a_steady_frame_allocates_nothing),
        HOST_TEST(births_past_the_budget_are_dropped_and_counted),
        HOST_TEST(an_effect_survives_a_full_heap),
        HOST_TEST(the_minute_after_a_day_is_like_the_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
