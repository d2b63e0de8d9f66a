/* Prints the GPU's table of docs/performance.md:  gpu_bench SHADER_FOLDER SECONDS [WORKLOAD]
 *
 * It leaves out what would not end within SECONDS, and fails if the contenders' results disagree.
 * The exit status is 3 if it had to leave out some of the smallest size.
 */
#include "base/memory.h"
#include "bench/gpu/compute.h"
#include "bench/gpu/contender.h"
#include "bench/timing.h"
#include "cli/common/headless.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { WARM_UP_STEPS = 40, ROUNDS = 3, MIN_STEPS = 2, MAX_STEPS = 600 };
enum { MOST_INSPECTED = 1000000, GROWTH = 10, NAME_SIZE = 32, EXIT_UNFINISHED = 3 };

#define ROUND_SECONDS 1.0

static const struct {
    const char *name;
    /* The least that a particle's step reads and writes: its position, its velocity and its time
     * of death, and for the smoke its lifetime and its instance. */
    unsigned bytes;
} workloads[WORKLOAD_COUNT] = {
    [FOUNTAIN] = {"fountain", 44},
    [CURL] = {"curl", 52},
    [SMOKE] = {"smoke", 88},
    [FLOCK] = {"flock", 52},
};

/* Each is GROWTH times the one before. */
static const struct {
    const char *name;
    size_t count;
} sizes[] = {{"100k", 100000}, {"1m", 1000000}, {"10m", 10000000}, {"100m", 100000000}};

enum side { ON_GPU, BY_HAND, ON_CPU, SIDE_COUNT };

static const char *const side_names[SIDE_COUNT] = {"GPU", "by hand", "CPU"};
static const char too_slow[] = "too little time";

struct result {
    const char *skipped; /* why, or null */
    double seconds;      /* of a step */
    /* After the warm-up, which is the same for all. */
    struct census census;
    double mean_speed; /* 0 if it was not inspected */
};

struct session {
    mote_device *device;
    mote_jobs jobs;
    double bandwidth;
    bool is_unfinished;
    struct result results[WORKLOAD_COUNT][SIDE_COUNT]; /* of the latest size */
};

static double now(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

static bool is_near(double value, double wanted, double tolerance)
{
    return fabs(value - wanted) <= tolerance;
}

/* ---- Measuring ----------------------------------------------------------------------------- */

/* Long steps reach the steady state sooner. Gives the time of the last. */
static double warm_up(struct contender *contender, double deadline, struct result *result)
{
    double seconds = 0;
    for (int i = 0; i < WARM_UP_STEPS && !contender->failure; i++) {
        const double start = now();
        contender->step(contender, (float)LONGEST_LIFE / WARM_UP_STEPS);
        result->census = contender->wait(contender);
        seconds = now() - start;
        if (!contender->failure && now() > deadline)
            contender->failure = too_slow;
    }
    return seconds;
}

/* A round is timed whole, so that work which only some steps do is counted. */
static double time_round(struct contender *contender, const struct task *task, unsigned steps)
{
    const double start = now();
    for (unsigned i = 0; i < steps && !contender->failure; i++)
        contender->step(contender, STEP_SECONDS);
    const size_t count = contender->wait(contender).count;
    const double seconds = now() - start;
    if (!contender->failure && !is_near((double)count, (double)task->count, 0.03 * (double)count))
        give_up("a workload does not keep its number of particles");
    return seconds / steps;
}

static struct result run(const struct session *session, const struct task *task, enum side side,
                         double deadline)
{
    struct contender *contender =
        side == BY_HAND
            ? create_by_hand(task)
            : create_with_mote(task, side == ON_GPU ? session->device : NULL, session->jobs);
    struct result result = {0};
    const double estimate = warm_up(contender, deadline, &result);
    /* On the CPU, an effect that has been read keeps its particles in order, and so is slower. */
    if (!contender->failure && side != ON_CPU && task->count <= MOST_INSPECTED)
        result.mean_speed = contender->inspect(contender);

    const double round_seconds = fmin(ROUND_SECONDS, (deadline - now()) / (ROUNDS * SIDE_COUNT));
    const unsigned steps = (unsigned)fmax(MIN_STEPS, fmin(round_seconds / estimate, MAX_STEPS));
    double rounds[ROUNDS] = {0};
    for (int i = 0; i < ROUNDS && !contender->failure; i++)
        rounds[i] = time_round(contender, task, steps);
    result.seconds = median(rounds, ROUNDS);
    result.skipped = contender->failure;
    contender->destroy(contender);
    return result;
}

/* Each result replaces that of the size before, which tells what to expect. */
static void run_sides(struct session *session, const struct task *task, double deadline)
{
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        struct result *result = &session->results[task->workload][side];
        const double least = GROWTH * result->seconds * (WARM_UP_STEPS + ROUNDS * MIN_STEPS);
        if (!result->skipped && now() + least > deadline)
            result->skipped = too_slow;
        if (!result->skipped)
            *result = run(session, task, side, deadline);
        session->is_unfinished |= result->skipped == too_slow && task->count == sizes[0].count;
    }
}

