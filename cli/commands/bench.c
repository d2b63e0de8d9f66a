/* mote bench */
#include "cli/common/command.h"
#include "cli/common/json.h"
#include "cli/common/scene.h"
#include "cli/common/terminal.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

struct bench_settings {
    double warmup;
    unsigned steps;
    bool draw, json;
    struct simulation_settings simulation;
};

#define FIELD(name) offsetof(struct bench_settings, name)

static const struct command_option options[] = {
    {"--warmup", "SECONDS", &seconds_value, FIELD(warmup), .fallback = "3",
     .help = "simulated time to run before measuring"},
    {"--steps", "N", &count_value, FIELD(steps), .fallback = "300", .help = "steps to measure"},
    {"--draw", NULL, &flag_value, FIELD(draw), .help = "also sort and build the draw list"},
    {"--json", NULL, &flag_value, FIELD(json), .help = "print one line of JSON"},
    {0},
};

enum { MOST_BATCHES = 15 };

enum figure {
    FIGURE_PARTICLES,
    FIGURE_MEDIAN,
    FIGURE_BEST,
    FIGURE_STEP,
    FIGURE_BYTES,
    FIGURE_LOAD,
    FIGURE_COMPILE,
    FIGURE_COUNT
};

static const struct figure_format {
    const char *key;
    int places;
    const char *label, *unit;
} figure_formats[FIGURE_COUNT] = {
    [FIGURE_PARTICLES] = {"particles", 0, "live particles", ""},
    [FIGURE_MEDIAN] = {"ns_per_particle_step", 4, "step, for each particle", " ns"},
    [FIGURE_BEST] = {"ns_per_particle_step_min", 4, "  in the best batch", " ns"},
    [FIGURE_STEP] = {"us_per_step", 3, "step, in all", " us"},
    [FIGURE_BYTES] = {"bytes_per_particle", 1, "memory, for each particle", " bytes"},
    [FIGURE_LOAD] = {"load_ms", 2, "loading", " ms"},
    [FIGURE_COMPILE] = {"compile_ms", 2, "compiling", " ms"},
};

struct bench {
    const struct bench_settings *settings;
    mote_library *library;
    const char *system;
    struct simulation simulation;
    mote_draw_list *draw_list;
    double figures[FIGURE_COUNT]; /* not finite where there were no particles to divide by */
};

struct samples {
    double values[MOST_BATCHES];
    size_t count;
};

static double nanoseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static bool prepare(struct bench *bench, const struct words *scripts)
{
    const struct simulation_settings *settings = &bench->settings->simulation;
    struct library_request request = {&settings->search_paths, settings->cpu, .skip_cache = true};
    double start = nanoseconds(CLOCK_MONOTONIC);
    bench->library = open_library(&request, scripts);
    bench->system = bench->library ? choose_system(bench->library, settings->system, NULL) : NULL;
    if (!bench->system)
        return false;

    double loaded = nanoseconds(CLOCK_MONOTONIC);
    mote_program *program = simulation_compile(settings, bench->library, bench->system);
    bench->figures[FIGURE_COMPILE] = (nanoseconds(CLOCK_MONOTONIC) - loaded) / 1e6;
    bench->figures[FIGURE_LOAD] = (loaded - start) / 1e6;
    if (bench->settings->draw && !(bench->draw_list = mote_draw_list_create(NULL)))
        return print_error("out of memory");
    return program && simulation_start(&bench->simulation, program);
}

static mote_camera camera_that_sees(const mote_box *box)
{
    float centre[3];
    float reach = 1;
    for (int axis = 0; axis < 3; axis++) {
        centre[axis] = box->min[axis] / 2 + box->max[axis] / 2;
        /* Far from the origin, a short reach would be lost in rounding. */
        reach += box->max[axis] - box->min[axis] + fabsf(centre[axis]) / 1024;
    }
    float eye[3] = {centre[0], centre[1] + reach / 2, centre[2] + 2 * reach};
    return mote_camera_look_at(eye, centre, 45, 1);
}

/* All that a host does for its particles in a frame, short of talking to the GPU. */
static bool run_frame(struct bench *bench)
{
    struct simulation *simulation = &bench->simulation;
    if (!simulation_step(simulation))
        return false;
    mote_box bounds = {0};
    simulation_bounds(simulation, &bounds);
    if (!bench->draw_list)
        return true;

    mote_camera camera = camera_that_sees(&bounds);
    mote_status status =
        mote_draw_list_build(bench->draw_list, simulation->effects, simulation->count, &camera);
    return status == MOTE_OK ||
           print_error("cannot build the draw list: %s", mote_status_text(status));
}

