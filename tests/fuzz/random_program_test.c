/* Random scripts give the same particles however they are run. A script that fails is printed. */
#include "mote_compiler.h"
#include "runtime/program/cpu_level.h"
#include "tests/fuzz/generator.h"
#include "tests/fuzz/twins.h"
#include "tests/support/random.h"
#include "tests/support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK = 16384 }; /* particles in one job */

/* How far a derived attribute may be from a stored one. */
static const float ROUNDING = 1e-4F;

struct script {
    char *text;
    mote_library *library;
    mote_program *program;
    bool reads_too_much; /* in its pixel and vertex code */
};

/* Takes over the text. */
static struct script compile_text(char *text, const char *cpu)
{
    struct script script = {.text = text,
                            .library = mote_library_create(&(mote_library_desc){.cpu = cpu})};
    assert_non_null(script.text);
    mote_library_load_text(script.library, "random.particle", script.text, strlen(script.text));
    script.program = mote_library_program(script.library, "Random");
    const mote_diagnostic *diagnostic;
    while (!script.program && (diagnostic = mote_library_next_diagnostic(script.library))) {
        script.reads_too_much |= strstr(diagnostic->message, "read too many floats") != NULL;
        fputs(diagnostic->text, stderr);
    }
    return script;
}

static void discard(struct script script)
{
    mote_library_destroy(script.library);
    free(script.text);
}

/* The generator does not count floats, so a script that is past that limit is replaced. */
static struct script compile(uint64_t seed, enum script_style style, const char *cpu)
{
    const struct script script = compile_text(generate_script(seed, style), cpu);
    if (!script.reads_too_much)
        return script;
    discard(script);
    return compile_text(generate_script(~seed, style), cpu);
}

/* Gives the most particles that were alive at once, or 0 after a failure. */
static size_t compare(struct twins twins, struct script a, struct script b, size_t *failures)
{
    twins.programs[0] = a.program;
    twins.programs[1] = b.program;
    if (twins_agree(&twins))
        return twins.most_particles;
    fprintf(stderr, "%sSeed %lu: %s\n", b.text, (unsigned long)twins.seed, twins.difference);
    ++*failures;
    return 0;
}

/* `try` gives how much it compared, such as a number of particles. Scripts that do nothing would
 * agree anyway, so most seeds must reach `least_wanted`. */
static void for_each_seed(size_t (*try)(uint64_t seed, size_t *failures), uint64_t usual_count,
                          size_t least_wanted)
{
    size_t tried = 0;
    size_t failures = 0;
    size_t lively = 0;
    for (uint64_t seed = first_seed(); start_seed(seed, usual_count); seed++, tried++)
        lively += try(seed, &failures) >= least_wanted;
    assert_int_equal(failures, 0);
    if (2 * lively <= tried)
        fail_msg("nothing differed, but only %zu of %zu scripts did enough to tell", lively, tried);
}

static size_t try_each_cpu(uint64_t seed, size_t *failures)
{
    static const struct {
        const char *name;
        enum cpu_level level;
    } cpus[] = {
        {NULL, CPU_BASELINE},       {"evaluator:baseline", CPU_BASELINE},
#ifdef __x86_64__
        {"x86-64", CPU_BASELINE},   {"x86-64-v2", CPU_SSE4},
        {"x86-64-v3:16", CPU_AVX2},
#endif
    };
    const struct script evaluated = compile(seed, STYLE_WILD, "evaluator");
    size_t particles = 0;
    for (size_t i = 0; i < sizeof cpus / sizeof *cpus; i++) {
        if (cpus[i].level > cpu_level()) {
            print_message("This CPU cannot run code for %s.\n", cpus[i].name);
            continue;
        }
        const struct script compiled = compile(seed, STYLE_WILD, cpus[i].name);
        const size_t earlier = *failures;
        particles =
            compare((struct twins){.seed = seed, .steps = 30}, evaluated, compiled, failures);
        if (*failures > earlier)
            fprintf(stderr, "That was on %s.\n", cpus[i].name ? cpus[i].name : "this CPU");
        discard(compiled);
    }
    discard(evaluated);
    return particles;
}

static void machine_code_gives_the_evaluators_bits(void **state)
{
    (void)state;
    for_each_seed(try_each_cpu, 5, 17);
}

static size_t try_threads(uint64_t seed, size_t *failures)
{
    const struct script script = compile(seed, STYLE_CROWD, NULL);
    mote_thread_pool *pool = mote_thread_pool_create(2 + seed % 3);
    const struct twins twins = {.seed = seed, .steps = 12, .jobs[1] = mote_thread_pool_jobs(pool)};
    const size_t particles = compare(twins, script, script, failures);
    mote_thread_pool_destroy(pool);
    discard(script);
    return particles;
}

static void threads_change_no_bit(void **state)
{
    (void)state;
    for_each_seed(try_threads, 3, 2 * BLOCK + 1);
}

