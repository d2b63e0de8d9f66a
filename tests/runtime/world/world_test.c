/* A world's handles, seeds, retirement, events, memory and budget. */
#include "tests/support/host.h"

#include <math.h>

#define AT(x, y, z) (&(mote_transform){.position = {x, y, z}})
#define IMPACT "emitter Point { burst 8\n angle 180\n time_to_live 0.5 }\n"

static struct heap heap;
static mote_world *world;

static int leave(void **state)
{
    mote_world_destroy(world);
    world = NULL;
    return host_leave(state) || heap.blocks;
}

#define WORLD_TEST(test) cmocka_unit_test_setup_teardown(test, host_enter, leave)

static void step(unsigned steps, float dt)
{
    while (steps--)
        assert_ok(mote_world_step(world, dt));
}

static size_t live_effects(void)
{
    size_t count;
    mote_world_effects(world, &count);
    return count;
}

static size_t live_particles(void)
{
    size_t count, total = 0;
    mote_effect *const *effects = mote_world_effects(world, &count);
    for (size_t i = 0; i < count; i++)
        total += mote_effect_count(effects[i]);
    return total;
}

static size_t count_of(mote_handle handle)
{
    return mote_effect_count(mote_world_get(world, handle));
}

static void a_handle_never_names_another_effect(void **state)
{
    (void)state;
    mote_program *program = host_program(IMPACT);
    world = mote_world_create(NULL);
    const mote_handle first = mote_world_play(world, program, NULL);
    mote_effect *effect = mote_world_get(world, first);
    mote_effect_destroy(effect);
    step(3, 0.1F);
    assert_int_equal(count_of(first), 8);
    step(5, 0.1F);
    assert_null(mote_world_get(world, first));

    const mote_handle second = mote_world_play(world, program, NULL);
    const mote_handle third = mote_world_play(world, program, NULL);
    assert_ptr_equal(mote_world_get(world, second), effect);
    assert_null(mote_world_get(world, first));
    assert_null(mote_world_get(world, 0));
    assert_int_equal(mote_world_set_priority(world, first, 2), MOTE_ERROR_NOT_FOUND);
    assert_ok(mote_world_remove(world, second));
    assert_int_equal(mote_world_remove(world, second), MOTE_ERROR_NOT_FOUND);
    assert_non_null(mote_world_get(world, third));
    assert_ok(mote_world_clear(world));
    assert_true(mote_world_play(world, program, NULL) > third);
    assert_null(mote_world_get(world, third));
}

static void a_reused_effect_is_as_new_and_may_be_given_a_seed(void **state)
{
    (void)state;
    mote_program *program = host_program(IMPACT "param lift = 0\n on spawn { position.y = lift }");
    world = mote_world_create(NULL);
    mote_handle handle = mote_world_play(world, program, AT(9, 9, 9));
    mote_effect *effect = mote_world_get(world, handle);
    assert_ok(mote_effect_set_float(effect, "lift", 5));
    assert_ok(mote_effect_set_scale(effect, 2));
    assert_ok(mote_effect_set_density(effect, 0.5F));
    assert_ok(mote_effect_set_speed(effect, 2));
    step(8, 0.1F);

    handle = mote_world_play(world, program, AT(1, 0, 0));
    const mote_handle other = mote_world_play(world, program, AT(1, 0, 0));
    assert_ptr_equal(mote_world_get(world, handle), effect);
    assert_ok(mote_effect_reseed(effect, 7));
    mote_effect *alone =
        host_effect(program, &(mote_effect_desc){.seed = 7, .transform = *AT(1, 0, 0)});
    step(2, 0.1F);
    host_step(alone, 2, 0.1F);
    assert_true(host_are_twins(effect, alone));
    assert_false(host_are_twins(mote_world_get(world, other), alone));
}

static void the_last_event_of_a_retired_effect_is_not_lost(void **state)
{
    (void)state;
    mote_program *program = host_program("emitter Point { burst 1\n velocity 0\n time_to_live 0.1 }"
                                         "\n on death { notify gone(position.x) }");
    world = mote_world_create(NULL);
    const mote_handle handles[] = {mote_world_play(world, program, AT(0, 0, 0)),
                                   mote_world_play(world, program, AT(1, 0, 0))};
    step(2, 0.2F);
    assert_int_equal(live_effects(), 0);
    for (size_t i = 0; i < 2; i++) {
        mote_handle handle;
        const mote_event *event = mote_world_next_event(world, &handle);
        /* This reuses the effect with a newer version, and frees the one that had the name. */
        mote_world_play(world, host_program(IMPACT), NULL);
        assert_string_equal(event->name, "gone");
        assert_floats(event->arguments, event->count, (float)i);
        assert_int_equal(handle, handles[i]);
    }
    assert_null(mote_world_next_event(world, NULL));
}