static int compare_doubles(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Sorts them. */
static double median(struct samples *samples)
{
    size_t count = samples->count;
    qsort(samples->values, count, sizeof *samples->values, compare_doubles);
    return count > 0 ? (samples->values[(count - 1) / 2] + samples->values[count / 2]) / 2 : NAN;
}

static double bytes_held(const struct simulation *simulation)
{
    double bytes = 0;
    for (size_t i = 0; i < simulation->count; i++)
        bytes += mote_effect_statistic(simulation->effects[i], MOTE_STATISTIC_BYTES);
    return bytes;
}

static bool measure(struct bench *bench)
{
    const struct bench_settings *settings = bench->settings;
    /* One thread's own clock leaves out whatever else the machine is doing. */
    clockid_t clock = settings->simulation.threads > 1 ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
    unsigned batches = settings->steps < MOST_BATCHES ? settings->steps : MOST_BATCHES;
    struct samples per_particle = {0};
    struct samples per_step = {0};
    double all_particle_steps = 0;
    for (unsigned batch = 0; batch < batches; batch++) {
        unsigned steps = settings->steps / batches + (batch < settings->steps % batches);
        double particle_steps = 0;
        double start = nanoseconds(clock);
        for (unsigned i = 0; i < steps; i++) {
            if (!run_frame(bench))
                return false;
            particle_steps += (double)simulation_count(&bench->simulation);
        }
        double elapsed = nanoseconds(clock) - start;
        per_step.values[per_step.count++] = elapsed / steps;
        if (particle_steps > 0)
            per_particle.values[per_particle.count++] = elapsed / particle_steps;
        all_particle_steps += particle_steps;
    }

    double *figures = bench->figures;
    figures[FIGURE_PARTICLES] = all_particle_steps / settings->steps;
    figures[FIGURE_MEDIAN] = median(&per_particle);
    figures[FIGURE_BEST] = per_particle.count > 0 ? per_particle.values[0] : NAN;
    figures[FIGURE_STEP] = median(&per_step) / 1e3;
    figures[FIGURE_BYTES] = bytes_held(&bench->simulation) / figures[FIGURE_PARTICLES];
    if (per_particle.count == 0)
        print_warning("no particle was alive while measuring; try another --warmup");
    return true;
}

static void print_json(const struct bench *bench)
{
    const struct bench_settings *settings = bench->settings;
    fputs("{\"system\": ", stdout);
    print_json_string(bench->system);
    printf(", \"instances\": %u, \"threads\": %u, \"steps\": %u, \"draw\": %s",
           settings->simulation.instances, settings->simulation.threads, settings->steps,
           settings->draw ? "true" : "false");
    for (int i = 0; i < FIGURE_COUNT; i++) {
        const struct figure_format *format = &figure_formats[i];
        if (isfinite(bench->figures[i]))
            printf(", \"%s\": %.*f", format->key, format->places, bench->figures[i]);
        else
            printf(", \"%s\": null", format->key);
    }
    puts("}");
}

static void print_table(const struct bench *bench)
{
    put_plain(stdout, bench->system);
    puts(bench->settings->draw ? ", with its draw list" : "");
    for (int i = 0; i < FIGURE_COUNT; i++) {
        const struct figure_format *format = &figure_formats[i];
        if (isfinite(bench->figures[i]))
            printf("  %-26s%12.*f%s\n", format->label, format->places, bench->figures[i],
                   format->unit);
    }
}

static enum exit_status run(const struct words *scripts, const void *parsed)
{
    const struct bench_settings *settings = parsed;
    struct bench bench = {.settings = settings, .simulation.settings = &settings->simulation};
    bool is_done = prepare(&bench, scripts) &&
                   simulation_run_to(&bench.simulation, settings->warmup) && measure(&bench);
    if (is_done && settings->json)
        print_json(&bench);
    else if (is_done)
        print_table(&bench);
    mote_draw_list_destroy(bench.draw_list);
    simulation_stop(&bench.simulation);
    mote_library_destroy(bench.library);
    return is_done ? EXIT_DONE : EXIT_BAD_INPUT;
}

const struct command bench_command = {
    .name = "bench",
    .operands = "FILE",
    .summary = "measure a system's speed and memory",
    .description = "Times what a host does in each frame: the step and the query for bounds.\n"
                   "Gives the median of up to 15 batches, in CPU time, or with --threads in\n"
                   "wall-clock time. Compiling is timed without the cache.",
    .groups = {{options, 0}, {simulation_options, FIELD(simulation)}},
    .settings_size = sizeof(struct bench_settings),
    .run = run,
};
