#include "cli/common/scene.h"

#include "cli/common/gpu.h"
#include "cli/common/heap.h"
#include "cli/common/inputs.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct value_type step_value = {VALUE_NUMBER, "a time above 0, such as 0.01 or 1/60",
                                             .low = FLT_MIN, .high = FLT_MAX};
static const struct value_type instances_value = {VALUE_COUNT, "a whole number from 1 to a million",
                                                  .low = 1, .high = 1e6};
static const struct value_type threads_value = {VALUE_COUNT, "a whole number from 1 to 256",
                                                .low = 1, .high = 256};

#define FIELD(name) offsetof(struct scene_settings, name)

const struct command_option scene_options[] = {
    {"--system", "NAME", &text_value, FIELD(system),
     .help = "the system to run, where there are several"},
    {"--dt", "DT", &step_value, FIELD(dt), .help = "seconds in a step", .default_value = "1/60"},
    {"--seed", "N", &seed_value, FIELD(seed), .help = "the seed of the random numbers",
     .default_value = "1"},
    {"--instances", "K", &instances_value, FIELD(instances),
     .help = "run K effects, with seeds N, N+1, ...", .default_value = "1"},
    {"--set", "NAME=VALUE", &assignment_value, FIELD(assignments),
     .help = "set a param (wind=1,0,0), a switch (jet=false) or a setting (emitter0.angle=5)"},
    {"--change", "T:NAME=VALUE", &change_value, FIELD(changes),
     .help = "set a param, a switch or a setting at T seconds"},
    {"--move", "T:X,Y,Z", &move_value, FIELD(moves), .help = "move the effect there at T seconds"},
    {"--signal", "T:NAME[=ARGS]", &signal_value, FIELD(signals),
     .help = "send a signal at T seconds"},
    {"--viewer", "X,Y,Z", &point_value, FIELD(viewer),
     .help = "what scripts read as viewer; otherwise the eye, or with none the origin"},
    {"--cpu", "NAME", &text_value, FIELD(cpu),
     .help = "compile for this CPU, by LLVM's name for it, not for this machine's"},
    {"--threads", "N", &threads_value, FIELD(threads), .help = "threads that share each step",
     .default_value = "1"},
    {"--gpu", NULL, &flag_value, FIELD(gpu),
     .help = "run on the GPU, which gives the same particles; or else say why not"},
    SEARCH_PATH_OPTION(FIELD(search_paths)),
    {0},
};

mote_program *scene_compile(const struct scene_settings *settings, mote_library *library,
                            const char *system)
{
    if (!expose_assigned_settings(library, system, settings))
        return NULL;
    mote_program *program = mote_library_program(library, system);
    /* A failure that leaves no diagnostic can only be a lack of memory. */
    report_outcome(library, program ? MOTE_OK : MOTE_ERROR_MEMORY, "compile the system");
    return program;
}

static mote_jobs jobs_of(const struct scene *scene)
{
    return scene->pool ? mote_thread_pool_jobs(scene->pool) : (mote_jobs){0};
}

const char *scene_cpu_reason(const struct scene *scene)
{
    const char *reason = NULL;
    for (size_t i = 0; !reason && i < scene->count; i++)
        reason = mote_effect_cpu_reason(scene->effects[i]);
    return reason;
}

/* Any step may move an effect to the CPU. True if one is there in spite of a device. */
static bool tell_of_cpu(struct scene *scene)
{
    const char *reason = scene->device ? scene_cpu_reason(scene) : NULL;
    if (!reason)
        return false;
    if (!scene->told_reason || strcmp(reason, scene->told_reason) != 0)
        warn_of_running_on_cpu(reason);
    scene->told_reason = reason;
    return true;
}

bool scene_create_instances(struct scene *scene, mote_program *program)
{
    const struct scene_settings *settings = scene->settings;
    /* Threads share out the instances, or else the particles of the only one. */
    mote_effect_desc desc = {.jobs = settings->instances == 1 ? jobs_of(scene) : (mote_jobs){0},
                             .device = scene->device};
    scene->program = program;
    scene->effects = heap_allocate(settings->instances, sizeof(mote_effect *));
    while (scene->count < settings->instances) {
        desc.seed = settings->seed + scene->count;
        mote_effect *effect = mote_effect_create(program, &desc);
        if (!effect)
            return print_error("cannot create an effect: out of memory");
        scene->effects[scene->count++] = effect;
        mote_effect_set_viewer(effect, settings->viewer.at);
    }
    tell_of_cpu(scene);
    return true;
}

