/* Counts what a canvas's OpenGL renderer asks of the driver. */
#pragma once

#include "tests/support/canvas.h"

struct gl_counts {
    int draws, compiles, queries;
    int textures, meshes; /* uploads of each; a mesh takes two */
    int depth_copies, colour_copies;
};

/* The counts start from zero at each call, and go on until the renderer is replaced. */
const struct gl_counts *spy_on(struct canvas *canvas);

/* How many of that kind the renderer holds. */
size_t count_resources(const mote_renderer *renderer, enum resource_kind kind);
