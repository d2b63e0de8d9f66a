#include "base/os.h"
#include "cli/commands/commands.h"
#include "cli/common/gpu.h"
#include "cli/common/headless.h"
#include "cli/common/scene.h"
#include "cli/common/terminal.h"

#include <math.h>
#include <stdlib.h>

struct bench_settings {
    double warmup;
    unsigned steps;
    bool draw, quads, json;
    struct scene_settings scene;
};

static const struct value_type steps_value = {VALUE_COUNT, "a whole number from 1 to a billion",
                                              .low = 1, .high = 1e9};

#define FIELD(name) offsetof(struct bench_settings, name)

static const struct command_option options[] = {
    {"--warmup", "SECONDS", &seconds_value, FIELD(warmup), .default_value = "3",
     .help = "simulated time to run before measuring"},
    {"--steps", "N", &steps_value, FIELD(steps), .default_value = "300",
     .help = "steps to measure"},
    {"--draw", NULL, &flag_value, FIELD(draw), .help = "also sort and build the draw list"},
    {"--quads", NULL, &flag_value, FIELD(quads),
     .help = "as --draw, and also make the vertices of the quads"},
    {"--json", NULL, &flag_value, FIELD(json), .help = "print one line of JSON"},
    {0},
};

enum { MAX_BATCHES = 15 };

enum metric {
    METRIC_PARTICLES,
    METRIC_MEDIAN,
    METRIC_BEST,
    METRIC_STEP,
    METRIC_BYTES,
    METRIC_CROWDED,
    METRIC_LOAD,
    METRIC_COMPILE,
    METRIC_COUNT
};

static const struct metric_format {
    const char *key;
    int places;
    const char *label, *unit;
} metric_formats[METRIC_COUNT] = {
    [METRIC_PARTICLES] = {"particles", 0, "live particles", ""},
    [METRIC_MEDIAN] = {"ns_per_particle_step", 4, "step, for each particle", " ns"},
    [METRIC_BEST] = {"ns_per_particle_step_min", 4, "  in the best batch", " ns"},
    [METRIC_STEP] = {"us_per_step", 3, "step, in all", " us"},
    [METRIC_BYTES] = {"bytes_per_particle", 1, "memory, for each particle", " bytes"},
    [METRIC_CROWDED] = {"crowded_per_step", 1, "crowded searches, a step", ""},
    [METRIC_LOAD] = {"load_ms", 2, "loading", " ms"},
    [METRIC_COMPILE] = {"compile_ms", 2, "compiling", " ms"},
};

struct bench {
    const struct bench_settings *settings;
    const char *system;
    struct scene scene;
    mote_draw_list *draw_list;
    mote_vertex *vertices;
    size_t quad_capacity;
    double metrics[METRIC_COUNT]; /* not finite where there were no particles to divide by */
};

struct samples {
    double values[MAX_BATCHES];
    size_t count;
};

static bool draws(const struct bench_settings *settings)
{
    return settings->draw || settings->quads;
}

static bool prepare(struct bench *bench, const struct words *scripts)
{
    const struct scene_settings *settings = &bench->settings->scene;
    struct library_request request = {&settings->search_paths, settings->cpu, .skip_cache = true,
                                      .gpu = settings->gpu};
    if (settings->gpu)
        bench->scene.device = open_headless_device();
    double start = os_seconds();
    mote_library *library = bench->scene.library = open_library(&request, scripts);
    bench->system = library ? choose_system(library, settings->system, NULL) : NULL;
    if (!bench->system)
        return false;

    double loaded = os_seconds();
    mote_program *program = scene_compile(settings, library, bench->system);
    bench->metrics[METRIC_COMPILE] = (os_seconds() - loaded) * 1e3;
    bench->metrics[METRIC_LOAD] = (loaded - start) * 1e3;
    if (draws(bench->settings) && !(bench->draw_list = mote_draw_list_create(NULL)))
        return print_error("out of memory");
    return program && scene_start(&bench->scene, program);
}

