/* The ways of running a workload that the GPU's benchmark compares. */
#pragma once

#include <mote.h>

#define LONGEST_LIFE 2.5
#define MEAN_LIFE 2.0

enum workload { FOUNTAIN, CURL, SMOKE, FLOCK, WORKLOAD_COUNT };

struct task {
    enum workload workload;
    const char *system; /* in workloads.particle */
    size_t count;       /* of live particles, on average */
    size_t memory_budget;
};

/* The smoke is sorted for a camera here that looks at the origin. */
#define EYE ((const float[]){0, 600, 1500})

struct census {
    size_t count;
    mote_box bounds;
};

/* Each kind's own struct starts with one. */
struct contender {
    const char *failure; /* why it cannot run the task, or go on with it; otherwise null */
    /* Also builds the smoke's sorted instances. It need not wait. */
    void (*step)(struct contender *self, float dt);
    struct census (*wait)(struct contender *self);
    /* Reads every particle, and gives their mean speed. It ends the program if they are amiss. */
    double (*inspect)(struct contender *self);
    void (*destroy)(struct contender *self);
};

/* Without a device it runs on the CPU. */
struct contender *create_with_mote(const struct task *task, mote_device *device, mote_jobs jobs);
struct contender *create_by_hand(const struct task *task);
