/* What saving and restoring promise a host, besides the same bits. */
#include "tests/fuzz/saves.h"
#include "tests/support/host.h"
#include "tests/support/random.h"

#include <stdlib.h>
#include <string.h>

/* The group's state: the sampler, and its edit. */
static mote_library *libraries[2];

static mote_program *sampler(bool is_edited)
{
    return mote_library_program(libraries[is_edited], "Sampler");
}

static mote_effect *run_sampler(mote_program *program, const mote_effect_desc *desc)
{
    mote_effect *effect = host_effect(program, desc);
    for (unsigned frame = 1; frame <= 7; frame++) {
        host_step(effect, 1, 0.03F);
        steer_sampler(effect, frame);
    }
    return effect;
}

/* Frees the second. */
static void assert_unchanged(struct save before, struct save after)
{
    assert_int_equal(after.size, before.size);
    assert_memory_equal(after.bytes, before.bytes, before.size);
    free(after.bytes);
}

/* ---- Saving --------------------------------------------------------------------------------- */

static void a_save_tells_its_size_and_writes_only_if_it_fits(void **state)
{
    (void)state;
    struct heap heap = {0};
    mote_effect *effect =
        mote_effect_create(sampler(false), &(mote_effect_desc){.allocator = heap_allocator(&heap)});
    host_step(effect, 5, 0.03F);
    const size_t requests = heap.requests;
    size_t size = 0, again = 0;
    assert_ok(mote_effect_save(effect, NULL, 0, &size));
    uint8_t *bytes = calloc(size + 2, 1);
    assert_int_equal(mote_effect_save(effect, bytes, size - 1, &again), MOTE_ERROR_ARGUMENT);
    assert_int_equal(again, size);
    assert_int_equal(bytes[0], 0);
    /* The bytes may be at any address. */
    assert_ok(mote_effect_save(effect, bytes + 1, size + 1, &again));
    assert_int_equal(again, size);
    assert_int_equal(bytes[size + 1], 0);
    assert_int_equal(heap.requests, requests);
    assert_ok(mote_effect_restore(effect, bytes + 1, size));

    assert_int_equal(mote_effect_save(NULL, NULL, 0, &size), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_effect_save(effect, NULL, 1, &size), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_effect_save(effect, bytes, size, NULL), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_effect_restore(NULL, bytes, size), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_effect_restore(effect, NULL, size), MOTE_ERROR_ARGUMENT);
    free(bytes);
    mote_effect_destroy(effect);
    assert_int_equal(heap.blocks, 0);
}

static void a_layer_with_hundreds_of_fields_is_saved_whole(void **state)
{
    (void)state;
    const char *body = "quota 40\n" BURST(40);
    for (unsigned i = 0; i < 64; i++)
        body = scratch_format("%sattribute wide%u = vec4(id, 1, 2, %u)\n", body, i, i);
    mote_effect *effect = host_start(body);
    host_step(effect, 1, 0.1F);
    const struct save save = save_effect(effect);
    effect = host_start("quota 40\n attribute wide63 = vec4(0)\n" BURST(40));
    assert_ok(mote_effect_restore(effect, save.bytes, save.size));
    assert_floats(host_read(effect, "wide63").values + (size_t)4 * 39, 4, 39, 1, 2, 63);
    free(save.bytes);
}

/* ---- Refusals ------------------------------------------------------------------------------- */

static void damaged_bytes_are_refused_and_change_nothing(void **state)
{
    (void)state;
    mote_effect *effect = run_sampler(sampler(false), NULL);
    const struct save before = save_effect(effect), save = sample_save(6), world = sample_save(1);
    for (size_t i = 0; i < save.size; i += i < 64 || save.size - i < 16 ? 1 : 7) {
        assert_int_equal(mote_effect_restore(effect, save.bytes, i), MOTE_ERROR_DAMAGED);
        save.bytes[i] ^= 1U << i % 8;
        assert_int_equal(mote_effect_restore(effect, save.bytes, save.size), MOTE_ERROR_DAMAGED);
        save.bytes[i] ^= 1U << i % 8;
    }
    assert_int_equal(mote_effect_restore(effect, world.bytes, world.size), MOTE_ERROR_DAMAGED);
    save.bytes[VERSION_AT]++;
    repair_save(save.bytes, save.size);
    assert_int_equal(mote_effect_restore(effect, save.bytes, save.size), MOTE_ERROR_VERSION);
    assert_unchanged(before, save_effect(effect));
    free(before.bytes);
    free(save.bytes);
    free(world.bytes);
}