/* Zero if nothing is drawn. */
static mote_box bounds_of(const struct scene *scene)
{
    mote_box bounds = {0};
    bool is_first = true;
    for (size_t i = 0; i < scene->count; i++) {
        mote_box box;
        if (!mote_effect_bounds(scene->effects[i], &box))
            continue;
        for (int axis = 0; axis < 3; axis++) {
            if (is_first || box.min[axis] < bounds.min[axis])
                bounds.min[axis] = box.min[axis];
            if (is_first || box.max[axis] > bounds.max[axis])
                bounds.max[axis] = box.max[axis];
        }
        is_first = false;
    }
    return bounds;
}

static mote_camera camera_for_box(const mote_box *box)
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

/* Each batch gets a place of its own, as in a host's vertex buffer. */
static bool make_quads(struct bench *bench, const mote_camera *camera)
{
    enum { VIEWPORT_HEIGHT = 1080 };
    const size_t count = scene_count(&bench->scene);
    if (count > bench->quad_capacity) {
        free(bench->vertices);
        bench->quad_capacity = count + count / 2;
        bench->vertices = calloc(bench->quad_capacity, 4 * sizeof *bench->vertices);
        if (!bench->vertices)
            return print_error("out of memory");
    }
    const mote_batch *batch;
    for (size_t i = 0, quads = 0; (batch = mote_draw_list_batch(bench->draw_list, i)); i++)
        quads += mote_batch_quads(batch, camera, VIEWPORT_HEIGHT, bench->vertices + 4 * quads);
    return true;
}

/* All that a host does for its particles in a frame, short of talking to the GPU. */
static bool run_frame(struct bench *bench)
{
    struct scene *scene = &bench->scene;
    if (!scene_step(scene))
        return false;
    const mote_box bounds = bounds_of(scene);
    if (!bench->draw_list)
        return true;

    mote_camera camera = camera_for_box(&bounds);
    return check_status(
               mote_draw_list_build(bench->draw_list, scene->effects, scene->count, &camera),
               "build the draw list") &&
           (!bench->settings->quads || make_quads(bench, &camera));
}

/* So that a batch's time holds all the GPU's work for it, and none for the batch before. */
static bool finish_work(const struct bench *bench)
{
    if (bench->scene.device)
        headless_finish();
    return scene_wait(&bench->scene);
}

