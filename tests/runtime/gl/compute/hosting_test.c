/* What a host does to an effect between steps works on the GPU as it does on the CPU. */
#include "tests/fuzz/saves.h"
#include "tests/runtime/gl/compute/pair.h"

#include <stdlib.h>

#define FOUNTAIN "quota 2000\n material Added\n" SPRAY(6000)
#define FALLING "affector LinearForce { force_vector 0 -9 0 }\n"

static mote_device *device(void)
{
    return test_device(DEVICE_AWKWARD);
}

static void assert_same_bounds(struct pair pair)
{
    mote_box boxes[2];
    assert_true(mote_effect_bounds(pair.cpu, &boxes[0]));
    assert_true(mote_effect_bounds(pair.gpu, &boxes[1]));
    assert_memory_equal(&boxes[0], &boxes[1], sizeof boxes[0]);
}

static void writes_shifts_and_restarts(void **state)
{
    (void)state;
    const struct pair pair = start_pair(device(), FOUNTAIN "writable position");
    mote_effect *const effects[] = {pair.cpu, pair.gpu};
    step_pair(pair, 15);
    const struct floats velocities = host_read(pair.cpu, "velocity");
    for (size_t i = 0; i < 2; i++) {
        assert_ok(mote_effect_write(effects[i], "position", velocities.values, velocities.count));
        assert_ok(mote_effect_shift(effects[i], (float[]){1, 2, 3}));
    }
    assert_same_bounds(pair);
    step_pair(pair, 2);
    for (size_t i = 0; i < 2; i++)
        assert_ok(mote_effect_shift(effects[i], (float[]){0.1F, -70, 0}));
    assert_same_bounds(pair);
    step_pair(pair, 2);
    assert_alike(pair);
    step_pair(pair, 2);
    for (size_t i = 0; i < 2; i++)
        assert_ok(mote_effect_reseed(effects[i], 9));
    assert_int_equal(mote_effect_count(pair.gpu), 0);
    step_pair(pair, 5);
    assert_alike(pair);
    assert_on_gpu(pair.gpu);
}

static void a_long_step_is_divided_alike(void **state)
{
    (void)state;
    const struct pair pair = start_pair(device(), "quota 50\n" SPRAY(100) FALLING);
    assert_ok(mote_effect_step(pair.cpu, 100));
    assert_ok(mote_effect_step(pair.gpu, 100));
    assert_alike(pair);
}

static void a_reload_keeps_the_particles_even_by_way_of_the_cpu(void **state)
{
    (void)state;
    static const char *const edits[] = {
        FOUNTAIN FALLING, FOUNTAIN "group tinted { on spawn { colour.r = 0\n disable tinted } }",
        "quota 600\n" SPRAY(6000) FALLING};
    const struct pair pair = start_pair(device(), FOUNTAIN);
    step_pair(pair, 15);
    for (size_t i = 0; i < 3; i++) {
        host_program(edits[i]);
        step_pair(pair, 2);
        assert_alike(pair);
        assert_true(mote_effect_statistic(pair.gpu, MOTE_STATISTIC_RELOADS) == (double)i + 1);
        if (i == 1)
            assert_on_cpu(pair.gpu, "enable or disable");
        else
            assert_on_gpu(pair.gpu);
    }
}

static void copy_by_saving(mote_effect *to, mote_effect *from)
{
    const struct save save = save_effect(from);
    assert_non_null(save.bytes);
    assert_ok(mote_effect_restore(to, save.bytes, save.size));
    free(save.bytes);
}

/* The CPU's library writes no shaders, which must not make its layout another. */
static void assert_saves_go_both_ways(const char *body)
{
    const char *script = scratch_format("particle_system Test\n{\n%s\n}\n", body);
    mote_library *plain = mote_library_create(NULL);
    assert_ok(mote_library_load_text(plain, "test.particle", script, strlen(script)));
    mote_program *program = mote_library_program(plain, "Test");
    mote_effect *cpu = host_effect(program, NULL);
    const struct pair pair = {
        host_effect(program, NULL),
        host_effect(host_program(body), &(mote_effect_desc){.device = device()})};
    host_step(pair.cpu, 12, FRAME);
    copy_by_saving(pair.gpu, pair.cpu);
    step_pair(pair, 6);
    copy_by_saving(cpu, pair.gpu);
    step_pair(pair, 6);
    host_step(cpu, 6, FRAME);
    assert_alike(pair);
    assert_true(host_are_twins(cpu, pair.cpu));
    assert_int_equal(mote_effect_count(cpu), mote_effect_count(pair.cpu));
    assert_true(mote_effect_statistic(pair.gpu, MOTE_STATISTIC_RELOADS) == 0);
    assert_on_gpu(pair.gpu);
    mote_library_destroy(plain);
}