static void a_kept_effect_waits_for_signals(void **state)
{
    (void)state;
    world = mote_world_create(NULL);
    const mote_handle handle = mote_world_play(
        world,
        host_program("emitter Point { name jet\n emission_rate 0\n time_to_live 0.2 }\n"
                     "system on signal hit(vec3 p) { emit jet 2 at p }"),
        NULL);
    assert_ok(mote_world_keep(world, handle, true));
    step(3, 0.1F);
    assert_ok(mote_effect_signal(mote_world_get(world, handle), "hit", (float[]){1, 2, 3}, 3));
    assert_ok(mote_world_keep(world, handle, false));
    step(1, 0.1F);
    assert_int_equal(count_of(handle), 2);
    step(4, 0.1F);
    assert_int_equal(live_effects(), 0);
}

static void a_one_shot_that_timed_out_unseen_is_retired(void **state)
{
    (void)state;
    mote_program *program = host_program("nonvisible_update_timeout 0.3\n"
                                         "particle_width 1\n particle_height 1\n" BURST(
                                             1) "emitter Point { name flame\n enabled false }");
    world = mote_world_create(NULL);
    const mote_handle seen = mote_world_play(world, program, NULL);
    const mote_handle unseen = mote_world_play(world, program, AT(500, 0, 0));
    const mote_handle torch = mote_world_play(world, program, AT(500, 0, 0));
    assert_ok(mote_effect_enable(mote_world_get(world, torch), "flame", true));
    mote_draw_list *list = mote_draw_list_create(NULL);
    const mote_camera camera = mote_camera_flat(-10, 10, -10, 10);
    for (int frame = 0; frame < 6; frame++) {
        size_t count;
        step(1, 0.1F);
        mote_effect *const *effects = mote_world_effects(world, &count);
        assert_ok(mote_draw_list_build(list, effects, count, &camera));
        assert_true(frame > 1 || mote_world_get(world, unseen));
    }
    mote_draw_list_destroy(list);
    assert_non_null(mote_world_get(world, seen));
    assert_null(mote_world_get(world, unseen));
    assert_non_null(mote_world_get(world, torch));
}

static void later_effects_get_the_worlds_viewer_axes_and_shifted_level(void **state)
{
    (void)state;
    static const mote_mesh_vertex corners[] = {
        {.position = {-99, -99, 0}}, {.position = {99, -99, 0}}, {.position = {0, 99, 0}}};
    host_load("particle_system Drop { attribute seen = to_host(viewer)\n"
              "  emitter Point { burst 1\n direction 0 -1 0\n velocity 20 }\n"
              "  affector MeshCollider { bounce 0 } }\n"
              "particle_system Test { system on start { play Drop } }");
    mote_program *program = mote_library_program(host_library(), "Test");
    mote_level *level = mote_level_create(&(mote_mesh){.vertices = corners,
                                                       .indices = (uint32_t[]){0, 1, 2},
                                                       .vertex_count = 3,
                                                       .index_count = 3},
                                          NULL);
    world = mote_world_create(NULL);
    assert_ok(mote_world_set_conventions(world, &(mote_conventions){.up = MOTE_UP_Z}));
    assert_ok(mote_world_set_level(world, level));
    mote_level_destroy(level);
    assert_ok(mote_world_set_viewer(world, (float[]){1, 2, 3}));
    const mote_handle before = mote_world_play(world, program, AT(4, 5, 6));
    assert_ok(mote_world_shift(world, (float[]){0, 0, -10}));
    const mote_handle after = mote_world_play(world, program, AT(4, 5, -4));
    assert_ok(mote_effect_set_scale(mote_world_get(world, after), 2));
    step(10, 0.1F);
    for (mote_handle handle = before; handle <= after; handle++) {
        assert_attribute(mote_world_get(world, handle), "Drop/position", 4, 5, -10);
        assert_attribute(mote_world_get(world, handle), "Drop/seen", 1, 2, -7);
    }
}

