/* Prints the tables of docs/performance.md:  bench OGRE_DRIVER BENCH_FOLDER SECTIONS SCRIPT_PATH...
 *
 * SECTIONS holds the letters of those to run: h(eadline), s(izes), l(imits), m(eshes),
 * i(nterpreter) and c(ompiling).
 */
#include "bench/by_hand.h"
#include "bench/measure.h"
#include "bench/timing.h"

#include <mote_sdl.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WARM_UP = 360,
    STEPS = 270,
    OGRE_STEPS = 45,
    TORCHES = 1000,
    ROUNDS = 5,
    CLOSE_ROUNDS = 21,
    OGRE_ROUNDS = 5,
    NAME_SIZE = 32,
    PATH_SIZE = 4096
};

static const char *const workloads[] = {"fountain", "smoke", "sparks", "rain"};
#define WORKLOAD_COUNT (sizeof workloads / sizeof *workloads)

struct places {
    const char *ogre;
    char stock[PATH_SIZE], scripted[PATH_SIZE];
};

static struct trial trial_of(const char *file, const char *system)
{
    const bool is_huge = strstr(system, "/1m");
    return (struct trial){.file = file,
                          .system = system,
                          .instances = strstr(system, "torch") ? TORCHES : 1,
                          .warm_up = is_huge ? WARM_UP / 2 : WARM_UP,
                          .steps = is_huge ? STEPS / 6 : STEPS};
}

static struct trial with_avx2(struct trial trial)
{
#if defined(__x86_64__)
    trial.cpu = "x86-64-v3";
#endif
    return trial;
}

static struct costs ogre_costs(const struct places *places, struct trial trial)
{
    trial.steps = trial.steps * OGRE_STEPS / STEPS + 2;
    return measure_ogre(places->ogre, &trial);
}

static struct costs better(struct costs a, struct costs b)
{
    return a.step > 0 ? (struct costs){.step = fmin(a.step, b.step),
                                       .drawn = fmin(a.drawn, b.drawn),
                                       .quads = fmin(a.quads, b.quads),
                                       .writing = fmin(a.writing, b.writing)}
                      : b;
}

/* Other work on the machine only ever slows a run, so two trials take turns and each keeps its
 * best. */
static void best_of_rounds(const struct trial trials[2], struct costs best[2])
{
    best[0] = best[1] = (struct costs){0};
    for (size_t i = 0; i < (size_t)2 * ROUNDS; i++)
        best[i % 2] = better(best[i % 2], measure_mote(&trials[i % 2]));
}

/* One workload, with AVX2 on our side. */
struct comparison {
    char name[NAME_SIZE];
    struct costs mote, ogre;
};

static void compare_with_ogre(struct comparison *comparison, const struct places *places,
                              const char *system)
{
    struct trial trial = with_avx2(trial_of(places->stock, system));
    trial.makes_quads = true;
    *comparison = (struct comparison){0};
    (void)snprintf(comparison->name, NAME_SIZE, "%s%s", system,
                   trial.instances > 1 ? " × 1000" : "");
    for (size_t round = 0; round < OGRE_ROUNDS; round++) {
        comparison->ogre = better(comparison->ogre, ogre_costs(places, trial));
        comparison->mote = better(comparison->mote, measure_mote(&trial));
    }
}

static void print_headline(const struct places *places)
{
    static const char *const systems[] = {"fountain/100k", "smoke/100k", "sparks/100k", "rain/100k",
                                          "torch/64"};
    const size_t count = sizeof systems / sizeof *systems;
    double logs[3] = {0};
    printf("| Workload | Step and vertices | Ogre's | Like for like | Only writing | Step alone | "
           "Ogre's step | Ratio of steps | Step and instances | Ratio with instancing |\n"
           "|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n");
    for (size_t i = 0; i < count; i++) {
        struct comparison row;
        compare_with_ogre(&row, places, systems[i]);
        const struct costs mote = row.mote, ogre = row.ogre;
        const double ratios[] = {ogre.quads / mote.quads, ogre.step / mote.step,
                                 ogre.quads / mote.drawn};
        printf("| %s | %.1f | %.0f | %.1f | %.1f | %.2f | %.1f | %.1f | %.2f | %.1f |\n", row.name,
               mote.quads, ogre.quads, ratios[0], mote.writing, mote.step, ogre.step, ratios[1],
               mote.drawn, ratios[2]);
        for (size_t k = 0; k < 3; k++)
            logs[k] += log(ratios[k]) / (double)count;
    }
    printf("| Geometric mean | | | **%.1f** | | | | **%.1f** | | **%.1f** |\n\n", exp(logs[0]),
           exp(logs[1]), exp(logs[2]));
}