static void a_save_of_either_processor_goes_on_on_the_other(void **state)
{
    (void)state;
    assert_saves_go_both_ways("quota 2000\n blend add\n" SPRAY(6000));
}

static void a_save_keeps_the_crowd_and_what_was_emitted_at_birth(void **state)
{
    (void)state;
    assert_saves_go_both_ways(
        "quota 500\n emitter Box { name box\n width 1\n height 1\n depth 1\n emission_rate 9000\n"
        "time_to_live 0.1 }\n on spawn { if id % 9 == 0 { emit box 2 } }\n"
        "on update { for other in neighbours(0.5) { position += (other.position - position) / 999 "
        "} }");
}

static void a_save_from_another_version_carries_over(void **state)
{
    (void)state;
    mote_effect *old = host_effect(host_program(FOUNTAIN), &(mote_effect_desc){.device = device()});
    host_step(old, 12, FRAME);
    const struct save save = save_effect(old);
    const struct pair pair = start_pair(device(), FOUNTAIN FALLING);
    assert_ok(mote_effect_restore(pair.cpu, save.bytes, save.size));
    assert_ok(mote_effect_restore(pair.gpu, save.bytes, save.size));
    free(save.bytes);
    assert_int_equal(mote_effect_count(pair.gpu), mote_effect_count(old));
    step_pair(pair, 3);
    assert_alike(pair);
    assert_on_gpu(pair.gpu);
}

/* A save has the counts of the last step's signals, but not their arguments. */
static void drawing_after_a_restore_sends_no_arguments_of_past_signals(void **state)
{
    (void)state;
    enum { SIGNALS = 2000 };
    mote_program *program = host_program(FOUNTAIN "system attribute total = 0\n"
                                                  "system on signal add(vec4 v) { total += v.x }");
    mote_effect *cpu = host_effect(program, NULL);
    for (unsigned i = 0; i < SIGNALS; i++)
        assert_ok(mote_effect_signal(cpu, "add", (float[]){1, 2, 3, 4}, 4));
    host_step(cpu, 1, FRAME);
    assert_true(host_get(cpu, "total") == SIGNALS);

    struct heap heap = {0};
    mote_effect *gpu = mote_effect_create(
        program, &(mote_effect_desc){.device = device(), .allocator = heap_allocator(&heap)});
    copy_by_saving(gpu, cpu);
    const size_t bytes = heap.bytes;
    const mote_camera camera = mote_camera_look_at((float[]){0, 0, 30}, (float[3]){0}, 60, 1);
    mote_draw_list *list = mote_draw_list_create(NULL);
    assert_ok(mote_draw_list_build(list, &gpu, 1, &camera));
    assert_non_null(mote_draw_list_batch(list, 0));
    mote_draw_list_destroy(list);
    assert_true(heap.bytes < bytes + SIGNALS * sizeof(float));

    const struct pair pair = {cpu, gpu};
    step_pair(pair, 2);
    assert_alike(pair);
    assert_on_gpu(gpu);
    mote_effect_destroy(gpu);
}

static mote_mesh triangle_at(float height, mote_mesh_vertex vertices[3])
{
    static const uint32_t indices[] = {0, 1, 2};
    const mote_mesh_vertex corners[] = {{{-50, height, -50}, {0, 1, 0}, {0, 0}},
                                        {{0, height, 50}, {0, 1, 0}, {1, 0}},
                                        {{50, height, -50}, {0, 1, 0}, {0, 1}}};
    return (mote_mesh){.vertices = memcpy(vertices, corners, sizeof corners),
                       .indices = indices,
                       .vertex_count = 3,
                       .index_count = 3};
}

/* The later ones are of the same sizes, and may be at the same addresses. */
static void the_hosts_images_meshes_and_levels_reach_the_gpu(void **state)
{
    (void)state;
    const struct pair pair = start_pair(
        device(),
        "quota 200\n param picture = image(\"Dot\")\n param shape = mesh(\"Cube\")\n"
        "emitter Point { emission_rate 600\n direction 0 -1 0\n velocity 60\n time_to_live 1 }\n"
        "on spawn { position = random_point(shape) * 0.1 + texel(picture, vec2(0)).rgb }\n"
        "affector MeshCollider { bounce 0.5 }\n}\n"
        "image Dot {\n size 2 2\n pixel = vec4(uv, 0, 1)");
    mote_effect *const effects[] = {pair.cpu, pair.gpu};
    step_pair(pair, 2);
    for (unsigned round = 1; round <= 3; round++) {
        mote_mesh_vertex vertices[3];
        const mote_mesh mesh = triangle_at(-(float)round, vertices);
        for (size_t i = 0; i < 2; i++) {
            assert_ok(mote_effect_set_level(effects[i], NULL));
            mote_level *level = mote_level_create(&mesh, NULL);
            assert_ok(mote_effect_set_level(effects[i], level));
            mote_level_destroy(level);
            assert_ok(mote_effect_set_mesh(effects[i], "shape", &mesh));
            assert_ok(mote_effect_set_image(effects[i], "picture",
                                            (uint8_t[]){(uint8_t)(60 * round), 0, 9, 255}, 1, 1));
        }
        step_pair(pair, 5);
        assert_alike(pair);
    }
    assert_on_gpu(pair.gpu);
}

