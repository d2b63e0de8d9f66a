/* An effect starts on the interpreter, and changes to machine code unseen. The tests choose the
 * moment: their allocator holds up the library's threads until it is opened. */
#include "compiler/library/library.h"
#include "tests/support/deadline.h"
#include "tests/support/host.h"

#include <stdlib.h>
#include <string.h>

#define DT (1.0F / 60)
#define RAIN(force)                                                                       \
    "image Dot {\nsize 4 4\npixel = vec4(uv, 0, 1)\n}\n"                                  \
    "particle_system Rain {\nquota 300\n" STREAM(900) "on update { velocity.y -= " #force \
                                                      " * sample(Dot, vec2(age)).r * dt }\n}\n"

struct gate {
    pthread_t host;
    atomic_bool is_open;
    atomic_size_t blocks;
    atomic_size_t until_failure; /* of the other threads' requests; 0 is never */
    atomic_size_t until_host_failure;
};

static void *reallocate(void *context, void *block, size_t size)
{
    struct gate *gate = context;
    if (size == 0) {
        gate->blocks -= block != NULL;
        free(block);
        return NULL;
    }
    const bool is_host = pthread_equal(pthread_self(), gate->host);
    while (!is_host && !gate->is_open)
        sleep_milliseconds(1);
    atomic_size_t *until_failure = is_host ? &gate->until_host_failure : &gate->until_failure;
    if (*until_failure && atomic_fetch_sub(until_failure, 1) == 1)
        return NULL;
    gate->blocks += block == NULL;
    return realloc(block, size);
}

static mote_library *gated_library(struct gate *gate)
{
    *gate = (struct gate){.host = pthread_self()};
    return mote_library_create(
        &(mote_library_desc){.first_tier = MOTE_TIER_INTERPRETER, .allocator = {reallocate, gate}});
}

static void let_machine_code_come(struct gate *gate, mote_library *library)
{
    gate->is_open = true;
    mote_library_finish_compiling(library);
}

static mote_program *load(mote_library *library, const char *text, const char *system)
{
    assert_ok(mote_library_load_text(library, "a.particle", text, strlen(text)));
    mote_program *program = mote_library_program(library, system);
    assert_non_null(program);
    return program;
}

static bool is_interpreted(const mote_effect *effect)
{
    return mote_effect_statistic(effect, MOTE_STATISTIC_INTERPRETED) == 1;
}

/* A save holds all of an effect: its particles, timers, totals, events and copies. */
static void assert_same_bits(mote_effect *a, mote_effect *b)
{
    size_t sizes[2];
    void *saves[2];
    mote_effect *effects[] = {a, b};
    for (size_t i = 0; i < 2; i++) {
        assert_ok(mote_effect_save(effects[i], NULL, 0, &sizes[i]));
        saves[i] = malloc(sizes[i]);
        assert_ok(mote_effect_save(effects[i], saves[i], sizes[i], &sizes[i]));
    }
    assert_int_equal(sizes[0], sizes[1]);
    assert_memory_equal(saves[0], saves[1], sizes[0]);
    free(saves[0]);
    free(saves[1]);
}

/* Effect i has taken i steps when the machine code comes. */
static void change_at_each_step(const char *path, const char *system)
{
    enum { STEPS = 20 };
    struct gate gate;
    mote_library *libraries[] = {gated_library(&gate), mote_library_create(NULL)};
    mote_program *programs[2];
    for (size_t i = 0; i < 2; i++) {
        assert_ok(mote_library_load(libraries[i], project_path(path)));
        programs[i] = mote_library_program(libraries[i], system);
    }
    mote_effect *effects[STEPS + 1], *compiled = mote_effect_create(programs[1], NULL);
    for (unsigned i = 0; i <= STEPS; i++) {
        effects[i] = mote_effect_create(programs[0], NULL);
        host_step(effects[i], i, 4 * DT);
        assert_true(is_interpreted(effects[i]));
    }
    let_machine_code_come(&gate, libraries[0]);
    host_step(compiled, STEPS, 4 * DT);
    assert_true(mote_effect_count(compiled) > 64);
    for (unsigned i = 0; i <= STEPS; i++) {
        host_step(effects[i], STEPS - i, 4 * DT);
        assert_int_equal(is_interpreted(effects[i]), i == STEPS);
        assert_int_equal(mote_effect_statistic(effects[i], MOTE_STATISTIC_RELOADS), 0);
        assert_same_bits(effects[i], compiled);
        mote_effect_destroy(effects[i]);
    }
    mote_effect_destroy(compiled);
    for (size_t i = 0; i < 2; i++)
        mote_library_destroy(libraries[i]);
    assert_int_equal(gate.blocks, 0);
}

static void the_change_of_tier_alters_no_bit_whenever_it_comes(void **state)
{
    (void)state;
    change_at_each_step("tests/compiler/backend/replay.particle", "Replay");
    change_at_each_step("tests/compiler/backend/tiers.particle", "Shower");
}

static bool starts_interpreted(mote_library_desc desc)
{
    mote_library *library = mote_library_create(&desc);
    mote_effect *effect = mote_effect_create(load(library, RAIN(1), "Rain"), NULL);
    const bool has_tiers = library->backends.tiered != NULL;
    mote_library_finish_compiling(library);
    host_step(effect, 1, DT);
    assert_false(is_interpreted(effect));
    mote_effect_destroy(effect);
    mote_library_destroy(library);
    return has_tiers;
}

