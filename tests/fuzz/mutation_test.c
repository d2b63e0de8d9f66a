/* The fuzzers' targets, on their own samples and on the examples: cut off, or half changed. */
#include "mote_compiler.h"
#include "tests/fuzz/generator.h"
#include "tests/fuzz/kept_assets.h"
#include "tests/fuzz/script_targets.h"
#include "tests/support/random.h"
#include "tests/support/support.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* How many seeds each test tries. */
enum { CUTS = 10, MUTANTS = 6, BROKEN_SCRIPTS = 40, RUNS = 1 };
enum { LONGEST_SPLICE = 40 };

/* An exact copy lets a sanitizer see any read past the end. */
static struct verdict try_copy(const struct fuzz_target *target, const void *input, size_t size)
{
    uint8_t *bytes = malloc(size ? size : 1);
    assert_non_null(bytes);
    const struct verdict verdict = target->try(memcpy(bytes, input, size), size);
    free(bytes);
    return verdict;
}

/* ---- Each target's samples ----------------------------------------------------------------- */

static const struct fuzz_target *current_target;
static uint64_t current_seed;
static size_t samples_tried;

static void try_mutant(const void *sample, size_t size, uint64_t *random)
{
    static const uint8_t awkward[] = {0, 1, 0x7f, 0x80, 0xff, '-', '9', '"', '{', '}', '\n'};
    uint8_t *mutant = memcpy(malloc(size), sample, size);
    const uint32_t place = random_below(random, (uint32_t)size), way = random_below(random, 4);
    if (way == 0)
        size = place;
    else if (way == 1)
        mutant[place] ^= 1U << random_below(random, 8);
    else
        mutant[place] = awkward[random_below(random, sizeof awkward)];
    const char *fault = try_copy(current_target, mutant, size).fault;
    free(mutant);
    if (fault)
        fail_msg("%s: %s, after a change at byte %u", current_target->name, fault, place);
}

static void try_sample(const void *sample, size_t size)
{
    const struct verdict verdict = try_copy(current_target, sample, size);
    if (verdict.fault || !verdict.is_accepted)
        fail_msg("%s: %s", current_target->name,
                 verdict.fault ? verdict.fault : "one of its samples was refused");
    uint64_t random = current_seed << 32 | samples_tried++;
    for (unsigned i = 0; i < current_target->mutants; i++)
        try_mutant(sample, size, &random);
}

static void each_target_accepts_its_samples_and_survives_their_mutants(void **state)
{
    (void)state;
    for (current_seed = first_seed(); start_seed(current_seed, RUNS); current_seed++) {
        for (size_t i = 0; (current_target = fuzz_targets[i]); i++) {
            if (current_target->mutants == 0)
                continue;
            samples_tried = 0;
            current_target->list_samples(try_sample);
            assert_true(samples_tried > 0);
        }
    }
}

/* ---- The examples -------------------------------------------------------------------------- */

static void check(const char *name, const char *text, size_t size)
{
    const char *fault = try_copy(&check_target, text, size).fault;
    if (fault)
        fail_msg("%s, from %s:\n%.*s", fault, name, (int)size, text);
}

static void for_each_example(void (*visit)(const char *name, const char *text, size_t size,
                                           uint64_t seed),
                             uint64_t seed)
{
    scratch_write("common.particle", scratch_read(project_path("examples/common.particle"), NULL));
    glob_t found;
    assert_int_equal(glob(project_path("examples/*.particle"), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        size_t size;
        const char *text = scratch_read(found.gl_pathv[i], &size);
        visit(found.gl_pathv[i], text, size, seed);
    }
    globfree(&found);
}

static void cut_off(const char *name, const char *text, size_t size, uint64_t seed)
{
    uint64_t random = seed << 32 | size;
    check(name, text, random_below(&random, (uint32_t)size));
}

static void an_example_may_be_cut_off_anywhere(void **state)
{
    (void)state;
    for (uint64_t seed = first_seed(); start_seed(seed, CUTS); seed++)
        for_each_example(cut_off, seed);
}

/* Deletes some bytes, and in their place puts a token or a piece from elsewhere in the text. */
static const char *mutate(const char *text, size_t size, uint64_t *random)
{
    static const char *const tokens[] = {"",  "{",    "}",  "(", "\n", "=",  "\"",   "/*",
                                         "-", "1e39", "..", "$", ":",  ".x", "\033", "\xff"};
    const uint32_t place = random_below(random, (uint32_t)size);
    const size_t rest = place + strnlen(text + place, random_below(random, 8));
    const bool splices = random_below(random, 2);
    const char *piece = splices ? text + random_below(random, (uint32_t)size)
                                : tokens[random_below(random, sizeof tokens / sizeof *tokens)];
    const int length = splices ? (int)random_below(random, LONGEST_SPLICE) : LONGEST_SPLICE;
    return scratch_format("%.*s%.*s%s", (int)place, text, length, piece, text + rest);
}

static void check_mutant(const char *name, const char *text, size_t size, uint64_t seed)
{
    uint64_t random = seed << 32 | size;
    const char *mutant = mutate(text, size, &random);
    check(name, mutant, strlen(mutant));
}

static void a_mutated_example_is_accepted_or_explained(void **state)
{
    (void)state;
    for (uint64_t seed = first_seed(); start_seed(seed, MUTANTS); seed++)
        for_each_example(check_mutant, seed);
}

static void a_script_full_of_blunders_is_accepted_or_explained(void **state)
{
    (void)state;
    for (uint64_t seed = first_seed(); start_seed(seed, BROKEN_SCRIPTS); seed++) {
        char *script = generate_script(seed, STYLE_BROKEN);
        assert_non_null(script);
        check("the generator", script, strlen(script));
        free(script);
    }
}

static void run_as_it_is(const char *name, const char *text, size_t size, uint64_t seed)
{
    mote_library *library = mote_library_create(NULL);
    assert_int_equal(mote_library_load_text(library, "intact.particle", text, size), MOTE_OK);
    /* The JIT makes the costly images here, and the evaluator finds them kept. */
    assert_int_equal(mote_library_check(library, mote_library_system(library, 0)), MOTE_OK);
    mote_library_destroy(library);
    const char *fault = run_both_ways((const uint8_t *)text, size, seed + size).fault;
    if (fault)
        fail_msg("%s, in %s", fault, name);
}

static void an_example_gives_the_evaluators_bits(void **state)
{
    (void)state;
    for (uint64_t seed = first_seed(); start_seed(seed, RUNS); seed++)
        for_each_example(run_as_it_is, seed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_target_accepts_its_samples_and_survives_their_mutants),
        SCRATCH_TEST(an_example_may_be_cut_off_anywhere),
        SCRATCH_TEST(a_mutated_example_is_accepted_or_explained),
        SCRATCH_TEST(a_script_full_of_blunders_is_accepted_or_explained),
        SCRATCH_TEST(an_example_gives_the_evaluators_bits),
    };
    return cmocka_run_group_tests(tests, NULL, release_kept_assets);
}
