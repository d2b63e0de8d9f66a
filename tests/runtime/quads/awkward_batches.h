/* Batches of every shape, made up from a number. About one particle in six is degenerate in some
 * way. This needs only mote.h, so that it can be built for any platform. */
#pragma once

#include <mote.h>

enum { AWKWARD_PARTICLES = 37 };

struct awkward_batch {
    mote_batch batch;
    mote_camera camera;
    mote_material material;
    mote_pass pass;
    const mote_pass *passes[1];
    mote_billboard billboard;
    mote_instance instances[AWKWARD_PARTICLES];
    mote_heading headings[AWKWARD_PARTICLES];
    mote_orientation orientations[AWKWARD_PARTICLES];
    mote_strip_point strip[AWKWARD_PARTICLES];
};

void make_awkward_batch(struct awkward_batch *made, uint32_t number);
