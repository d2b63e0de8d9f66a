/* Running effects as the options common to dump, bench, render and preview ask. Every failure here
 * has been reported. */
#pragma once

#include "cli/common/scripts.h"

struct simulation_settings {
    struct words search_paths;
    const char *system;
    const char *cpu;
    double dt;
    uint64_t seed;
    unsigned instances, threads;
    struct words assignments, signals;
};

/* For a group whose struct is a simulation_settings. */
extern const struct command_option simulation_options[];

/* Start one as {.settings = ...}. */
struct simulation {
    const struct simulation_settings *settings;
    mote_effect **effects; /* one for each instance */
    size_t count;
    uint64_t steps; /* taken since the start */
    mote_thread_pool *pool;
    struct timed_signal *signals;
};

/* Compiles a system, first making a param of each setting that --set names. Null on failure. */
mote_program *simulation_compile(const struct simulation_settings *settings, mote_library *library,
                                 const char *system);

/* Creates the instances and applies --set. Whatever it returns, end with simulation_stop. */
bool simulation_start(struct simulation *simulation, mote_program *program);

/* open_library, choose_system, simulation_compile and simulation_start. `child` is as for
 * choose_system. Returns the library, for the caller to destroy, or else null. */
mote_library *simulation_open(struct simulation *simulation, const struct words *scripts,
                              const char **child);

/* Leaves it as it was before the start. */
void simulation_stop(struct simulation *simulation);

/* Goes back to step 0, from which the signals are sent again. */
bool simulation_restart(struct simulation *simulation);

/* round(seconds / dt) */
uint64_t simulation_steps_in(const struct simulation_settings *settings, double seconds);

/* Sends the signals that are due, and steps each instance by dt. */
bool simulation_step(struct simulation *simulation);

/* Steps until simulation_steps_in(seconds) have been taken since the start. */
bool simulation_run_to(struct simulation *simulation, double seconds);

/* Live particles, over all instances. */
size_t simulation_count(const struct simulation *simulation);

/* False if nothing is drawn. */
bool simulation_bounds(const struct simulation *simulation, mote_box *bounds);