static void mutated_saves_with_a_repaired_checksum_do_no_harm(void **state)
{
    (void)state;
    static const uint32_t words[] = {0, 1, 4, 0x7f800000, 0x7fffffff, 0xff7fffff, UINT32_MAX};
    enum { MUTANTS = 30 };
    size_t tried = 0, restored = 0;
    for (uint64_t seed = first_seed(); start_seed(seed, SAMPLE_SAVES); seed++) {
        const struct save save = sample_save(seed % SAMPLE_SAVES);
        uint8_t *mutant = malloc(save.size);
        uint64_t random = seed;
        for (unsigned i = 0; i < MUTANTS; i++, tried += 2) {
            memcpy(mutant, save.bytes, save.size);
            for (unsigned k = 0; k < 3; k++)
                memcpy(mutant + random_below(&random, (uint32_t)save.size - 3),
                       &words[random_below(&random, sizeof words / sizeof *words)], 4);
            const char *fault = try_save(mutant, save.size, &restored);
            if (fault)
                fail_msg("mutant %u: %s", i, fault);
        }
        free(mutant);
        free(save.bytes);
    }
    assert_in_range(restored, tried / 10, tried - tried / 10);
}

static void a_save_cannot_make_a_frame_last_for_days(void **state)
{
    (void)state;
    /* In an effect's save, and after the header. */
    enum { SPEED_AT = 8, LEFTOVER_AT = 241 };
    mote_effect *effect = host_start("iteration_interval 0.5\n" STREAM(1));
    host_step(effect, 1, 0.25F);
    const struct save save = save_effect(effect);
    uint8_t *body = save.bytes + HEADER_SIZE;
    assert_memory_equal(body + LEFTOVER_AT, &(double){0.25}, sizeof(double));
    memcpy(body + SPEED_AT, &(float){1e30F}, sizeof(float));
    memcpy(body + LEFTOVER_AT, &(double){1e30}, sizeof(double));
    repair_save(save.bytes, save.size);
    assert_ok(mote_effect_restore(effect, save.bytes, save.size));
    host_step(effect, 1, 0.01F);
    assert_near(mote_effect_statistic(effect, MOTE_STATISTIC_TIME), 11.5, 0);
    free(save.bytes);
}

/* Refuses one request. */
struct faulty_heap {
    struct heap heap;
    size_t fails_at;
};

static void *fail_once(void *context, void *block, size_t size)
{
    struct faulty_heap *faulty = context;
    faulty->heap.is_full = faulty->heap.requests == faulty->fails_at;
    return heap_allocator(&faulty->heap).reallocate(&faulty->heap, block, size);
}

/* Gives whether the restore got as far as that request. Some may fail without harm. */
static bool restore_with_a_failure(struct save save, mote_program *program, size_t request)
{
    struct faulty_heap faulty = {.fails_at = SIZE_MAX};
    mote_world *world = mote_world_create(&(mote_world_desc){.allocator = {fail_once, &faulty}});
    mote_effect *effect = mote_world_get(world, mote_world_play(world, program, NULL));
    assert_ok(mote_world_step(world, 0.04F));
    const struct save before = save_world(world);
    const size_t bytes = faulty.heap.bytes;
    faulty.fails_at = faulty.heap.requests + request;
    const mote_status status = save.bytes[SUBJECT_AT] == WORLD
                                   ? mote_world_restore(world, save.bytes, save.size, &program, 1)
                                   : mote_effect_restore(effect, save.bytes, save.size);
    const bool has_failed = faulty.heap.requests > faulty.fails_at;
    if (status != MOTE_OK) {
        assert_true(has_failed);
        assert_int_equal(status, MOTE_ERROR_MEMORY);
        assert_int_equal(faulty.heap.bytes, bytes);
        assert_unchanged(before, save_world(world));
    }
    mote_world_destroy(world);
    assert_int_equal(faulty.heap.blocks, 0);
    free(before.bytes);
    return has_failed;
}

static void restore_with_each_allocation_failing(struct save save, mote_program *program)
{
    size_t request = 0;
    while (restore_with_a_failure(save, program, request))
        request++;
    assert_true(request > 5);
}

static void running_out_of_memory_changes_nothing(void **state)
{
    (void)state;
    for (unsigned index = 4; index < 6; index++) {
        const struct save save = sample_save(index);
        restore_with_each_allocation_failing(save, sampler(false));
        restore_with_each_allocation_failing(save, sampler(true));
        free(save.bytes);
    }
}