/* ---- Checking ------------------------------------------------------------------------------ */

/* Each side of the bounds may be out by that share of their width. */
static bool agree(const struct census *a, const struct census *b, double count_share,
                  double bounds_share)
{
    bool is_alike = is_near((double)a->count, (double)b->count, count_share * (double)b->count);
    for (int axis = 0; axis < 3; axis++) {
        const double tolerance = bounds_share * (b->bounds.max[axis] - b->bounds.min[axis]);
        is_alike = is_alike && is_near(a->bounds.min[axis], b->bounds.min[axis], tolerance) &&
                   is_near(a->bounds.max[axis], b->bounds.max[axis], tolerance);
    }
    return is_alike;
}

static bool are_same(const struct result *a, const struct result *b)
{
    return a->skipped || b->skipped || agree(&a->census, &b->census, 0, 0);
}

static bool are_close(const struct result *a, const struct result *b)
{
    const bool have_speeds = a->mean_speed != 0 && b->mean_speed != 0;
    return a->skipped || b->skipped ||
           (agree(&a->census, &b->census, 0.01, 0.15) &&
            (!have_speeds || is_near(a->mean_speed, b->mean_speed, 0.03 * b->mean_speed)));
}

/* Null, or what is wrong. The shader has other random numbers, and so must only come close. */
static const char *fault_in(const struct task *task, const struct result results[SIDE_COUNT])
{
    const struct result *gpu = &results[ON_GPU], *hand = &results[BY_HAND], *cpu = &results[ON_CPU];
    if (task->count == sizes[0].count && gpu->skipped && gpu->skipped != too_slow)
        return "even the smallest size does not run on the GPU";
    if (!are_same(gpu, cpu))
        return "the GPU's particles are not the CPU's";
    if (!are_close(hand, gpu) || !are_close(hand, cpu))
        return "the hand-written shader does other work";
    return NULL;
}

static bool check_results(const struct task *task, const struct result results[SIDE_COUNT])
{
    const char *fault = fault_in(task, results);
    if (!fault)
        return true;
    (void)fprintf(stderr, "bench: %s: %s\n", task->system, fault);
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        const struct census *census = &results[side].census;
        const float *low = census->bounds.min, *high = census->bounds.max;
        if (!results[side].skipped)
            (void)fprintf(stderr, "  %s: %zu from %.9g %.9g %.9g to %.9g %.9g %.9g, at speed %g\n",
                          side_names[side], census->count, low[0], low[1], low[2], high[0], high[1],
                          high[2], results[side].mean_speed);
    }
    return false;
}

/* ---- The table ----------------------------------------------------------------------------- */

static void print_cell(const char *format, double value)
{
    if (isnan(value))
        printf(" – |");
    else
        printf(format, value);
}

