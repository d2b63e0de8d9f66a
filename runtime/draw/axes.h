/* Which way each shape of quad lies. The vertex shader in runtime/gl/ does the same on the GPU.
 * This is inline, as it runs for each particle. */
#pragma once

#include "runtime/draw/viewpoint.h"
#include "runtime/program/shape.h"

/* Two directions, to the right and up. */
struct quad_axes {
    struct vec3 x, y;
};

/* Where a unit quaternion takes X and Y. */
static inline struct quad_axes turned_axes(const mote_orientation *orientation)
{
    const float *q = orientation->quaternion;
    const float x = q[0], y = q[1], z = q[2], w = q[3];
    return (struct quad_axes){{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                              {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)}};
}

static inline struct vec3 line_of_sight(const struct viewpoint *viewpoint, const float position[3])
{
    if (!viewpoint->has_eye)
        return viewpoint->forward;
    const struct vec3 sight = direction_of(vec3_subtract(vec3_at(position), viewpoint->eye));
    return is_zero(sight) ? viewpoint->forward : sight;
}

static inline struct vec3 cross_as_seen(const struct viewpoint *viewpoint, struct vec3 a,
                                        struct vec3 b)
{
    return vec3_scale(vec3_cross(a, b), viewpoint->handedness);
}

/* Or so nearly that their cross product is mostly rounding. Zero is parallel to everything. */
static inline bool are_parallel(struct vec3 a, struct vec3 b)
{
    const struct vec3 product = vec3_cross(a, b);
    return !(vec3_dot(product, product) > 1e-10F * vec3_dot(a, a) * vec3_dot(b, b));
}

/* The unit vector across `a` that is nearest X. */
static inline struct vec3 any_across(const struct viewpoint *viewpoint, struct vec3 a)
{
    a = direction_of(a);
    const struct vec3 axis = fabsf(a.x) < 0.9F ? (struct vec3){1, 0, 0} : (struct vec3){0, 0, 1};
    return vec3_scale(vec3_unit(vec3_subtract(axis, vec3_scale(a, vec3_dot(axis, a)))),
                      viewpoint->handedness);
}

/* A unit vector across both, or if they are parallel, across `b`. */
static inline struct vec3 across(const struct viewpoint *viewpoint, struct vec3 a, struct vec3 b)
{
    return are_parallel(a, b) ? any_across(viewpoint, b)
                              : vec3_unit(cross_as_seen(viewpoint, a, b));
}

static inline struct quad_axes facing_axes(const struct viewpoint *viewpoint, struct vec3 sight)
{
    const struct vec3 x = are_parallel(sight, viewpoint->up)
                              ? viewpoint->right
                              : vec3_unit(cross_as_seen(viewpoint, sight, viewpoint->up));
    return (struct quad_axes){x, cross_as_seen(viewpoint, x, sight)};
}

/* A streak along the camera's axis still shows its side, unless it points at the eye. */
static inline struct quad_axes oriented_axes(const struct viewpoint *viewpoint, struct vec3 sight,
                                             struct vec3 direction, const float position[3])
{
    const struct vec3 x = are_parallel(sight, direction)
                              ? across(viewpoint, line_of_sight(viewpoint, position), direction)
                              : vec3_unit(cross_as_seen(viewpoint, sight, direction));
    return (struct quad_axes){x, direction};
}

/* As in Ogre, the common vectors are not normalised, and so stretch the quad. */
static inline struct vec3 common_right(const struct viewpoint *viewpoint,
                                       const mote_billboard *billboard)
{
    const struct vec3 up = vec3_at(billboard->common_up);
    const struct vec3 direction = vec3_at(billboard->common_direction);
    if (!are_parallel(up, direction))
        return cross_as_seen(viewpoint, up, direction);
    const float up_square = is_zero(up) ? 1 : vec3_dot(up, up);
    return vec3_scale(across(viewpoint, up, direction),
                      sqrtf(up_square * vec3_dot(direction, direction)));
}

/* Whether billboard_axes gives the same for all of a batch. */
static inline bool shares_axes(const struct viewpoint *viewpoint, const mote_billboard *billboard)
{
    return !has_own_direction(billboard->shape) && billboard->shape != MOTE_SHAPE_FREE &&
           !billboard->accurate_facing &&
           !(billboard->shape == MOTE_SHAPE_ORIENTED_COMMON &&
             are_parallel(viewpoint->forward, vec3_at(billboard->common_direction)));
}

/* In the batch's space, before the particle's rotation. */
static inline struct quad_axes billboard_axes(const struct viewpoint *viewpoint,
                                              const mote_batch *batch, size_t index)
{
    const mote_billboard *billboard = batch->billboard;
    const float *position = batch->instances[index].position;
    const struct vec3 sight =
        billboard->accurate_facing ? line_of_sight(viewpoint, position) : viewpoint->forward;
    mote_shape shape = billboard->shape;
    struct vec3 x, direction = vec3_at(billboard->common_direction);
    if (has_own_direction(shape)) {
        direction = direction_of(vec3_at(batch->headings[index].direction));
        shape = is_zero(direction) ? MOTE_SHAPE_FACING : shape;
    }
    switch (shape) {
    case MOTE_SHAPE_FREE:
        return turned_axes(&batch->orientations[index]);
    case MOTE_SHAPE_ORIENTED_COMMON:
    case MOTE_SHAPE_ORIENTED_SELF:
        return oriented_axes(viewpoint, sight, direction, position);
    case MOTE_SHAPE_PERPENDICULAR_COMMON:
    case MOTE_SHAPE_PERPENDICULAR_SELF:
        x = shape == MOTE_SHAPE_PERPENDICULAR_COMMON
                ? common_right(viewpoint, billboard)
                : across(viewpoint, vec3_at(billboard->common_up), direction);
        return (struct quad_axes){x, cross_as_seen(viewpoint, direction, x)};
    default:
        return billboard->accurate_facing ? facing_axes(viewpoint, sight)
                                          : (struct quad_axes){viewpoint->right, viewpoint->up};
    }
}

/* The unit vector across a ribbon that is seen along `sight`, at one end of the segment that runs
 * to particle `last`. Where the ribbon doubles back or heads for the eye, the segment stands in for
 * the tangent. Zero if the segment too is seen as a point. */
static inline struct vec3 side_as_seen(const struct viewpoint *viewpoint, const mote_batch *batch,
                                       size_t end, size_t last, struct vec3 sight)
{
    const mote_instance *instances = batch->instances;
    struct vec3 tangent = in_safe_range(vec3_at(batch->headings[end].direction));
    if (are_parallel(tangent, sight)) {
        tangent = in_safe_range(vec3_subtract(vec3_at(instances[last].position),
                                              vec3_at(instances[last - 1].position)));
        if (are_parallel(tangent, sight))
            return (struct vec3){0, 0, 0};
    }
    return vec3_unit(cross_as_seen(viewpoint, tangent, sight));
}

/* A strip faces the camera where its normal is zero, or lies along it. */
static inline struct vec3 ribbon_side(const struct viewpoint *viewpoint, const mote_batch *batch,
                                      size_t end, size_t last)
{
    if (batch->billboard->shape == MOTE_SHAPE_STRIP) {
        const struct vec3 normal = direction_of(vec3_at(batch->strip[end].normal));
        const struct vec3 side = side_as_seen(viewpoint, batch, end, last, vec3_scale(normal, -1));
        if (!is_zero(side))
            return side;
    }
    return side_as_seen(viewpoint, batch, end, last,
                        line_of_sight(viewpoint, batch->instances[end].position));
}
