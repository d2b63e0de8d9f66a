/* A scene is the instances of one system, run as the options common to dump, bench, render and
 * preview ask. Every failure here has been reported. */
#pragma once

#include "cli/common/input_log.h"
#include "cli/common/scripts.h"

struct scene_settings {
    struct words search_paths;
    const char *system;
    const char *cpu;
    double dt;
    uint64_t seed;
    unsigned instances, threads;
    bool gpu;
    struct words assignments, changes, moves, signals;
    struct optional_point viewer;
};

/* For a group whose struct is a scene_settings. */
extern const struct command_option scene_options[];

/* What --signal asks for. */
struct timed_signal {
    double time;
    char *name;
    float *arguments;
    size_t count;
};

/* Initialise `settings`, and for the GPU `device`. */
struct scene {
    const struct scene_settings *settings;
    mote_device *device;     /* not the scene's to destroy */
    const char *told_reason; /* why it runs on the CPU, as the user was last told */
    mote_library *library;   /* null unless the scene owns it */
    const char *system;      /* likewise */
    mote_program *program;
    mote_effect **effects; /* one for each instance */
    size_t count;
    uint64_t steps; /* taken since the start */
    mote_thread_pool *pool;
    struct timed_signal *signals;
    struct input_log schedule; /* of --change and --move */
};

/* Leaves out what the command line feeds to the effect. */
static inline void drop_inputs(struct scene_settings *settings)
{
    settings->assignments.count = settings->changes.count = 0;
    settings->moves.count = settings->signals.count = 0;
}

/* Compiles a system, after expose_assigned_settings. Null on failure. */
mote_program *scene_compile(const struct scene_settings *settings, mote_library *library,
                            const char *system);

/* The part of scene_start that needs no command line: it leaves out threads and all inputs. */
bool scene_create_instances(struct scene *scene, mote_program *program);

/* Creates the instances and applies --set. Whatever it returns, end with scene_stop. */
bool scene_start(struct scene *scene, mote_program *program);

/* open_library, choose_system, scene_compile and scene_start. `child` is as for choose_system.
 * Whatever it returns, end with scene_stop. */
bool scene_open(struct scene *scene, const struct words *scripts, const char **child);

/* Frees the instances. The scene can then be started again. */
void scene_clear(struct scene *scene);

/* scene_clear, and frees any library. */
void scene_stop(struct scene *scene);

/* Starts a running scene anew, on the device. Clear it before the device's context goes. */
bool scene_move_to(struct scene *scene, mote_device *device);

/* Puts the viewer there, unless --viewer has placed it. */
void scene_set_eye(const struct scene *scene, const float eye[3]);

/* round(seconds / dt) */
uint64_t scene_steps_in(const struct scene_settings *settings, double seconds);

/* Gives the instances the log's inputs that are due. */
static inline void scene_play(const struct scene *scene, struct input_log *log)
{
    input_log_play(log, scene->steps, scene->effects, scene->count);
}

/* Sends the signals that are due, steps each instance by dt, and makes the changes then due. */
bool scene_step(struct scene *scene);

/* Steps until scene_steps_in(seconds) have been taken since the start. */
bool scene_run_to(struct scene *scene, double seconds);

/* Waits for the GPU, so that counts, bounds and totals are those of the last step. */
bool scene_wait(const struct scene *scene);

/* Null if every instance runs on the GPU. */
const char *scene_cpu_reason(const struct scene *scene);

/* Whether every instance has finished, and no input is still to come. */
bool scene_has_finished(const struct scene *scene);

/* Live particles, over all instances. */
size_t scene_count(const struct scene *scene);
