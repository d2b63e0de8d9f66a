/* What a profiler is told of each layer, and leaving layers out of a draw list. */
#include "tests/support/gpu.h"
#include "tests/support/host.h"

#include <string.h>

/* In each step Test wants 1 birth and Sparks 10. Each of Test's plays a Flash. */
static const char script[] = "particle_system Flash { quota 2\n" BURST(
    5) "}\n"
       "particle_system Test { quota 3\n" STREAM(
           1) "on spawn { play Flash }\n"
              " particle_system Sparks { quota 25\n" STREAM(
                  10) "}\n"
                      " particle_system Lamp { renderer light\n quota 1\n" BURST(1) "} }\n";

struct tally {
    const char *system, *path;
    unsigned updates, spawns, count;
    uint64_t dropped;
};

struct profile {
    struct tally tallies[4];
    const struct tally *open;
    unsigned dropped_plays;
};

static struct profile empty_profile(void)
{
    return (struct profile){.tallies = {{"Test", .path = ""},
                                        {"Test", .path = "Sparks/"},
                                        {"Test", .path = "Lamp/"},
                                        {"Flash", .path = ""}}};
}

static void take_event(void *context, mote_profile_event event, const mote_layer *layer,
                       uint64_t count)
{
    struct profile *profile = context;
    struct tally *tally = profile->tallies;
    while (strcmp(tally->system, layer->system) != 0 || strcmp(tally->path, layer->path) != 0)
        assert_true(++tally < profile->tallies + 4);
    if (event == MOTE_PROFILE_UPDATE || event == MOTE_PROFILE_SPAWN) {
        assert_null(profile->open);
        profile->open = tally;
    } else if (event == MOTE_PROFILE_END) {
        assert_ptr_equal(profile->open, tally);
        profile->open = NULL;
        tally->count = layer->count;
    }
    tally->updates += event == MOTE_PROFILE_UPDATE;
    tally->spawns += event == MOTE_PROFILE_SPAWN;
    tally->dropped += event == MOTE_PROFILE_DROPPED_BIRTHS ? count : 0;
    profile->dropped_plays += event == MOTE_PROFILE_DROPPED_PLAY && tally == &profile->tallies[3];
}

static mote_effect *start(const char *text, const mote_effect_desc *desc)
{
    host_load(text);
    return host_effect(mote_library_program(host_library(), "Test"), desc);
}

static void each_layers_work_and_drops_are_told(void **state)
{
    (void)state;
    struct profile profile = empty_profile();
    mote_effect *effect = start(script, NULL);
    assert_ok(mote_effect_set_profiler(effect, take_event, &profile));
    host_step(effect, 5, 1);
    assert_int_equal(profile.tallies[0].updates, 5);
    assert_int_equal(profile.tallies[0].dropped, 2);
    assert_int_equal(profile.tallies[1].spawns, 5);
    assert_int_equal(profile.tallies[1].count, 25);
    assert_int_equal(profile.tallies[1].dropped, 25);
    assert_int_equal(profile.tallies[2].dropped, 0);
    assert_int_equal(profile.tallies[3].dropped, 3 * 3);
    assert_true(mote_effect_find(effect, MOTE_MEMBER_CHILD, "Flash")->played);
    assert_false(mote_effect_find(effect, MOTE_MEMBER_CHILD, "Sparks")->played);

    assert_ok(mote_effect_restart(effect));
    host_step(effect, 1, 1);
    assert_ok(mote_effect_set_profiler(effect, NULL, NULL));
    host_step(effect, 1, 1);
    assert_int_equal(profile.tallies[0].updates, 6);
    assert_int_equal(mote_effect_set_profiler(NULL, take_event, NULL), MOTE_ERROR_ARGUMENT);
}

static void a_play_past_its_quota_is_told(void **state)
{
    (void)state;
    struct profile profile = empty_profile();
    mote_effect *effect = start(
        "particle_system Flash { quota 1\n" BURST(1) "}\n"
                                                     "particle_system Test { quota 5000\n" BURST(
                                                         5000) "on spawn { play Flash } }\n",
        NULL);
    assert_ok(mote_effect_set_profiler(effect, take_event, &profile));
    host_step(effect, 1, 1);
    assert_true(profile.dropped_plays > 0);
    assert_int_equal(mote_effect_count(effect) + profile.dropped_plays, 10000);
}

static void the_gpu_tells_of_the_same_drops(void **state)
{
    (void)state;
    struct profile profile = empty_profile();
    mote_effect *effect =
        start("particle_system Test { quota 25\n writable position\n" STREAM(10) "}\n",
              &(mote_effect_desc){.device = test_device(DEVICE_PLAIN)});
    assert_ok(mote_effect_set_profiler(effect, take_event, &profile));
    host_step(effect, 4, 1);
    assert_ok(mote_effect_write(effect, "position", (float[25 * 3]){0}, 75));
    host_step(effect, 1, 1);
    assert_ok(mote_effect_wait(effect));
    assert_null(mote_effect_cpu_reason(effect));
    assert_int_equal(profile.tallies[0].updates, 5);
    assert_int_equal(profile.tallies[0].spawns, 5);
    assert_int_equal(profile.tallies[0].dropped, 25);
}

/* A system that plays others is waited for, so the CPU knows when there is no room for births. */
static void the_gpu_tells_of_drops_that_it_is_never_asked_for(void **state)
{
    (void)state;
    struct profile profile = empty_profile();
    mote_effect *effect =
        start("particle_system Flash { }\n"
              "particle_system Test { quota 25\n" STREAM(10) "on death { play Flash } }\n",
              &(mote_effect_desc){.device = test_device(DEVICE_PLAIN)});
    assert_ok(mote_effect_set_profiler(effect, take_event, &profile));
    host_step(effect, 5, 1);
    assert_null(mote_effect_cpu_reason(effect));
    assert_int_equal(profile.tallies[0].dropped, 25);
}

static bool is_other_than(void *context, const mote_layer *layer)
{
    return strcmp(scratch_format("%s:%s", layer->system, layer->path), context) != 0;
}

static void a_filter_leaves_out_particles_and_lights(void **state)
{
    (void)state;
    static const struct {
        char *hidden;
        size_t instances, lights;
    } cases[] = {{"none", 13, 1},
                 {"Test:", 12, 1},
                 {"Test:Sparks/", 3, 1},
                 {"Test:Lamp/", 13, 0},
                 {"Flash:", 11, 1}};
    mote_effect *effect = start(script, NULL);
    host_step(effect, 1, 1);
    mote_draw_list *list = mote_draw_list_create(NULL);
    const mote_camera camera = mote_camera_flat(-9, 9, -9, 9);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_ok(mote_draw_list_set_filter(list, is_other_than, cases[i].hidden));
        assert_ok(mote_draw_list_build(list, &effect, 1, &camera));
        size_t instances = 0, lights = 0;
        for (size_t k = 0; mote_draw_list_batch(list, k); k++)
            instances += mote_draw_list_batch(list, k)->count;
        mote_draw_list_lights(list, &lights);
        assert_int_equal(instances, cases[i].instances);
        assert_int_equal(lights, cases[i].lights);
    }
    assert_int_equal(mote_effect_count(effect), 14);
    mote_draw_list_destroy(list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(each_layers_work_and_drops_are_told),
        HOST_TEST(a_play_past_its_quota_is_told),
        GPU_HOST_TEST(the_gpu_tells_of_the_same_drops),
        GPU_HOST_TEST(the_gpu_tells_of_drops_that_it_is_never_asked_for),
        HOST_TEST(a_filter_leaves_out_particles_and_lights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
