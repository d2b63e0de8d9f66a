#include "bench/measure.h"

#include "bench/timing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SYSTEMS = 500, COLD_STEPS = 31, JUNK_BYTES = 128 << 20 };

/* ---- Mote ---------------------------------------------------------------------------------- */

struct scene {
    mote_effect **effects;
    size_t count;
    size_t particles; /* steady after the warm-up */
    mote_jobs jobs;
    mote_draw_list *list;
    mote_camera camera;
    mote_vertex *vertices;
    size_t frame_bytes;
};

static size_t step_scene(void *subject)
{
    const struct scene *scene = subject;
    if (mote_effect_step_many(scene->effects, scene->count, STEP_SECONDS, &scene->jobs) != MOTE_OK)
        give_up("a step failed");
    return scene->particles;
}

static size_t count_particles(const struct scene *scene)
{
    size_t particles = 0;
    for (size_t i = 0; i < scene->count; i++)
        particles += mote_effect_count(scene->effects[i]);
    return particles;
}

static size_t draw_scene(void *subject)
{
    const struct scene *scene = subject;
    size_t drawn = 0;
    step_scene(subject);
    mote_draw_list_build(scene->list, scene->effects, scene->count, &scene->camera);
    for (size_t i = 0; mote_draw_list_batch(scene->list, i); i++)
        drawn += mote_draw_list_batch(scene->list, i)->count;
    return drawn;
}

static size_t make_quads(void *subject)
{
    const struct scene *scene = subject;
    const mote_batch *batch;
    size_t quads = 0;
    draw_scene(subject);
    for (size_t i = 0; (batch = mote_draw_list_batch(scene->list, i)); i++)
        quads += mote_batch_quads(batch, &scene->camera, 1080, scene->vertices + 4 * quads);
    return quads;
}

static size_t only_write(void *subject)
{
    const struct scene *scene = subject;
    memset(scene->vertices, 1, scene->frame_bytes);
    return scene->particles;
}

static void measure_quads(struct scene *scene, const struct trial *trial, struct costs *costs)
{
    const size_t each = 4 * sizeof(mote_vertex) + sizeof(mote_instance) +
                        (mote_draw_list_batch(scene->list, 0)->headings ? sizeof(mote_heading) : 0);
    scene->frame_bytes = scene->particles * each;
    /* That is room enough for the vertices, as the count varies by far less than a quarter. */
    scene->vertices = allocate(scene->frame_bytes);
    only_write(scene);
    costs->quads = measure(make_quads, scene, trial->steps, CLOCK_THREAD_CPUTIME_ID);
    costs->writing = measure(only_write, scene, trial->steps, CLOCK_THREAD_CPUTIME_ID);
    free(scene->vertices);
}

/* Reads more than the caches hold, as the rest of a game's frame does. */
static void empty_caches(const volatile char *junk)
{
    for (size_t i = 0; i < JUNK_BYTES; i += 64)
        (void)junk[i];
}

static double measure_cold(size_t (*step)(void *subject), struct scene *scene, const char *junk)
{
    double costs[COLD_STEPS];
    for (size_t i = 0; i < COLD_STEPS; i++) {
        empty_caches(junk);
        const double start = seconds_on(CLOCK_MONOTONIC);
        const size_t particles = step(scene);
        costs[i] = 1e9 * (seconds_on(CLOCK_MONOTONIC) - start) / (double)particles;
    }
    return median(costs, COLD_STEPS);
}

static struct costs measure_cold_scene(struct scene *scene)
{
    char *junk = allocate(JUNK_BYTES);
    memset(junk, 1, JUNK_BYTES);
    struct costs costs = {.step = measure_cold(step_scene, scene, junk)};
    costs.drawn = measure_cold(draw_scene, scene, junk);
    free(junk);
    return costs;
}