static void later_effects_find_their_mesh_shifted_whenever_the_level_came(void **state)
{
    (void)state;
    host_load("particle_system Test { emitter Point { burst 1\n direction 0 -1 0\n velocity 20 }\n"
              "  affector MeshCollider { mesh Disc\n bounce 0 } }");
    world = mote_world_create(NULL);
    assert_ok(mote_world_shift(world, (float[]){0, -10, 0}));
    assert_ok(mote_world_set_level(world, NULL));
    const mote_handle drop =
        mote_world_play(world, mote_library_program(host_library(), "Test"), AT(0.1F, -4, 0));
    step(10, 0.1F);
    assert_near(host_read(mote_world_get(world, drop), "position").values[1], -10, 1e-3);
}

/* ---- Memory -------------------------------------------------------------------------------- */

/* Twice a second an impact, and every two seconds a rocket with a trail that ends in another. */
static void play_for(unsigned seconds, mote_draw_list *list)
{
    mote_program *impact = mote_library_program(host_library(), "Impact");
    mote_program *rocket = mote_library_program(host_library(), "Rocket");
    const mote_camera camera = mote_camera_flat(-100, 100, -100, 100);
    for (unsigned frame = 0; frame < 8 * seconds; frame++) {
        size_t count;
        if (frame % 4 == 0)
            assert_true(mote_world_play(world, impact, AT((float)(frame % 32), 0, 0)));
        if (frame % 16 == 0)
            assert_true(mote_world_play(world, rocket, NULL));
        step(1, 0.125F);
        mote_effect *const *effects = mote_world_effects(world, &count);
        assert_ok(mote_draw_list_build(list, effects, count, &camera));
    }
}

static void an_hour_of_play_allocates_nothing(void **state)
{
    (void)state;
    host_load("particle_system Impact { " IMPACT "on death { notify cooled } }\n"
              "particle_system Trail { emitter Point { emission_rate 8\n time_to_live 1 } }\n"
              "particle_system Rocket { emitter Point { burst 1\n time_to_live 3 }\n"
              "  on spawn { play Trail attached }\n on death { play Impact } }");
    const mote_allocator allocator = heap_allocator(&heap);
    world = mote_world_create(&(mote_world_desc){.particle_budget = 40, .allocator = allocator});
    mote_draw_list *list = mote_draw_list_create(&allocator);
    play_for(60, list);
    const size_t requests = heap.requests, bytes = heap.bytes;
    play_for(3600, list);
    assert_int_equal(heap.requests, requests);
    assert_int_equal(heap.bytes, bytes);
    assert_in_range(live_particles(), 10, 40);
    mote_draw_list_destroy(list);
}

static void a_world_survives_a_full_heap(void **state)
{
    (void)state;
    mote_program *program = host_program(IMPACT);
    world = mote_world_create(&(mote_world_desc){.allocator = heap_allocator(&heap)});
    const mote_handle handle = mote_world_play(world, program, NULL);
    heap.is_full = true;
    assert_null(mote_world_create(&(mote_world_desc){.allocator = heap_allocator(&heap)}));
    assert_int_equal(mote_world_play(world, program, NULL), 0);
    assert_non_null(mote_world_get(world, handle));
    assert_int_equal(mote_world_step(world, 0.1F), MOTE_ERROR_MEMORY);
    heap.is_full = false;
    assert_true(mote_world_play(world, program, NULL));
    step(1, 0.1F);
    assert_int_equal(live_particles(), 8);
}

/* ---- The budget ---------------------------------------------------------------------------- */

#define TORCH "quota 999\n emitter Point { emission_rate 100\n time_to_live 2 }"

static void the_budget_thins_the_far_and_unimportant_first_and_evenly(void **state)
{
    (void)state;
    enum { BUDGET = 800, TORCHES = 10 };
    mote_program *program = host_program(TORCH);
    world = mote_world_create(&(mote_world_desc){.particle_budget = BUDGET});
    mote_handle torches[TORCHES];
    for (int i = 0; i < TORCHES; i++)
        torches[i] = mote_world_play(world, program, AT(100 + 10.0F * (float)i, 0, 0));
    assert_ok(mote_world_set_viewer(world, (float[]){100, 0, 0}));
    assert_ok(mote_world_set_priority(world, torches[9], 100));
    for (int frame = 0; frame < 300; frame++) {
        step(1, 0.05F);
        assert_in_range(live_particles(), frame < 100 ? 0 : BUDGET * 0.9, BUDGET);
    }
    assert_in_range(count_of(torches[0]), 195, 205);
    assert_in_range(count_of(torches[9]), 195, 205);
    for (int i = 1; i < 8; i++)
        assert_in_range(count_of(torches[i + 1]), 10, count_of(torches[i]));

    for (int i = 0; i < 7; i++)
        assert_ok(mote_world_remove(world, torches[i]));
    step(100, 0.05F);
    assert_in_range(count_of(torches[8]), 195, 205);
}

