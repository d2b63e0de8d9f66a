#include "cli/common/scene.h"

#include "cli/common/heap.h"
#include "cli/common/inputs.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_INSTANCES = 1000000, MOST_THREADS = 256 };

static bool read_instances(const char *text, void *field)
{
    return count_value.read(text, field) && *(unsigned *)field <= MOST_INSTANCES;
}

static bool read_threads(const char *text, void *field)
{
    return count_value.read(text, field) && *(unsigned *)field <= MOST_THREADS;
}

static const struct value_type instances_value = {"a whole number from 1 to a million",
                                                  .read = read_instances};
static const struct value_type threads_value = {"a whole number from 1 to 256",
                                                .read = read_threads};

#define FIELD(name) offsetof(struct simulation_settings, name)

const struct command_option simulation_options[] = {
    {"--system", "NAME", &text_value, FIELD(system),
     .help = "the system to run, where there are several"},
    {"--dt", "DT", &step_value, FIELD(dt), .help = "seconds in a step", .fallback = "1/60"},
    {"--seed", "N", &seed_value, FIELD(seed), .help = "the seed of the random numbers",
     .fallback = "1"},
    {"--instances", "K", &instances_value, FIELD(instances),
     .help = "run K effects, with seeds N, N+1, ...", .fallback = "1"},
    {"--set", "NAME=VALUE", &assignment_value, FIELD(assignments),
     .help = "set a param (wind=1,0,0), a switch (jet=false) or a setting (emitter0.angle=5)"},
    {"--signal", "T:NAME[=ARGS]", &signal_value, FIELD(signals),
     .help = "send a signal at T seconds"},
    {"--cpu", "NAME", &text_value, FIELD(cpu),
     .help = "compile for this CPU, by LLVM's name for it, not for this machine's"},
    {"--threads", "N", &threads_value, FIELD(threads), .help = "threads that share each step",
     .fallback = "1"},
    SEARCH_PATH_OPTION(FIELD(search_paths)),
    {0},
};

mote_program *simulation_compile(const struct simulation_settings *settings, mote_library *library,
                                 const char *system)
{
    for (size_t i = 0; i < settings->assignments.count; i++)
        if (!expose_assigned_setting(library, system, settings->assignments.items[i]))
            return NULL;
    mote_program *program = mote_library_program(library, system);
    /* Only a lack of memory could leave it unexplained. */
    report_outcome(library, program ? MOTE_OK : MOTE_ERROR_MEMORY, "compile the system");
    return program;
}

static mote_jobs jobs_of(const struct simulation *simulation)
{
    return simulation->pool ? mote_thread_pool_jobs(simulation->pool) : (mote_jobs){0};
}

static bool create_instances(struct simulation *simulation, mote_program *program)
{
    const struct simulation_settings *settings = simulation->settings;
    /* Threads share out the instances, or else the particles of the only one. */
    mote_effect_desc desc = {.jobs =
                                 settings->instances == 1 ? jobs_of(simulation) : (mote_jobs){0}};
    simulation->effects = heap_allocate(settings->instances, sizeof(mote_effect *));
    while (simulation->count < settings->instances) {
        desc.seed = settings->seed + simulation->count;
        mote_effect *effect = mote_effect_create(program, &desc);
        if (!effect)
            return print_error("cannot create an effect: out of memory");
        simulation->effects[simulation->count++] = effect;
    }
    return true;
}

bool simulation_start(struct simulation *simulation, mote_program *program)
{
    const struct simulation_settings *settings = simulation->settings;
    if (settings->threads > 1) {
        simulation->pool = mote_thread_pool_create(settings->threads);
        if (!simulation->pool)
            return print_error("cannot start %u threads", settings->threads);
    }
    if (!create_instances(simulation, program))
        return false;
    for (size_t i = 0; i < settings->assignments.count; i++)
        if (!apply_assignment(settings->assignments.items[i], simulation->effects,
                              simulation->count))
            return false;

    simulation->signals = heap_allocate(settings->signals.count, sizeof *simulation->signals);
    for (size_t i = 0; i < settings->signals.count; i++)
        if (!timed_signal_read(&simulation->signals[i], settings->signals.items[i],
                               simulation->effects[0]))
            return false;
    return true;
}