static struct costs measure_scene(struct scene *scene, const struct trial *trial)
{
    const clockid_t clock = trial->threads ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
    struct costs costs = {0};
    for (unsigned i = 0; i < trial->warm_up; i++)
        step_scene(scene);
    scene->particles = count_particles(scene);
    if (trial->is_cold)
        return measure_cold_scene(scene);
    costs.particles = (double)scene->particles;
    costs.step = measure(step_scene, scene, trial->steps, clock);
    for (size_t i = 0; i < scene->count; i++)
        costs.bytes_per_particle +=
            mote_effect_statistic(scene->effects[i], MOTE_STATISTIC_BYTES) / costs.particles;
    const size_t drawn = draw_scene(scene);
    if (drawn != count_particles(scene))
        give_up("the draw list does not hold every particle");
    while (mote_draw_list_batch(scene->list, costs.batches))
        costs.batches++;
    costs.drawn = measure(draw_scene, scene, trial->steps, clock);
    if (trial->makes_quads)
        measure_quads(scene, trial, &costs);
    return costs;
}

struct costs measure_mote(const struct trial *trial)
{
    mote_library *library = mote_library_create(&(mote_library_desc){.cpu = trial->cpu});
    mote_thread_pool *pool = mote_thread_pool_create(trial->threads);
    mote_library_load(library, trial->file);
    mote_program *program = mote_library_program(library, trial->system);
    struct scene scene = {
        .count = trial->instances ? trial->instances : 1,
        .jobs = mote_thread_pool_jobs(pool),
        .list = mote_draw_list_create(NULL),
        .camera = mote_camera_look_at((float[]){0, 200, 1000}, (float[]){0, 0, 0}, 45, 1)};
    scene.effects = (mote_effect **)calloc(scene.count, sizeof *scene.effects);
    if (!program || !scene.effects)
        give_up(program ? "out of memory" : "a workload does not compile");
    for (size_t i = 0; i < scene.count; i++) {
        scene.effects[i] =
            mote_effect_create(program, &(mote_effect_desc){.seed = i, .jobs = scene.jobs});
        if (trial->number > 0)
            mote_effect_set_float(scene.effects[i], "number", trial->number);
    }
    const struct costs costs = measure_scene(&scene, trial);
    for (size_t i = 0; i < scene.count; i++)
        mote_effect_destroy(scene.effects[i]);
    free((void *)scene.effects);
    mote_draw_list_destroy(scene.list);
    mote_thread_pool_destroy(pool);
    mote_library_destroy(library);
    return costs;
}

struct loading measure_loading(char *const *paths, size_t count, const mote_library_desc *desc)
{
    double times[SYSTEMS] = {0};
    struct loading loading = {0};
    for (size_t i = 0; loading.systems < SYSTEMS; i++) {
        if (i == count && !loading.systems)
            give_up("those paths hold no system that compiles");
        const double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
        mote_library *library = mote_library_create(desc);
        mote_library_load(library, paths[i % count]);
        for (size_t k = 0; mote_library_system(library, k) && loading.systems < SYSTEMS; k++) {
            const double before = seconds_on(CLOCK_THREAD_CPUTIME_ID);
            mote_effect *effect = mote_effect_create(
                mote_library_program(library, mote_library_system(library, k)), NULL);
            times[loading.systems] = seconds_on(CLOCK_THREAD_CPUTIME_ID) - before;
            loading.systems += effect != NULL;
            mote_effect_destroy(effect);
        }
        loading.total_seconds += seconds_on(CLOCK_THREAD_CPUTIME_ID) - start;
        mote_library_destroy(library);
    }
    loading.median_seconds = median(times, loading.systems);
    return loading;
}

/* ---- Ogre ---------------------------------------------------------------------------------- */

struct costs measure_ogre(const char *driver, const struct trial *trial)
{
    char line[4096];
    (void)snprintf(line, sizeof line, "'%s' '%s' %s %u %u %u", driver, trial->file, trial->system,
                   trial->instances ? trial->instances : 1, trial->warm_up, trial->steps);
    FILE *output = popen(line, "r"); // NOLINT(cert-env33-c): the paths are the Makefile's
    if (!output || !fgets(line, sizeof line, output) || pclose(output) != 0)
        give_up("Ogre's driver failed");
    char *rest;
    const double step = strtod(line, &rest);
    return (struct costs){.step = step, .quads = strtod(rest, NULL)};
}