static int compare_doubles(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Leaves the samples sorted. */
static double median(struct samples *samples)
{
    size_t count = samples->count;
    qsort(samples->values, count, sizeof *samples->values, compare_doubles);
    return count > 0 ? (samples->values[(count - 1) / 2] + samples->values[count / 2]) / 2 : NAN;
}

static double total_of(const struct scene *scene, mote_statistic statistic)
{
    double total = 0;
    for (size_t i = 0; i < scene->count; i++)
        total += mote_effect_statistic(scene->effects[i], statistic);
    return total;
}

static bool measure(struct bench *bench)
{
    const struct bench_settings *settings = bench->settings;
    /* With one thread, its CPU time leaves out whatever else the machine is doing. */
    double (*seconds)(void) =
        settings->scene.threads > 1 || bench->scene.device ? os_seconds : os_thread_seconds;
    unsigned batches = settings->steps < MAX_BATCHES ? settings->steps : MAX_BATCHES;
    struct samples per_particle = {0};
    struct samples per_step = {0};
    double all_particle_steps = 0;
    const double crowded_before = total_of(&bench->scene, MOTE_STATISTIC_CROWDED);
    for (unsigned batch = 0; batch < batches; batch++) {
        unsigned steps = settings->steps / batches + (batch < settings->steps % batches);
        double particle_steps = 0;
        double start = seconds();
        for (unsigned i = 0; i < steps; i++) {
            if (!run_frame(bench) || (i + 1 == steps && !finish_work(bench)))
                return false;
            particle_steps += (double)scene_count(&bench->scene);
        }
        double nanoseconds = (seconds() - start) * 1e9;
        per_step.values[per_step.count++] = nanoseconds / steps;
        if (particle_steps > 0)
            per_particle.values[per_particle.count++] = nanoseconds / particle_steps;
        all_particle_steps += particle_steps;
    }

    double *metrics = bench->metrics;
    metrics[METRIC_PARTICLES] = all_particle_steps / settings->steps;
    metrics[METRIC_MEDIAN] = median(&per_particle);
    metrics[METRIC_BEST] = per_particle.count > 0 ? per_particle.values[0] : NAN;
    metrics[METRIC_STEP] = median(&per_step) / 1e3;
    metrics[METRIC_BYTES] =
        total_of(&bench->scene, MOTE_STATISTIC_BYTES) / metrics[METRIC_PARTICLES];
    metrics[METRIC_CROWDED] =
        (total_of(&bench->scene, MOTE_STATISTIC_CROWDED) - crowded_before) / settings->steps;
    if (per_particle.count == 0)
        print_warning("no particle was alive while measuring; try another --warmup");
    return true;
}

static bool ran_on_gpu(const struct bench *bench)
{
    return bench->scene.device && !scene_cpu_reason(&bench->scene);
}

static void print_json(const struct bench *bench)
{
    const struct bench_settings *settings = bench->settings;
    fputs("{\"system\": ", stdout);
    print_json_string(bench->system);
    printf(", \"device\": \"%s\"", ran_on_gpu(bench) ? "gpu" : "cpu");
    printf(", \"instances\": %u, \"threads\": %u, \"steps\": %u, \"draw\": %s, \"quads\": %s",
           settings->scene.instances, settings->scene.threads, settings->steps,
           draws(settings) ? "true" : "false", settings->quads ? "true" : "false");
    for (int i = 0; i < METRIC_COUNT; i++) {
        const struct metric_format *format = &metric_formats[i];
        if (isfinite(bench->metrics[i]))
            printf(", \"%s\": %.*f", format->key, format->places, bench->metrics[i]);
        else
            printf(", \"%s\": null", format->key);
    }
    puts("}");
}

static void print_table(const struct bench *bench)
{
    print_escaped(stdout, bench->system);
    if (ran_on_gpu(bench)) {
        fputs(", on ", stdout);
        print_escaped(stdout, mote_device_get_info(bench->scene.device)->name);
    } else if (total_of(&bench->scene, MOTE_STATISTIC_INTERPRETED) > 0) {
        fputs(", interpreted", stdout);
    }
    if (draws(bench->settings))
        fputs(", with its draw list", stdout);
    puts(bench->settings->quads ? " and vertices" : "");
    for (int i = 0; i < METRIC_COUNT; i++) {
        const struct metric_format *format = &metric_formats[i];
        if (isfinite(bench->metrics[i]) && (i != METRIC_CROWDED || bench->metrics[i] > 0))
            printf("  %-26s%12.*f%s\n", format->label, format->places, bench->metrics[i],
                   format->unit);
    }
}

static enum exit_status run(const struct words *scripts, const void *parsed)
{
    const struct bench_settings *settings = parsed;
    if (settings->quads && settings->scene.gpu) {
        print_error("--quads needs the particles on the CPU, so it does not go with --gpu");
        return EXIT_BAD_USAGE;
    }
    struct bench bench = {.settings = settings, .scene.settings = &settings->scene};
    bool is_done = prepare(&bench, scripts) && scene_run_to(&bench.scene, settings->warmup) &&
                   finish_work(&bench) && measure(&bench);
    if (is_done && settings->json)
        print_json(&bench);
    else if (is_done)
        print_table(&bench);
    free(bench.vertices);
    mote_draw_list_destroy(bench.draw_list);
    scene_stop(&bench.scene);
    mote_device_destroy(bench.scene.device);
    return is_done ? EXIT_DONE : EXIT_BAD_INPUT;
}

const struct command bench_command = {
    .name = "bench",
    .operands = "FILE",
    .summary = "measure a system's speed and memory",
    .description = "Times what a host does in each frame: the step and the query for bounds.\n"
                   "Gives the median of up to 15 batches, in CPU time, or with --threads or\n"
                   "--gpu in wall-clock time. Compiling is timed without the cache.",
    .groups = {{options, 0}, {scene_options, FIELD(scene)}},
    .settings_size = sizeof(struct bench_settings),
    .run = run,
};