static void a_save_fits_the_budget_that_it_was_made_in_and_no_much_smaller_one(void **state)
{
    (void)state;
    enum { BUDGET = 200000 };
    mote_program *program = host_program("quota 100000\n" BURST(100000));
    mote_effect *full = host_effect(program, &(mote_effect_desc){.memory_budget = BUDGET});
    mote_effect *small = host_effect(program, &(mote_effect_desc){.memory_budget = BUDGET / 4});
    host_step(full, 1, 0.1F);
    const size_t count = mote_effect_count(full);
    assert_in_range(count, 1000, 99999);
    const struct save save = save_effect(full);
    assert_ok(mote_effect_restore(full, save.bytes, save.size));
    assert_int_equal(mote_effect_count(full), count);
    assert_true(mote_effect_statistic(full, MOTE_STATISTIC_BYTES) <= BUDGET);
    assert_int_equal(mote_effect_restore(small, save.bytes, save.size), MOTE_ERROR_MEMORY);
    assert_int_equal(mote_effect_count(small), 0);
    free(save.bytes);
}

/* ---- Edits ---------------------------------------------------------------------------------- */

static void after_an_edit_a_restore_gives_what_a_reload_gives(void **state)
{
    (void)state;
    mote_library *library = load_sampler("evaluator", false);
    mote_program *program = mote_library_program(library, "Sampler");
    mote_effect *reloaded = run_sampler(program, &(mote_effect_desc){.seed = 9});
    const struct save save = save_effect(reloaded);
    edit_sampler(library, true);
    host_step(reloaded, 1, 0);

    /* This program has never been reloaded. */
    mote_effect *restored = host_effect(sampler(true), NULL);
    assert_ok(mote_effect_restore(restored, save.bytes, save.size));
    assert_true(host_are_twins(reloaded, restored));
    host_step(reloaded, 3, 0.03F);
    host_step(restored, 3, 0.03F);
    const struct save expected = save_effect(reloaded);
    assert_unchanged(expected, save_effect(restored));

    /* What was saved after a reload comes back exactly in a program that has had none. */
    mote_effect *again = host_effect(sampler(true), NULL);
    assert_ok(mote_effect_restore(again, expected.bytes, expected.size));
    assert_unchanged(expected, save_effect(again));
    host_step(again, 1, 0.03F);
    assert_near(mote_effect_statistic(again, MOTE_STATISTIC_RELOADS), 0, 0);
    free(expected.bytes);
    free(save.bytes);
    mote_library_destroy(library);
}

static void after_an_edit_the_youngest_fill_a_smaller_quota_in_birth_order(void **state)
{
    (void)state;
#define SHUFFLED \
    "blend add\n attribute float number = id\n on update { if id < 2 { kill } }\n" BURST(6)
    mote_effect *effect = host_start("quota 6\n" SHUFFLED);
    host_step(effect, 2, 0.1F);
    const struct save save = save_effect(effect);
    effect = host_start("quota 3\n" SHUFFLED);
    assert_ok(mote_effect_restore(effect, save.bytes, save.size));
    assert_attribute(effect, "number", 3, 4, 5);
    free(save.bytes);
}

static void after_an_edit_a_copy_goes_on_if_its_system_is_still_played(void **state)
{
    (void)state;
#define PLAYED "particle_system A {\n" BURST(2) "}\n particle_system B {\n" BURST(4) "}\n"
    host_load(PLAYED "particle_system Test { system on start { play A; play B } }");
    mote_effect *effect = host_effect(mote_library_program(host_library(), "Test"), NULL);
    host_step(effect, 2, 0.1F);
    assert_int_equal(mote_effect_count(effect), 6);
    const struct save save = save_effect(effect);
    host_load(PLAYED "particle_system Test { system on start { play B } }");
    assert_ok(mote_effect_restore(effect, save.bytes, save.size));
    host_step(effect, 1, 0.1F);
    assert_int_equal(mote_effect_count(effect), 4);
    free(save.bytes);
}

static void a_save_cannot_be_carried_over_without_the_library(void **state)
{
    (void)state;
    mote_library *library = load_sampler("evaluator", true);
    mote_effect *effect = host_effect(mote_library_program(library, "Sampler"), NULL);
    mote_library_destroy(library);
    const struct save save = sample_save(2);
    assert_int_equal(mote_effect_restore(effect, save.bytes, save.size), MOTE_ERROR_SCRIPT);
    assert_int_equal(mote_effect_count(effect), 0);
    free(save.bytes);
}

/* ---- Levels and worlds ---------------------------------------------------------------------- */

