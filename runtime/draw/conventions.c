#include "runtime/draw/conventions.h"

bool read_conventions(mote_conventions *ours, const mote_conventions *theirs, size_t their_size)
{
    mote_conventions read;
    read_desc(&read, sizeof read, theirs, their_size);
    if ((unsigned)read.handedness > MOTE_HANDEDNESS_LEFT ||
        (unsigned)read.depth_order > MOTE_DEPTH_ORDER_REVERSED ||
        (unsigned)read.depth_range > MOTE_DEPTH_RANGE_ZERO_TO_ONE ||
        (unsigned)read.colours > MOTE_COLOURS_LINEAR || (unsigned)read.up > MOTE_UP_Z)
        return false;
    *ours = read;
    return true;
}

/* Whether mote_camera_flat made this projection, with depth from -1 to 1. */
static bool is_flat_camera(const float projection[16])
{
    const float slope = fminf(fabsf(projection[0]), fabsf(projection[5])) / (2 * FLAT_CAMERA_DEPTH);
    return projection[14] == 0 && fabsf(fabsf(projection[10]) - slope) < slope * 1e-6F;
}

/* An orthographic projection shows whether depth rises with z, but not which end is near. */
static bool is_orthographic_left_handed(const float projection[16], const mote_conventions *host)
{
    const bool rises = projection[10] > 0;
    if (host->handedness)
        return host->handedness == MOTE_HANDEDNESS_LEFT;
    if (!rises && is_flat_camera(projection))
        return false;
    if (host->depth_order)
        return rises == (host->depth_order == MOTE_DEPTH_ORDER_STANDARD);
    /* If the greatest depth is at or before the eye, the camera would see only what is behind it.
     * A 2D game's may, with its layers from z = 0 upwards. */
    const bool is_reversed = rises ? projection[14] >= 1 - 1e-6F : projection[14] > 1 + 1e-6F;
    return rises != is_reversed;
}

mote_conventions conventions_of(const mote_camera *camera, const mote_conventions *host)
{
    const float *projection = camera->projection;
    bool is_left_handed, is_reversed, is_like_opengl;
    if (projection[11] != 0) {
        /* Towards the eye, where w is 0, depth grows without end if z is above 0 there. */
        is_left_handed = projection[11] > 0;
        is_reversed = projection[14] - projection[10] * projection[15] / projection[11] > 0;
        is_like_opengl = !is_reversed && host->depth_order == MOTE_DEPTH_ORDER_REVERSED;
    } else {
        is_left_handed = is_orthographic_left_handed(projection, host);
        is_reversed = is_left_handed != (projection[10] > 0);
        is_like_opengl = is_flat_camera(projection);
    }
    return (mote_conventions){
        .handedness = is_left_handed ? MOTE_HANDEDNESS_LEFT : MOTE_HANDEDNESS_RIGHT,
        .depth_order = is_reversed ? MOTE_DEPTH_ORDER_REVERSED : MOTE_DEPTH_ORDER_STANDARD,
        .depth_range = is_like_opengl || !host->depth_range ? MOTE_DEPTH_RANGE_MINUS_ONE_TO_ONE
                                                            : host->depth_range,
    };
}

void convert_depth(float projection[16], const mote_conventions *from, const mote_conventions *to)
{
    /* z becomes scale * z + offset * w. */
    const bool is_from_zero = from->depth_range == MOTE_DEPTH_RANGE_ZERO_TO_ONE;
    float scale = is_from_zero ? 2 : 1, offset = is_from_zero ? -1 : 0;
    if ((from->depth_order == MOTE_DEPTH_ORDER_REVERSED) !=
        (to->depth_order == MOTE_DEPTH_ORDER_REVERSED)) {
        scale = -scale;
        offset = -offset;
    }
    if (to->depth_range == MOTE_DEPTH_RANGE_ZERO_TO_ONE) {
        scale /= 2;
        offset = (offset + 1) / 2;
    }
    if (scale == 1 && offset == 0)
        return;
    for (size_t column = 0; column < 16; column += 4)
        projection[column + 2] = scale * projection[column + 2] + offset * projection[column + 3];
}

mote_camera converted_camera(const mote_camera *camera, const mote_conventions *own,
                             const mote_conventions *wanted)
{
    mote_camera converted = *camera;
    if (own->handedness == MOTE_HANDEDNESS_LEFT) {
        turn_z_around(converted.projection);
        for (size_t column = 0; column < 16; column += 4)
            converted.view[column + 2] = -converted.view[column + 2];
    }
    convert_depth(converted.projection, own, wanted);
    return converted;
}