static void assert_worlds_alike(mote_world *const worlds[2])
{
    size_t counts[2];
    mote_effect *const *cpu = mote_world_effects(worlds[0], &counts[0]);
    mote_effect *const *gpu = mote_world_effects(worlds[1], &counts[1]);
    assert_int_equal(counts[0], counts[1]);
    assert_true(counts[0] > 32);
    for (size_t i = 0; i < counts[0]; i++) {
        assert_on_gpu(gpu[i]);
        assert_int_equal(mote_effect_count(cpu[i]), mote_effect_count(gpu[i]));
        assert_true(!mote_effect_count(cpu[i]) || host_are_twins(cpu[i], gpu[i]));
    }
}

/* There are effects enough for two jobs, in which no context would be current. */
static void a_world_keeps_to_its_budget_alike_and_is_restored(void **state)
{
    (void)state;
    mote_program *program = host_program(FOUNTAIN);
    mote_thread_pool *pool = mote_thread_pool_create(2);
    mote_world *worlds[2];
    for (size_t i = 0; i < 2; i++) {
        worlds[i] = mote_world_create(&(mote_world_desc){.particle_budget = 9000,
                                                         .jobs = mote_thread_pool_jobs(pool),
                                                         .device = i ? device() : NULL});
        for (unsigned k = 0; k < 36; k++)
            mote_world_play(worlds[i], program, &(mote_transform){.position = {(float)k}});
        for (unsigned step = 0; step < 4; step++)
            assert_ok(mote_world_step(worlds[i], 0.05F));
    }
    assert_true(mote_effect_statistic(mote_world_get(worlds[1], 36), MOTE_STATISTIC_DROPPED) > 0);
    const struct save save = save_world(worlds[1]);
    assert_ok(mote_world_restore(worlds[1], save.bytes, save.size, &program, 1));
    free(save.bytes);
    for (size_t i = 0; i < 2; i++)
        assert_ok(mote_world_step(worlds[i], 0.05F));
    assert_worlds_alike(worlds);
    for (size_t i = 0; i < 2; i++)
        mote_world_destroy(worlds[i]);
    mote_thread_pool_destroy(pool);
}

static void births_past_the_memory_budget_are_dropped_with_no_error(void **state)
{
    (void)state;
    enum { BUDGET = 40000 };
    const mote_effect_desc desc = {.device = device(), .memory_budget = BUDGET};
    mote_effect *effect = host_effect(host_program("quota 9000\n" STREAM(60000)), &desc);
    host_step(effect, 8, FRAME);
    assert_ok(mote_effect_wait(effect));
    assert_on_gpu(effect);
    assert_in_range(mote_effect_count(effect), 256, 4000);
    assert_true(mote_effect_statistic(effect, MOTE_STATISTIC_BYTES) <= BUDGET);
    assert_true(mote_effect_statistic(effect, MOTE_STATISTIC_DROPPED) ==
                8000 - (double)mote_effect_count(effect));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_HOST_TEST(writes_shifts_and_restarts),
        GPU_HOST_TEST(a_long_step_is_divided_alike),
        GPU_HOST_TEST(a_reload_keeps_the_particles_even_by_way_of_the_cpu),
        GPU_HOST_TEST(a_save_of_either_processor_goes_on_on_the_other),
        GPU_HOST_TEST(a_save_keeps_the_crowd_and_what_was_emitted_at_birth),
        GPU_HOST_TEST(a_save_from_another_version_carries_over),
        GPU_HOST_TEST(drawing_after_a_restore_sends_no_arguments_of_past_signals),
        GPU_HOST_TEST(the_hosts_images_meshes_and_levels_reach_the_gpu),
        GPU_HOST_TEST(a_world_keeps_to_its_budget_alike_and_is_restored),
        GPU_HOST_TEST(births_past_the_memory_budget_are_dropped_with_no_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
