/* What colliding with a level costs, as it gains triangles:  levels bench/levels.particle */
#include "bench/timing.h"

#include <mote_compiler.h>

#include <stdio.h>

enum { WARM_UP = 270, ROUNDS = 21, STEPS = 6, NAME_SIZE = 32 };
enum variant { NO_COLLIDER, COARSE, FINE, VARIANTS };

struct contender {
    mote_effect *effect;
    double costs[ROUNDS];
    double hit_share; /* of the particles, in a step */
};

static void step(mote_effect *effect, unsigned steps)
{
    for (unsigned i = 0; i < steps; i++)
        if (mote_effect_step(effect, STEP_SECONDS) != MOTE_OK)
            give_up("a level's workload does not run");
}

static double hits_of(const mote_effect *effect)
{
    float hits = 0;
    mote_effect_get(effect, "hits", &hits, 1);
    return hits;
}

static void take_turn(struct contender *contender, size_t round)
{
    const double hits = hits_of(contender->effect);
    const double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    step(contender->effect, STEPS);
    const double seconds = seconds_on(CLOCK_THREAD_CPUTIME_ID) - start;
    const double moves = (double)mote_effect_count(contender->effect) * STEPS;
    contender->costs[round] = 1e9 * seconds / moves;
    contender->hit_share += (hits_of(contender->effect) - hits) / moves / ROUNDS;
}

static void print_level(mote_library *library, const char *level, const char *label)
{
    static const char *const suffixes[VARIANTS] = {"", "/1k", "/100k"};
    struct contender contenders[VARIANTS] = {0};
    for (size_t i = 0; i < VARIANTS; i++) {
        char name[NAME_SIZE];
        (void)snprintf(name, sizeof name, "%s%s", level, suffixes[i]);
        contenders[i].effect = mote_effect_create(mote_library_program(library, name), NULL);
        step(contenders[i].effect, WARM_UP);
    }
    double ratios[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < VARIANTS; i++)
            take_turn(&contenders[i], round);
        ratios[round] = contenders[FINE].costs[round] / contenders[COARSE].costs[round];
    }
    printf("| %s%s | %.1f |", level, label, median(contenders[NO_COLLIDER].costs, ROUNDS));
    for (size_t i = COARSE; i < VARIANTS; i++)
        printf(" %.0f (%.0f%%) |", median(contenders[i].costs, ROUNDS),
               100 * contenders[i].hit_share);
    printf(" %.2f× |\n", median(ratios, ROUNDS));
    for (size_t i = 0; i < VARIANTS; i++)
        mote_effect_destroy(contenders[i].effect);
}

static void print_levels_on(const char *file, const char *cpu, const char *label)
{
    mote_library *library = mote_library_create(&(mote_library_desc){.cpu = cpu});
    mote_library_load(library, file);
    print_level(library, "hills", label);
    print_level(library, "cave", label);
    mote_library_destroy(library);
}

int main(int argc, char **argv)
{
    if (argc != 2)
        give_up("give it the path of levels.particle");
    printf("| Level | No collider | 1,000 triangles (hit) | 100,000 triangles (hit) | Growth |\n"
           "|---|--:|--:|--:|--:|\n");
    print_levels_on(argv[1], NULL, "");
#if defined(__x86_64__)
    print_levels_on(argv[1], "x86-64-v3", ", with AVX2");
#endif
    return 0;
}
