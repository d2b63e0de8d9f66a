/* What each shape needs besides its instances. */
#pragma once

#include "mote.h"

static inline bool is_ribbon(mote_shape shape)
{
    return shape == MOTE_SHAPE_RIBBON || shape == MOTE_SHAPE_STRIP;
}

static inline bool has_own_direction(mote_shape shape)
{
    return shape == MOTE_SHAPE_ORIENTED_SELF || shape == MOTE_SHAPE_PERPENDICULAR_SELF;
}

static inline bool has_headings(mote_shape shape)
{
    return has_own_direction(shape) || is_ribbon(shape);
}

static inline bool has_orientations(mote_shape shape)
{
    return shape == MOTE_SHAPE_FREE || shape == MOTE_SHAPE_MESH;
}
