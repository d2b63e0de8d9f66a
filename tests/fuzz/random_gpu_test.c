/* Random scripts give the CPU's bits on the GPU. A script that fails is printed. */
#include "mote_compiler.h"
#include "tests/fuzz/generator.h"
#include "tests/fuzz/twins.h"
#include "tests/support/gpu.h"
#include "tests/support/random.h"
#include "tests/support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct tally {
    size_t tried, lively, failures;
};

/* A script whose pixel code reads more floats than there is room for has no program. */
static void try_script(struct tally *tally, uint64_t seed)
{
    char *text = generate_script(seed, STYLE_WILD);
    assert_non_null(text);
    mote_library *library =
        mote_library_create(&(mote_library_desc){.cpu = "evaluator", .gpu = true});
    mote_library_load_text(library, "random.particle", text, strlen(text));
    mote_program *program = mote_library_program(library, "Random");
    struct twins twins = {
        {program, program}, .device = test_device(DEVICE_AWKWARD), .seed = seed, .steps = 30};
    if (program && !twins_agree(&twins)) {
        fprintf(stderr, "%sSeed %lu: %s\n", text, (unsigned long)seed, twins.difference);
        tally->failures++;
    }
    if (twins.cpu_reason)
        print_message("It stayed on the CPU, as %s.\n", twins.cpu_reason);
    tally->tried++;
    tally->lively += twins.most_particles >= 17 && !twins.cpu_reason;
    mote_library_destroy(library);
    free(text);
}

static void the_gpu_gives_the_evaluators_bits(void **state)
{
    (void)state;
    struct tally tally = {0};
    for (uint64_t seed = first_seed(); start_seed(seed, 3); seed++)
        try_script(&tally, seed);
    assert_int_equal(tally.failures, 0);
    if (2 * tally.lively <= tally.tried)
        fail_msg("nothing differed, but only %zu of %zu scripts did enough on the GPU to tell",
                 tally.lively, tally.tried);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_gpu_gives_the_evaluators_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