static void only_a_library_that_watches_starts_on_the_interpreter_unasked(void **state)
{
    (void)state;
    assert_false(starts_interpreted((mote_library_desc){0}));
    assert_true(starts_interpreted((mote_library_desc){.watch = true}));
    assert_true(starts_interpreted((mote_library_desc){.first_tier = MOTE_TIER_INTERPRETER}));
    assert_false(starts_interpreted(
        (mote_library_desc){.watch = true, .first_tier = MOTE_TIER_MACHINE_CODE}));
}

static void a_reload_goes_back_to_the_interpreter_and_changes_no_bit(void **state)
{
    (void)state;
    struct gate gate;
    mote_library *libraries[] = {gated_library(&gate), mote_library_create(NULL)};
    mote_effect *effects[2];
    for (size_t i = 0; i < 2; i++)
        effects[i] = mote_effect_create(load(libraries[i], RAIN(1), "Rain"), NULL);
    let_machine_code_come(&gate, libraries[0]);
    gate.is_open = false;
    for (size_t i = 0; i < 2; i++) {
        host_step(effects[i], 5, DT);
        assert_false(is_interpreted(effects[i]));
        load(libraries[i], RAIN(2), "Rain");
        host_step(effects[i], 5, DT);
        load(libraries[i], RAIN(3), "Rain");
        host_step(effects[i], 5, DT);
    }
    assert_true(is_interpreted(effects[0]));
    let_machine_code_come(&gate, libraries[0]);
    for (size_t i = 0; i < 2; i++)
        host_step(effects[i], 5, DT);
    assert_false(is_interpreted(effects[0]));
    assert_same_bits(effects[0], effects[1]);
    for (size_t i = 0; i < 2; i++) {
        mote_effect_destroy(effects[i]);
        mote_library_destroy(libraries[i]);
    }
    assert_int_equal(gate.blocks, 0);
}

static void a_paused_effect_changes_tier_too(void **state)
{
    (void)state;
    struct gate gate;
    mote_library *library = gated_library(&gate);
    mote_effect *effect = mote_effect_create(load(library, RAIN(1), "Rain"), NULL);
    host_step(effect, 1, 0);
    assert_true(is_interpreted(effect));
    let_machine_code_come(&gate, library);
    host_step(effect, 1, 0);
    assert_false(is_interpreted(effect));
    mote_effect_destroy(effect);
    mote_library_destroy(library);
}

static void an_effect_that_outlives_its_library_gets_its_machine_code(void **state)
{
    (void)state;
    struct gate gate;
    mote_library *library = gated_library(&gate);
    mote_effect *effect = mote_effect_create(load(library, RAIN(1), "Rain"), NULL);
    assert_true(is_interpreted(effect));
    gate.is_open = true;
    mote_library_destroy(library);
    host_step(effect, 2, DT);
    assert_false(is_interpreted(effect));
    assert_int_equal(mote_effect_count(effect), 30);
    mote_effect_destroy(effect);
    assert_int_equal(gate.blocks, 0);
}

static void an_effect_stays_interpreted_if_its_machine_code_cannot_be_made(void **state)
{
    (void)state;
    size_t nth = 0;
    for (bool has_failed = true; has_failed;) {
        struct gate gate;
        mote_library *library = gated_library(&gate);
        gate.until_failure = ++nth;
        mote_effect *effect = mote_effect_create(load(library, RAIN(1), "Rain"), NULL);
        let_machine_code_come(&gate, library);
        has_failed = gate.until_failure == 0;
        host_step(effect, 2, DT);
        assert_int_equal(is_interpreted(effect), has_failed);
        assert_int_equal(mote_effect_count(effect), 30);
        mote_effect_destroy(effect);
        mote_library_destroy(library);
        assert_int_equal(gate.blocks, 0);
    }
    assert_true(nth > 2);
}

static void compiling_can_be_tried_again_after_memory_ran_out(void **state)
{
    (void)state;
    size_t nth = 0;
    for (bool has_failed = true; has_failed;) {
        struct gate gate;
        mote_library *library = gated_library(&gate);
        assert_ok(mote_library_load_text(library, "a.particle", RAIN(1), strlen(RAIN(1))));
        gate.until_host_failure = ++nth;
        mote_library_program(library, "Rain");
        has_failed = gate.until_host_failure == 0;
        gate.until_host_failure = 0;
        assert_non_null(mote_library_program(library, "Rain"));
        gate.is_open = true;
        mote_library_destroy(library);
        assert_int_equal(gate.blocks, 0);
    }
    assert_true(nth > 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_change_of_tier_alters_no_bit_whenever_it_comes),
        SCRATCH_TEST(only_a_library_that_watches_starts_on_the_interpreter_unasked),
        SCRATCH_TEST(a_reload_goes_back_to_the_interpreter_and_changes_no_bit),
        SCRATCH_TEST(a_paused_effect_changes_tier_too),
        SCRATCH_TEST(an_effect_that_outlives_its_library_gets_its_machine_code),
        SCRATCH_TEST(an_effect_stays_interpreted_if_its_machine_code_cannot_be_made),
        SCRATCH_TEST(compiling_can_be_tried_again_after_memory_ran_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