/* Compares `cpu` on one thread with this CPU on three. */
static size_t try_filling_holes(const char *cpu, unsigned rate, uint64_t seed, size_t *failures)
{
    const char *text = scratch_format(
        "material Added { technique { pass { scene_blend add\n depth_write off } } }\n"
        "particle_system Random\n{\nquota 400000\n material Added\n"
        "emitter Box { emission_rate %u\n angle 60\n time_to_live_min 0.01\n"
        "time_to_live_max 0.4 }\n on spawn { if id %% 7 == 0 { kill } }\n}\n",
        rate);
    const struct script alone = compile_text(strdup(text), cpu);
    const struct script shared = compile_text(strdup(text), NULL);
    mote_thread_pool *pool = mote_thread_pool_create(3);
    const struct twins twins = {.seed = seed,
                                .steps = 12,
                                .jobs[1] = mote_thread_pool_jobs(pool),
                                .reads_only_at_end = true};
    const size_t particles = compare(twins, alone, shared, failures);
    mote_thread_pool_destroy(pool);
    discard(alone);
    discard(shared);
    return particles;
}

static size_t try_small_pool(uint64_t seed, size_t *failures)
{
    return try_filling_holes("evaluator", 100000, seed, failures);
}

/* Too large for the CPU's cache. */
static size_t try_large_pool(uint64_t seed, size_t *failures)
{
    return try_filling_holes(NULL, 3000000, seed, failures);
}

static void a_pool_that_fills_holes_is_the_same_on_any_cpu_and_threads(void **state)
{
    (void)state;
    for_each_seed(try_small_pool, 1, 10001);
    for_each_seed(try_large_pool, 1, 350001);
}

static size_t try_storing(uint64_t seed, size_t *failures)
{
    const struct script derived = compile(seed, STYLE_SMOOTH, "evaluator");
    const struct script stored = compile(seed, STYLE_STORED, "evaluator");
    const size_t particles =
        compare((struct twins){.seed = seed, .steps = 30, .tolerance = ROUNDING}, stored, derived,
                failures);
    discard(derived);
    discard(stored);
    return particles;
}

/* The evaluator runs what the storage passes made, so it cannot catch their mistakes. */
static void a_derived_attribute_matches_a_stored_one(void **state)
{
    (void)state;
    for_each_seed(try_storing, 20, 17);
}

static bool are_within_rounding(const char *first, const char *second)
{
    struct script scripts[2];
    for (size_t i = 0; i < 2; i++) {
        const char *text = scratch_format("particle_system Random\n{\nattribute heat = %s\n"
                                          "emitter Point { emission_rate 1000 }\n}\n",
                                          i ? second : first);
        scripts[i] = compile_text(strdup(text), "evaluator");
        assert_non_null(scripts[i].program);
    }
    struct twins twins = {
        {scripts[0].program, scripts[1].program}, .steps = 2, .tolerance = ROUNDING};
    const bool agree = twins_agree(&twins);
    discard(scripts[0]);
    discard(scripts[1]);
    return agree;
}

static void the_comparison_allows_one_part_in_ten_thousand_and_no_more(void **state)
{
    (void)state;
    assert_true(are_within_rounding("100", "100.009"));
    assert_false(are_within_rounding("100", "100.011"));
    assert_false(are_within_rounding("0", "0.00011"));
    assert_false(are_within_rounding("infinity", "1"));
    assert_false(are_within_rounding("1", "0 / 0"));
}

static size_t try_other_machines(uint64_t seed, size_t *failures)
{
    static const mote_output_desc machines[] = {
        {.target = "aarch64-linux-gnu"},
        {.target = "x86_64-linux-gnu", .cpu = "x86-64-v4"},
        {.target = "wasm32-unknown-emscripten"},
        {.target = "x86_64-pc-windows-msvc", .cpu = "x86-64-v3"}};
    const struct script script = compile(seed, STYLE_WILD, "evaluator");
    mote_output output = {0};
    for (size_t i = 0; i < sizeof machines / sizeof *machines; i++)
        *failures += mote_library_output(script.library, &machines[i], &output) != MOTE_OK;
    discard(script);
    return output.size;
}

/* LLVM ends the process when it meets an operation that a target lacks. */
static void any_script_compiles_for_other_machines(void **state)
{
    (void)state;
    for_each_seed(try_other_machines, 2, 1);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(machine_code_gives_the_evaluators_bits),
        cmocka_unit_test(threads_change_no_bit),
        SCRATCH_TEST(a_pool_that_fills_holes_is_the_same_on_any_cpu_and_threads),
        cmocka_unit_test(a_derived_attribute_matches_a_stored_one),
        SCRATCH_TEST(the_comparison_allows_one_part_in_ten_thousand_and_no_more),
        cmocka_unit_test(any_script_compiles_for_other_machines),
    };
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
