/* One layer's particles as instances, in the order in which to draw them. */
#pragma once

#include "runtime/simulation/simulation.h"

static inline bool has_headings(mote_shape shape)
{
    return shape == MOTE_SHAPE_ORIENTED_SELF || shape == MOTE_SHAPE_PERPENDICULAR_SELF ||
           shape == MOTE_SHAPE_RIBBON;
}

/* The bytes of scratch memory that write_instances needs. */
size_t scratch_for_instances(const struct layer_description *layer, size_t count);

/* Each array has room for MAX_LANES more than the layer's count. */
struct instance_job {
    mote_instance *instances;
    mote_heading *headings;
    char *scratch;
    float view[3]; /* in the layer's space: the eye if it sorts by distance, or else the way it
                      looks */
};

void write_instances(struct simulation *simulation, uint32_t layer, const struct instance_job *job);