static void a_restored_effect_keeps_its_own_level(void **state)
{
    (void)state;
    static const mote_mesh_vertex vertices[] = {
        {.position = {-9, 1, -9}}, {.position = {9, 1, -9}}, {.position = {0, 1, 9}}};
    const mote_mesh ceiling = {.vertices = vertices,
                               .indices = (const uint32_t[]){0, 1, 2},
                               .vertex_count = 3,
                               .index_count = 3};
    mote_program *program = host_program(
        "emitter Point { burst 1\n direction 0 1 0\n velocity 2 }\n affector MeshCollider { }");
    mote_effect *open = host_effect(program, NULL), *roofed = host_effect(program, NULL);
    mote_level *level = mote_level_create(&ceiling, NULL);
    assert_ok(mote_effect_set_level(roofed, level));
    mote_level_destroy(level);
    host_step(open, 1, 0.1F);
    const struct save save = save_effect(open);
    assert_ok(mote_effect_restore(roofed, save.bytes, save.size));
    host_step(open, 10, 0.1F);
    host_step(roofed, 10, 0.1F);
    assert_attribute(open, "position", 0, 2, 0);
    assert_true(host_read(roofed, "position").values[1] <= 1);
    free(save.bytes);
}

static void a_world_needs_a_program_for_each_effect(void **state)
{
    (void)state;
    mote_program *programs[] = {mote_library_program(libraries[0], "Pop"), sampler(false), NULL};
    mote_world *world = mote_world_create(NULL);
    mote_world_play(world, programs[0], NULL);
    const struct save before = save_world(world), save = sample_save(5);
    assert_int_equal(mote_world_restore(world, save.bytes, save.size, programs, 1),
                     MOTE_ERROR_NOT_FOUND);
    assert_int_equal(mote_world_restore(world, save.bytes, save.size, &programs[2], 1),
                     MOTE_ERROR_NOT_FOUND);
    assert_int_equal(mote_world_restore(world, save.bytes, save.size, NULL, 1),
                     MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_world_restore(world, save.bytes, save.size - 1, programs, 2),
                     MOTE_ERROR_DAMAGED);
    assert_unchanged(before, save_world(world));
    assert_ok(mote_world_restore(world, save.bytes, save.size, programs, 3));
    assert_non_null(mote_effect_find(mote_world_get(world, 1), MOTE_MEMBER_SIGNAL, "kick"));
    assert_non_null(mote_world_get(world, 2));
    free(before.bytes);
    free(save.bytes);
    mote_world_destroy(world);
}

static void a_world_that_goes_back_repeats_its_seeds_but_not_its_handles(void **state)
{
    (void)state;
    mote_program *program = sampler(false);
    mote_world *world = mote_world_create(NULL);
    const struct save save = save_world(world);
    const mote_handle first = mote_world_play(world, program, NULL);
    const struct save played = save_effect(mote_world_get(world, first));
    assert_ok(mote_world_restore(world, save.bytes, save.size, NULL, 0));
    const mote_handle second = mote_world_play(world, program, NULL);
    assert_null(mote_world_get(world, first));
    assert_unchanged(played, save_effect(mote_world_get(world, second)));

    /* An effect that is restored in its world stays there. */
    assert_ok(mote_effect_restore(mote_world_get(world, second), played.bytes, played.size));
    assert_non_null(mote_world_get(world, second));
    free(played.bytes);
    free(save.bytes);
    mote_world_destroy(world);
}

static int load_samplers(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2; i++)
        libraries[i] = load_sampler("evaluator", i);
    return sampler(false) && sampler(true) ? 0 : -1;
}

static int destroy_samplers(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2; i++)
        mote_library_destroy(libraries[i]);
    return 0;
}

int main(int count, char **arguments)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_tells_its_size_and_writes_only_if_it_fits),
        HOST_TEST(a_layer_with_hundreds_of_fields_is_saved_whole),
        HOST_TEST(damaged_bytes_are_refused_and_change_nothing),
        cmocka_unit_test(mutated_saves_with_a_repaired_checksum_do_no_harm),
        HOST_TEST(a_save_cannot_make_a_frame_last_for_days),
        cmocka_unit_test(running_out_of_memory_changes_nothing),
        HOST_TEST(a_save_fits_the_budget_that_it_was_made_in_and_no_much_smaller_one),
        HOST_TEST(after_an_edit_a_restore_gives_what_a_reload_gives),
        HOST_TEST(after_an_edit_the_youngest_fill_a_smaller_quota_in_birth_order),
        HOST_TEST(after_an_edit_a_copy_goes_on_if_its_system_is_still_played),
        HOST_TEST(a_save_cannot_be_carried_over_without_the_library),
        HOST_TEST(a_restored_effect_keeps_its_own_level),
        cmocka_unit_test(a_world_needs_a_program_for_each_effect),
        cmocka_unit_test(a_world_that_goes_back_repeats_its_seeds_but_not_its_handles),
    };
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, load_samplers, destroy_samplers);
}