static void print_sizes(const struct places *places)
{
    static const char *const sizes[] = {"1k", "10k", "100k", "1m"};
    printf("| Step: Mote (Ogre) | 1k | 10k | 100k | 1M | Mote's growth from 100k to 1M "
           "|\n|---|--:|--:|--:|--:|--:|\n");
    for (size_t i = 0; i < WORKLOAD_COUNT; i++) {
        char names[4][NAME_SIZE];
        struct trial trials[4];
        struct costs costs[4];
        for (size_t k = 0; k < 4; k++) {
            (void)snprintf(names[k], sizeof names[k], "%s/%s", workloads[i], sizes[k]);
            trials[k] = trial_of(places->stock, names[k]);
        }
        best_of_rounds(trials, costs);
        best_of_rounds(trials + 2, costs + 2);
        printf("| %s |", workloads[i]);
        for (size_t k = 0; k < 4; k++)
            printf(" %.2f (%.0f) |", costs[k].step, ogre_costs(places, trials[k]).step);
        printf(" %.2f× |\n", costs[3].step / costs[2].step);
    }
    printf("\n");
}

/* Each ratio is of two figures from one round, so that a disturbance falls on both. */
static void print_ratio(const char *label, double ours[CLOSE_ROUNDS],
                        const double base[CLOSE_ROUNDS])
{
    double ratios[CLOSE_ROUNDS];
    for (size_t i = 0; i < CLOSE_ROUNDS; i++)
        ratios[i] = ours[i] / base[i];
    printf("| %s | %.2f: %.2f× |\n", label, median(ours, CLOSE_ROUNDS),
           median(ratios, CLOSE_ROUNDS));
}

static void print_close_ratios(const struct places *places)
{
    const struct trial fountain = trial_of(places->stock, "fountain/100k");
    const struct trial narrow = with_avx2(fountain);
    const struct trial switched = trial_of(places->scripted, "switched/100k");
    const struct trial sorted = trial_of(places->scripted, "sorted/100k");
    enum { NARROW, BY_HAND, SWITCHED, PLAIN, SORT, SORT_BY_HAND, FIGURES };
    double rounds[FIGURES][CLOSE_ROUNDS];
    struct costs plain = {0};
    for (size_t i = 0; i < CLOSE_ROUNDS; i++) {
        rounds[BY_HAND][i] = measure_fountain_by_hand(WARM_UP, STEPS);
        rounds[NARROW][i] = measure_mote(&narrow).step;
        rounds[SWITCHED][i] = measure_mote(&switched).step;
        plain = measure_mote(&fountain);
        rounds[PLAIN][i] = plain.step;
        rounds[SORT][i] = measure_mote(&sorted).drawn - plain.drawn;
        rounds[SORT_BY_HAND][i] = measure_sort_by_hand((size_t)plain.particles, STEPS);
    }
    print_ratio("Fountain with AVX2, against the hand-written loop", rounds[NARROW],
                rounds[BY_HAND]);
    print_ratio("Fountain with a disabled group, against none", rounds[SWITCHED], rounds[PLAIN]);
    print_ratio("Depth sort of 100k, against a hand-written 16-bit one", rounds[SORT],
                rounds[SORT_BY_HAND]);
    printf("| Memory for a fountain particle | %.1f bytes |\n", plain.bytes_per_particle);
}

static void print_threads(const struct places *places, const char *system, const char *label)
{
    struct trial trials[] = {trial_of(places->stock, system), trial_of(places->stock, system)};
    struct costs best[2];
    trials[0].threads = 1;
    trials[1].threads = 2;
    best_of_rounds(trials, best);
    const double one = best[0].step;
    const double two = best[1].step;
    printf("| One thread against two, on %s | %.2f and %.2f: %.2f× |\n", label, one, two,
           one / two);
}

static void run_own_fountain(void *costs, size_t index)
{
    ((double *)costs)[index] = measure_fountain_by_hand(WARM_UP, 4 * STEPS);
}

/* Two threads that share nothing show the most that this machine's second core can give. */
static void print_thread_limit(void)
{
    double alone;
    double together[2];
    mote_thread_pool *pool = mote_thread_pool_create(2);
    const mote_jobs jobs = mote_thread_pool_jobs(pool);
    if (!jobs.run)
        give_up("cannot start a thread");
    run_own_fountain(&alone, 0);
    jobs.run(jobs.context, run_own_fountain, together, 2);
    mote_thread_pool_destroy(pool);
    printf("| The same for two separate hand-written fountains | %.2f× |\n",
           alone / together[0] + alone / together[1]);
}

static void print_cold_caches(const struct places *places)
{
    struct trial trials[] = {trial_of(places->stock, "torch/64"),
                             trial_of(places->stock, "torch/64")};
    struct costs best[2];
    trials[0].is_cold = true;
    best_of_rounds(trials, best);
    printf("| The 1000 torches' step from cold caches, against warm ones | %.2f: %.1f× |\n",
           best[0].step, best[0].step / best[1].step);
    printf("| The same with their draw list | %.2f: %.1f× |\n", best[0].drawn,
           best[0].drawn / best[1].drawn);
}