/* Neighbours that have the same reason share it. */
static void print_skipped(const struct result results[SIDE_COUNT])
{
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        const char *reason = results[side].skipped;
        if (reason && side + 1 < SIDE_COUNT && results[side + 1].skipped == reason)
            printf(" %s,", side_names[side]);
        else if (reason)
            printf(" %s: %s.", side_names[side], reason);
    }
    printf(" |\n");
}

static void print_row(const struct session *session, const struct task *task)
{
    const struct result *results = session->results[task->workload];
    double times[SIDE_COUNT];
    for (enum side side = 0; side < SIDE_COUNT; side++)
        times[side] = results[side].skipped ? NAN : 1e3 * results[side].seconds;
    const double others[] = {times[BY_HAND],
                             1e3 * (double)task->count * workloads[task->workload].bytes /
                                 session->bandwidth,
                             times[ON_CPU]};
    printf("| %s |", task->system);
    print_cell(" %.3f |", times[ON_GPU]);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        print_cell(" %.3f |", others[i]);
        print_cell(" %.3g× |", times[ON_GPU] / others[i]);
    }
    print_skipped(results);
}

static void print_heading(const struct session *session, unsigned threads)
{
    printf("%s, OpenGL %s, copies at %.1f GB/s, read and written. The CPU has %u threads.\n"
           "Times are milliseconds for a step, and a ratio is the GPU's time over the one beside "
           "it.\n\n"
           "| Workload | GPU | By hand | Ratio | Bandwidth allows | Ratio | CPU | Ratio | Skipped "
           "|\n|---|--:|--:|--:|--:|--:|--:|--:|---|\n",
           gl.GetString(GL_RENDERER), gl.GetString(GL_VERSION), session->bandwidth / 1e9, threads);
}

/* Small sizes come first, so that it is the largest that time runs out for. */
static bool print_rows(struct session *session, const char *only, double deadline)
{
    /* A GPU that shares the machine's memory would take too much before it refused any. */
    const size_t memory = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    bool all_agree = true;
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        for (enum workload workload = 0; workload < WORKLOAD_COUNT; workload++) {
            if (only && strcmp(only, workloads[workload].name) != 0)
                continue;
            char name[NAME_SIZE];
            (void)snprintf(name, sizeof name, "%s/%s", workloads[workload].name, sizes[size].name);
            const struct task task = {workload, name, sizes[size].count, memory / 2};
            const unsigned sharing = only ? 1 : WORKLOAD_COUNT - workload;
            run_sides(session, &task, now() + (deadline - now()) / sharing);
            print_row(session, &task);
            all_agree = check_results(&task, session->results[workload]) && all_agree;
        }
    }
    return all_agree;
}

static void print_report(void *context, const char *message)
{
    (void)context;
    (void)fprintf(stderr, "bench: %s\n", message);
}

int main(int argc, char **argv)
{
    if (argc < 3)
        give_up("run it with 'make bench BENCH_SECTIONS=u'");
    const double deadline = now() + strtod(argv[2], NULL);
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    compute_open(argv[1]);
    mote_device_desc desc = headless_device_desc();
    desc.report_error = print_report;
    desc.resets_gl_state = true; /* as the hand-written shaders restore nothing either */
    const unsigned threads = (unsigned)sysconf(_SC_NPROCESSORS_ONLN);
    mote_thread_pool *pool = mote_thread_pool_create(threads);
    struct session session = {mote_gl_create_device(&desc), mote_thread_pool_jobs(pool),
                              .bandwidth = measure_bandwidth()};
    if (!session.device || !pool)
        give_up("out of memory");
    if (mote_device_get_info(session.device)->problem)
        give_up(mote_device_get_info(session.device)->problem);

    print_heading(&session, threads);
    const bool all_agree = print_rows(&session, argv[3], deadline);
    mote_device_destroy(session.device);
    mote_thread_pool_destroy(pool);
    if (!all_agree)
        return EXIT_FAILURE;
    return session.is_unfinished ? EXIT_UNFINISHED : EXIT_SUCCESS;
}
