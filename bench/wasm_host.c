/* Times a system that was compiled ahead of time:  wasm_host SYSTEM EFFECTS WARM_UP_STEPS [NUMBER]
 *
 * It is built both natively and for wasm. It prints the cost of a step, and how many particles
 * there were, which shows that both did the same work. NUMBER is for the param of that name. */
#include "bench/timing.h"

#include <mote.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_EFFECTS = 1000, ROUNDS = 10, STEPS = 9 };

/* compare-wasm lists them, with a null at the end. */
extern const mote_embedded *const embedded_systems[];

struct scene {
    mote_effect *effects[MOST_EFFECTS];
    size_t count;
    size_t particles; /* steady after the warm-up */
};

static size_t step_scene(void *subject)
{
    const struct scene *scene = subject;
    if (mote_effect_step_many(scene->effects, scene->count, STEP_SECONDS, NULL) != MOTE_OK)
        give_up("a step failed");
    return scene->particles;
}

int main(int argc, char **argv)
{
    if (argc < 4)
        give_up("run it with 'make bench'");
    mote_program *program = mote_program_load(mote_embedded_find(embedded_systems, argv[1]), NULL);
    struct scene scene = {.count = strtoul(argv[2], NULL, 10)};
    if (!program || scene.count > MOST_EFFECTS)
        give_up("there is no such workload");
    for (size_t i = 0; i < scene.count; i++) {
        scene.effects[i] = mote_effect_create(program, &(mote_effect_desc){.seed = i});
        if (argc > 4)
            mote_effect_set_float(scene.effects[i], "number", strtof(argv[4], NULL));
    }
    for (unsigned long i = strtoul(argv[3], NULL, 10); i > 0; i--)
        step_scene(&scene);
    for (size_t i = 0; i < scene.count; i++)
        scene.particles += mote_effect_count(scene.effects[i]);

    /* Wasm has no clock of CPU time, so both sides keep the least disturbed of several rounds. */
    double best = INFINITY;
    for (unsigned i = 0; i < ROUNDS; i++)
        best = fmin(best, measure(step_scene, &scene, STEPS, CLOCK_MONOTONIC));
    printf("%g %zu\n", best, scene.particles);

    for (size_t i = 0; i < scene.count; i++)
        mote_effect_destroy(scene.effects[i]);
    mote_program_destroy(program);
    return EXIT_SUCCESS;
}
