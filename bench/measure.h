/* Times Mote and Ogre in the same way. */
#pragma once

#include <mote_compiler.h>

struct trial {
    const char *file, *system;
    const char *cpu;             /* null for this machine's */
    unsigned instances, threads; /* 0 is 1 */
    float number;                /* for the param of that name, unless it is 0 */
    unsigned warm_up, steps;
    bool makes_quads;
    bool is_cold; /* each step finds nothing in the CPU's caches */
};

struct costs {
    double step, drawn, quads; /* the step; with the draw list; and with the vertices too */
    double writing; /* of as many bytes as the instances and the vertices, with no work */
    double particles, bytes_per_particle;
    size_t batches;
};

struct costs measure_mote(const struct trial *trial);
struct costs measure_ogre(const char *driver, const struct trial *trial);

struct loading {
    size_t systems;
    double median_seconds, total_seconds;
};

/* Compiles 500 systems and makes an effect of each, going round the paths as often as it takes,
 * with a new library each time. */
struct loading measure_loading(char *const *paths, size_t count, const mote_library_desc *desc);