bool scene_start(struct scene *scene, mote_program *program)
{
    const struct scene_settings *settings = scene->settings;
    if (settings->threads > 1) {
        scene->pool = mote_thread_pool_create(settings->threads);
        if (!scene->pool)
            return print_error("cannot start %u threads", settings->threads);
    }
    if (!scene_create_instances(scene, program))
        return false;
    for (size_t i = 0; i < settings->assignments.count; i++)
        if (!apply_assignment(scene, settings->assignments.items[i]))
            return false;
    for (size_t i = 0; i < settings->changes.count; i++)
        if (!schedule_change(scene, settings->changes.items[i]))
            return false;
    for (size_t i = 0; i < settings->moves.count; i++)
        schedule_move(scene, settings->moves.items[i]);
    scene_play(scene, &scene->schedule);

    scene->signals = heap_allocate(settings->signals.count, sizeof *scene->signals);
    for (size_t i = 0; i < settings->signals.count; i++)
        if (!read_signal(&scene->signals[i], settings->signals.items[i], scene->effects[0]))
            return false;
    return true;
}

bool scene_open(struct scene *scene, const struct words *scripts, const char **child)
{
    const struct scene_settings *settings = scene->settings;
    struct library_request request = {&settings->search_paths, .cpu = settings->cpu, .notes = true,
                                      .gpu = settings->gpu};
    mote_library *library = scene->library = open_library(&request, scripts);
    scene->system = library ? choose_system(library, settings->system, child) : NULL;
    mote_program *program = scene->system ? scene_compile(settings, library, scene->system) : NULL;
    return program && scene_start(scene, program);
}

void scene_clear(struct scene *scene)
{
    for (size_t i = 0; i < scene->count; i++)
        mote_effect_destroy(scene->effects[i]);
    for (size_t i = 0; scene->signals && i < scene->settings->signals.count; i++) {
        free(scene->signals[i].name);
        free(scene->signals[i].arguments);
    }
    input_log_free(&scene->schedule);
    mote_thread_pool_destroy(scene->pool);
    free(scene->effects);
    free(scene->signals);
    *scene = (struct scene){scene->settings, scene->device, scene->told_reason, scene->library,
                            .system = scene->system};
}

void scene_stop(struct scene *scene)
{
    scene_clear(scene);
    mote_library_destroy(scene->library);
    scene->library = NULL;
    scene->system = NULL;
}

bool scene_move_to(struct scene *scene, mote_device *device)
{
    mote_program *program = scene->program;
    scene_clear(scene);
    scene->device = device;
    return scene_start(scene, program);
}

void scene_set_eye(const struct scene *scene, const float eye[3])
{
    for (size_t i = 0; i < scene->count && !scene->settings->viewer.is_given; i++)
        mote_effect_set_viewer(scene->effects[i], eye);
}

uint64_t scene_steps_in(const struct scene_settings *settings, double seconds)
{
    return (uint64_t)fmin(round(seconds / settings->dt), 0x1p63);
}

static bool send_signal(const struct scene *scene, const struct timed_signal *signal)
{
    for (size_t i = 0; i < scene->count; i++) {
        mote_status status =
            mote_effect_signal(scene->effects[i], signal->name, signal->arguments, signal->count);
        if (status != MOTE_OK)
            return print_error("cannot send '%s': %s", signal->name, mote_status_text(status));
    }
    return true;
}

bool scene_step(struct scene *scene)
{
    const struct scene_settings *settings = scene->settings;
    bool all_sent = true;
    for (size_t i = 0; i < settings->signals.count; i++) {
        const struct timed_signal *signal = &scene->signals[i];
        if (scene_steps_in(settings, signal->time) == scene->steps)
            all_sent = send_signal(scene, signal) && all_sent;
    }

    mote_jobs jobs = jobs_of(scene);
    float dt = (float)settings->dt;
    mote_status status = scene->count == 1
                             ? mote_effect_step(scene->effects[0], dt)
                             : mote_effect_step_many(scene->effects, scene->count, dt, &jobs);
    scene->steps++;
    scene_play(scene, &scene->schedule);
    /* An effect whose shaders do not link has taken the step on the CPU. */
    if (tell_of_cpu(scene) && status == MOTE_ERROR_GRAPHICS)
        status = MOTE_OK;
    return check_status(status, "take a step") && all_sent;
}

bool scene_run_to(struct scene *scene, double seconds)
{
    uint64_t steps = scene_steps_in(scene->settings, seconds);
    while (scene->steps < steps)
        if (!scene_step(scene))
            return false;
    return true;
}

bool scene_wait(const struct scene *scene)
{
    for (size_t i = 0; scene->device && i < scene->count; i++)
        if (!check_status(mote_effect_wait(scene->effects[i]), "wait for the GPU"))
            return false;
    return true;
}

bool scene_has_finished(const struct scene *scene)
{
    if (scene->schedule.played < scene->schedule.count)
        return false;
    for (size_t i = 0; i < scene->settings->signals.count; i++)
        if (scene_steps_in(scene->settings, scene->signals[i].time) >= scene->steps)
            return false;
    for (size_t i = 0; i < scene->count; i++)
        if (!mote_effect_finished(scene->effects[i]))
            return false;
    return true;
}

size_t scene_count(const struct scene *scene)
{
    size_t count = 0;
    for (size_t i = 0; i < scene->count; i++)
        count += mote_effect_count(scene->effects[i]);
    return count;
}