static void print_limits(const struct places *places)
{
    printf("| Measure | Result |\n|---|--:|\n");
    print_close_ratios(places);
    print_threads(places, "smoke/1m", "smoke at 1M");
    print_threads(places, "torch/64", "the 1000 torches");
    print_thread_limit();
    print_cold_caches(places);
    const struct trial embers = trial_of(places->scripted, "embers");
    printf("| Curl noise, branches and timed events, at 100k | %.2f |\n",
           measure_mote(&embers).step);
    const struct trial boids = {
        .file = places->scripted, .system = "boids", .warm_up = 2, .steps = 9};
    struct trial flocks[] = {boids, boids};
    struct costs best[2];
    flocks[0].number = 10000;
    flocks[1].number = 100000;
    best_of_rounds(flocks, best);
    const double few = best[0].step;
    const double many = best[1].step;
    printf("| A step of 100,000 boids, against one of 10,000 | %.0f and %.0f each: %.1f× |\n\n",
           many, few, 10 * many / few);
}

static void print_meshes(const struct places *places)
{
    const struct trial rocks = trial_of(places->scripted, "rocks/10k");
    const struct trial chips = trial_of(places->scripted, "chips/10k");
    double meshes[CLOSE_ROUNDS], billboards[CLOSE_ROUNDS];
    struct costs costs = {0};
    for (size_t i = 0; i < CLOSE_ROUNDS; i++) {
        billboards[i] = measure_mote(&chips).drawn;
        costs = measure_mote(&rocks);
        meshes[i] = costs.drawn;
    }
    printf("| Of %.0f tumbling rocks | Result |\n|---|--:|\n", costs.particles);
    printf("| Batches, each of which is one draw call | %zu |\n", costs.batches);
    print_ratio("Step and draw list, against as many spinning billboards", meshes, billboards);
    printf("\n");
}

static void print_interpreter_row(const char *file, const char *system)
{
    struct trial trials[] = {trial_of(file, system), trial_of(file, system)};
    struct costs best[2];
    trials[0].cpu = "evaluator";
    trials[0].steps = trials[1].steps = STEPS / 6;
    best_of_rounds(trials, best);
    printf("| %s | %.1f | %.2f | %.1f× |\n", system, best[0].step, best[1].step,
           best[0].step / best[1].step);
}

static void print_interpreter(const struct places *places)
{
    printf("| Step | Interpreter | Machine code | Ratio |\n|---|--:|--:|--:|\n");
    print_interpreter_row(places->stock, "fountain/10k");
    print_interpreter_row(places->stock, "smoke/10k");
    print_interpreter_row(places->stock, "sparks/10k");
    print_interpreter_row(places->stock, "torch/64");
    printf("\n");
}

static double warm_seconds(char *const *paths, size_t count, mote_decode_image *decode_image)
{
    const mote_library_desc desc = {.decode_image = decode_image, .cache_folder = "bench/cache"};
    double seconds[ROUNDS];
    measure_loading(paths, count, &desc);
    for (size_t i = 0; i < ROUNDS; i++)
        seconds[i] = measure_loading(paths, count, &desc).total_seconds;
    return median(seconds, ROUNDS);
}

static void print_compiling(char *const *paths, size_t count)
{
    const struct loading cold =
        measure_loading(paths, count, &(mote_library_desc){.decode_image = mote_sdl_decode_image});
    printf("| Of %zu systems | Result |\n|---|--:|\n", cold.systems);
    printf("| Compiling one to machine code, median | %.1f ms |\n", 1e3 * cold.median_seconds);
    printf("| Loading all from a warm cache, ready to step | %.2f s |\n",
           warm_seconds(paths, count, NULL));
    printf("| The same with their images decoded, ready to draw | %.2f s |\n",
           warm_seconds(paths, count, mote_sdl_decode_image));
}

int main(int argc, char **argv)
{
    if (argc < 5)
        give_up("run it with 'make bench'");
    struct places places = {.ogre = argv[1]};
    (void)snprintf(places.stock, sizeof places.stock, "%s/stock.particle", argv[2]);
    (void)snprintf(places.scripted, sizeof places.scripted, "%s/scripted.particle", argv[2]);
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    if (strcmp(argv[3], "u") != 0) /* the GPU's table has its own unit */
        printf("Times are nanoseconds for each particle and step.\n\n");
    if (strchr(argv[3], 'h'))
        print_headline(&places);
    if (strchr(argv[3], 's'))
        print_sizes(&places);
    if (strchr(argv[3], 'l'))
        print_limits(&places);
    if (strchr(argv[3], 'm'))
        print_meshes(&places);
    if (strchr(argv[3], 'i'))
        print_interpreter(&places);
    if (strchr(argv[3], 'c'))
        print_compiling(argv + 4, (size_t)argc - 4);
    return EXIT_SUCCESS;
}
