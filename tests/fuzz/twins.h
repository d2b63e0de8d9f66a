/* Runs two effects that should behave alike, and compares all that a host can see of them. */
#pragma once

#include "mote.h"

struct twins {
    mote_program *programs[2];
    mote_jobs jobs[2];
    mote_device *device; /* for the second */
    uint64_t seed;       /* for the effects, and for what the host does to them */
    unsigned steps;
    /* Relative, or absolute for values below 1. With 0, only NaNs may differ in their bits. */
    float tolerance;
    size_t memory_budget;
    bool reads_only_at_end; /* since reading particles makes their pool keep its order */
    bool looks_only_at_end; /* at all but the events, so that a device's reports come late */

    /* What the run found. */
    const char *cpu_reason; /* of the second, at the end */
    size_t most_particles;
    char difference[256]; /* the first one found, or empty */
};

/* Between steps, moves both effects, sets their params, flips their switches and signals them. */
bool twins_agree(struct twins *twins);
