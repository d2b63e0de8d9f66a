/* Takes a host's camera out of the host's conventions, so that other code need know only one kind:
 * a camera whose eye looks along -Z. Both libraries have it, as they have viewpoint.h. */
#pragma once

#include "base/memory.h"
#include "mote.h"

#include <math.h>

/* How far along Z a flat camera sees, in lengths of its longer side. */
enum { FLAT_CAMERA_DEPTH = 100 };

/* False, and leaves `ours` alone, if a member has a value that this release does not know. */
bool read_conventions(mote_conventions *ours, const mote_conventions *theirs, size_t their_size);

/* Gives each member that is not stated the value that it has in `others`. */
static inline void fill_conventions(mote_conventions *conventions, const mote_conventions *others)
{
    if (!conventions->handedness)
        conventions->handedness = others->handedness;
    if (!conventions->depth_order)
        conventions->depth_order = others->depth_order;
    if (!conventions->depth_range)
        conventions->depth_range = others->depth_range;
    if (!conventions->colours)
        conventions->colours = others->colours;
    if (!conventions->up)
        conventions->up = others->up;
}

/* The conventions that the camera's own matrices follow, with none left to find out. They are the
 * host's, unless the matrices show otherwise. */
mote_conventions conventions_of(const mote_camera *camera, const mote_conventions *host);

/* Keeps the near and far planes. What is not stated is OpenGL's default. */
void convert_depth(float projection[16], const mote_conventions *from, const mote_conventions *to);

/* Makes a projection take a view space whose Z points the other way. */
static inline void turn_z_around(float projection[16])
{
    for (size_t row = 0; row < 4; row++)
        projection[8 + row] = -projection[8 + row];
}

/* A camera that gives the same picture, looks along -Z, and has the depth of `wanted`. `own` is
 * from conventions_of. A left-handed camera becomes one whose view mirrors. */
mote_camera converted_camera(const mote_camera *camera, const mote_conventions *own,
                             const mote_conventions *wanted);

/* The host's camera in OpenGL's default conventions. */
static inline mote_camera standard_camera(const mote_camera *camera, const mote_conventions *host)
{
    const mote_conventions own = conventions_of(camera, host);
    return converted_camera(camera, &own, &(mote_conventions){0});
}