static void a_near_burst_takes_the_room_of_far_effects_at_once(void **state)
{
    (void)state;
    mote_program *program = host_program("quota 999\n" BURST(100));
    world = mote_world_create(&(mote_world_desc){.particle_budget = 250});
    const mote_handle far = mote_world_play(world, program, AT(50, 0, 0));
    const mote_handle middle = mote_world_play(world, program, AT(20, 0, 0));
    step(2, 0.1F);
    assert_int_equal(live_particles(), 200);
    const mote_handle near = mote_world_play(world, program, NULL);
    step(1, 0.1F);
    assert_int_equal(count_of(near), 100);
    assert_int_equal(count_of(middle), 100);
    assert_int_equal(count_of(far), 50);
    assert_near(mote_effect_statistic(mote_world_get(world, far), MOTE_STATISTIC_DROPPED), 50, 0);
}

static void threads_change_no_bit(void **state)
{
    (void)state;
    mote_program *program = host_program("quota 99\n emitter Box { emission_rate 50 }");
    mote_thread_pool *pool = mote_thread_pool_create(3);
    mote_world_desc desc = {.seed = 3, .particle_budget = 2000};
    world = mote_world_create(&desc);
    desc.jobs = mote_thread_pool_jobs(pool);
    mote_world *threaded = mote_world_create(&desc);
    for (int frame = 0; frame < 100; frame++) {
        mote_world_play(world, program, AT((float)frame, 0, 0));
        mote_world_play(threaded, program, AT((float)frame, 0, 0));
        step(1, 0.05F);
        assert_ok(mote_world_step(threaded, 0.05F));
    }
    for (mote_handle handle = 1; handle <= 100; handle++) {
        mote_effect *twin = mote_world_get(threaded, handle);
        assert_int_equal(mote_effect_count(twin), count_of(handle));
        assert_true(!count_of(handle) || host_are_twins(mote_world_get(world, handle), twin));
    }
    assert_in_range(live_particles(), 1800, 2000);
    mote_world_destroy(threaded);
    mote_thread_pool_destroy(pool);
}

static void bad_arguments_are_refused(void **state)
{
    (void)state;
    mote_program *program = host_program(IMPACT);
    world = mote_world_create(NULL);
    const mote_handle handle = mote_world_play(world, program, NULL);
    size_t count = 1;
    assert_null(mote_world_effects(NULL, &count));
    assert_int_equal(count, 0);
    assert_int_equal(mote_world_play(NULL, program, NULL), 0);
    assert_int_equal(mote_world_play(world, NULL, NULL), 0);
    assert_int_equal(mote_world_play(world, program, AT(NAN, 0, 0)), 0);
    assert_null(mote_world_next_event(NULL, NULL));
    const mote_status refusals[] = {
        mote_world_step(NULL, 1),
        mote_world_step(world, -1),
        mote_world_step(world, NAN),
        mote_world_set_priority(world, handle, 0),
        mote_world_keep(NULL, handle, true),
        mote_world_shift(world, NULL),
        mote_world_shift(world, (float[]){INFINITY, 0, 0}),
        mote_world_set_viewer(world, NULL),
        mote_world_set_level(NULL, NULL),
        mote_world_set_conventions(world, &(mote_conventions){.up = MOTE_UP_Z + 1}),
        mote_world_clear(NULL),
    };
    for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++)
        assert_int_equal(refusals[i], MOTE_ERROR_ARGUMENT);
    assert_int_equal(live_effects(), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_handle_never_names_another_effect),
        WORLD_TEST(a_reused_effect_is_as_new_and_may_be_given_a_seed),
        WORLD_TEST(the_last_event_of_a_retired_effect_is_not_lost),
        WORLD_TEST(a_kept_effect_waits_for_signals),
        WORLD_TEST(a_one_shot_that_timed_out_unseen_is_retired),
        WORLD_TEST(later_effects_get_the_worlds_viewer_axes_and_shifted_level),
        WORLD_TEST(later_effects_find_their_mesh_shifted_whenever_the_level_came),
        WORLD_TEST(an_hour_of_play_allocates_nothing),
        WORLD_TEST(a_world_survives_a_full_heap),
        WORLD_TEST(the_budget_thins_the_far_and_unimportant_first_and_evenly),
        WORLD_TEST(a_near_burst_takes_the_room_of_far_effects_at_once),
        WORLD_TEST(threads_change_no_bit),
        WORLD_TEST(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