mote_library *simulation_open(struct simulation *simulation, const struct words *scripts,
                              const char **child)
{
    const struct simulation_settings *settings = simulation->settings;
    struct library_request request = {&settings->search_paths, .cpu = settings->cpu};
    mote_library *library = open_library(&request, scripts);
    const char *system = library ? choose_system(library, settings->system, child) : NULL;
    mote_program *program = system ? simulation_compile(settings, library, system) : NULL;
    if (program && simulation_start(simulation, program))
        return library;
    simulation_stop(simulation);
    mote_library_destroy(library);
    return NULL;
}

void simulation_stop(struct simulation *simulation)
{
    for (size_t i = 0; i < simulation->count; i++)
        mote_effect_destroy(simulation->effects[i]);
    for (size_t i = 0; simulation->signals && i < simulation->settings->signals.count; i++)
        timed_signal_free(&simulation->signals[i]);
    mote_thread_pool_destroy(simulation->pool);
    free(simulation->effects);
    free(simulation->signals);
    *simulation = (struct simulation){.settings = simulation->settings};
}

bool simulation_restart(struct simulation *simulation)
{
    simulation->steps = 0;
    for (size_t i = 0; i < simulation->count; i++) {
        mote_status status = mote_effect_restart(simulation->effects[i]);
        if (status != MOTE_OK)
            return print_error("cannot restart: %s", mote_status_text(status));
    }
    return true;
}

uint64_t simulation_steps_in(const struct simulation_settings *settings, double seconds)
{
    return (uint64_t)fmin(round(seconds / settings->dt), 0x1p63);
}

static bool send_signal(const struct simulation *simulation, const struct timed_signal *signal)
{
    for (size_t i = 0; i < simulation->count; i++) {
        mote_status status = mote_effect_signal(simulation->effects[i], signal->name,
                                                signal->arguments, signal->count);
        if (status != MOTE_OK)
            return print_error("cannot send '%s': %s", signal->name, mote_status_text(status));
    }
    return true;
}

bool simulation_step(struct simulation *simulation)
{
    const struct simulation_settings *settings = simulation->settings;
    bool all_sent = true;
    for (size_t i = 0; i < settings->signals.count; i++) {
        const struct timed_signal *signal = &simulation->signals[i];
        if (simulation_steps_in(settings, signal->time) == simulation->steps)
            all_sent = send_signal(simulation, signal) && all_sent;
    }

    mote_jobs jobs = jobs_of(simulation);
    float dt = (float)settings->dt;
    mote_status status =
        simulation->count == 1
            ? mote_effect_step(simulation->effects[0], dt)
            : mote_effect_step_many(simulation->effects, simulation->count, dt, &jobs);
    simulation->steps++;
    if (status != MOTE_OK)
        return print_error("cannot take a step: %s", mote_status_text(status));
    return all_sent;
}

bool simulation_run_to(struct simulation *simulation, double seconds)
{
    uint64_t steps = simulation_steps_in(simulation->settings, seconds);
    while (simulation->steps < steps)
        if (!simulation_step(simulation))
            return false;
    return true;
}

size_t simulation_count(const struct simulation *simulation)
{
    size_t count = 0;
    for (size_t i = 0; i < simulation->count; i++)
        count += mote_effect_count(simulation->effects[i]);
    return count;
}

bool simulation_bounds(const struct simulation *simulation, mote_box *bounds)
{
    bool is_found = false;
    for (size_t i = 0; i < simulation->count; i++) {
        mote_box box;
        if (!mote_effect_bounds(simulation->effects[i], &box))
            continue;
        for (int axis = 0; axis < 3; axis++) {
            if (!is_found || box.min[axis] < bounds->min[axis])
                bounds->min[axis] = box.min[axis];
            if (!is_found || box.max[axis] > bounds->max[axis])
                bounds->max[axis] = box.max[axis];
        }
        is_found = true;
    }
    return is_found;
}
