/* Which way each shape of quad lies. The vertex shader in runtime/gl/ does the same on the GPU.
 *
 * What only a degenerate particle needs is computed when some lane has one. It changes no other
 * lane, so the width of the vectors changes no bit. */
#pragma once

#include "base/simd/vvec3.h"
#include "runtime/draw/viewpoint.h"
#include "runtime/program/shape.h"

/* Two directions, to the right and up. */
struct quad_axes {
    struct vvec3 x, y;
};

static ALWAYS_INLINE struct quad_axes axes_at(const struct quad_axes *axes)
{
    return (struct quad_axes){vv_at(&axes->x), vv_at(&axes->y)};
}

/* A viewpoint and a billboard, with each number in all the lanes. */
struct quad_view {
    struct vvec3 right, up, forward, eye;
    struct vvec3 common_direction, common_up;
    vfloat handedness;
    mote_shape shape;
    bool has_eye, faces_eye;
};

static inline void begin_quad_view(struct quad_view *view, const struct viewpoint *viewpoint,
                                   const mote_billboard *billboard)
{
    *view = (struct quad_view){vv_all(viewpoint->right),
                               vv_all(viewpoint->up),
                               vv_all(viewpoint->forward),
                               vv_all(viewpoint->eye),
                               vv_all(vec3_at(billboard->common_direction)),
                               vv_all(vec3_at(billboard->common_up)),
                               vf_all(viewpoint->handedness),
                               billboard->shape,
                               viewpoint->has_eye,
                               billboard->accurate_facing};
}

/* ---- Directions ---------------------------------------------------------------------------- */

RARELY_CALLED static void replace_where(vfloat mask, struct vvec3 *a, const struct vvec3 *other)
{
    *a = vv_select(mask, *other, *a);
}

/* Divides the vectors outside the mask by their largest components. One that is zero or not finite
 * becomes zero. */
RARELY_CALLED static struct vvec3 rescale_unless(vfloat is_safe, vfloat x, vfloat y, vfloat z)
{
    const vfloat largest = vf_max(vf_abs(x), vf_max(vf_abs(y), vf_abs(z)));
    const vfloat divisor = vf_select(is_safe, vf_all(1), largest);
    const struct vvec3 a = {vf_divide(x, divisor), vf_divide(y, divisor), vf_divide(z, divisor)};
    const vfloat is_finite = vf_less(vv_dot(a, a), vf_all(INFINITY));
    return (struct vvec3){vf_and(is_finite, a.x), vf_and(is_finite, a.y), vf_and(is_finite, a.z)};
}

/* The same directions, at lengths whose squares neither overflow nor lose digits. */
static ALWAYS_INLINE struct vvec3 in_range(struct vvec3 a)
{
    const vfloat square = vv_dot(a, a);
    const vfloat is_safe = vf_and(vf_less(vf_all(1e-20F), square), vf_less(square, vf_all(1e20F)));
    return vf_bits(is_safe) == ALL_LANES ? a : rescale_unless(is_safe, a.x, a.y, a.z);
}

/* For vectors that are in range. Zero stays zero. */
static ALWAYS_INLINE struct vvec3 with_length(struct vvec3 a, vfloat length)
{
    const vfloat square = vv_dot(a, a);
    return vv_scale(a, vf_and(vf_less(vf_all(0), square), vf_divide(length, vf_sqrt(square))));
}

static void normalise(struct vvec3 *a)
{
    *a = with_length(in_range(*a), vf_all(1));
}

static void find_line_of_sight(struct vvec3 *sight, const struct quad_view *view,
                               const struct vvec3 *position)
{
    if (!view->has_eye) {
        *sight = vv_at(&view->forward);
        return;
    }
    *sight = vv_subtract(*position, view->eye);
    normalise(sight);
    if (vf_bits(vv_is_zero(*sight)))
        replace_where(vv_is_zero(*sight), sight, &view->forward);
}

static void find_cross(struct vvec3 *product, const struct quad_view *view, const struct vvec3 *a,
                       const struct vvec3 *b)
{
    *product = vv_scale(vv_cross(*a, *b), view->handedness);
}

/* Vectors count as parallel if their cross product is mostly rounding. Zero is parallel to
 * everything. */
static ALWAYS_INLINE vfloat are_parallel(struct vvec3 a, struct vvec3 b)
{
    const struct vvec3 product = vv_cross(a, b);
    return vf_not_less(vf_multiply(vf_scale(vv_dot(a, a), 1e-10F), vv_dot(b, b)),
                       vv_dot(product, product));
}

/* Finds the unit vector across both, and returns the lanes in which they are parallel instead. */
static vfloat try_across(struct vvec3 *across, const struct quad_view *view, const struct vvec3 *a,
                         const struct vvec3 *b)
{
    const struct vvec3 first = *a, second = *b;
    *across = with_length(vv_cross(first, second), view->handedness);
    return are_parallel(first, second);
}

/* In the lanes of the mask, finds the unit vector across `a` that is nearest X. */
RARELY_CALLED static void find_any_across(struct vvec3 *across, vfloat mask,
                                          const struct quad_view *view, struct vvec3 a)
{
    normalise(&a);
    const vfloat takes_x = vf_less(vf_abs(a.x), vf_all(0.9F)), one = vf_all(1);
    const struct vvec3 axis = {vf_and(takes_x, one), vf_all(0), vf_unless(takes_x, one)};
    const struct vvec3 rest =
        with_length(vv_subtract(axis, vv_scale(a, vv_dot(axis, a))), view->handedness);
    replace_where(mask, across, &rest);
}

/* A unit vector across both, or if they are parallel, across `b`. Returns the lanes that are. */
static vfloat find_across(struct vvec3 *across, const struct quad_view *view, const struct vvec3 *a,
                          const struct vvec3 *b)
{
    const vfloat is_parallel = try_across(across, view, a, b);
    if (vf_bits(is_parallel))
        find_any_across(across, is_parallel, view, *b);
    return is_parallel;
}

/* ---- Billboards ---------------------------------------------------------------------------- */

/* Where unit quaternions take X and Y. */
static inline struct quad_axes turned_axes(struct vfields quaternion)
{
    const vfloat x = quaternion.x, y = quaternion.y, z = quaternion.z, w = quaternion.w;
    const vfloat x2 = vf_add(x, x), y2 = vf_add(y, y), z2 = vf_add(z, z), one = vf_all(1);
    const vfloat xy = vf_multiply(x2, y), zw = vf_multiply(z2, w), zz = vf_multiply(z2, z);
    return (struct quad_axes){{vf_subtract(one, vf_multiply_add(y2, y, zz)), vf_add(xy, zw),
                               vf_subtract(vf_multiply(x2, z), vf_multiply(y2, w))},
                              {vf_subtract(xy, zw), vf_subtract(one, vf_multiply_add(x2, x, zz)),
                               vf_multiply_add(y2, z, vf_multiply(x2, w))}};
}

/* As in Ogre, the common vectors are not normalised, and so stretch the quad. */
static inline struct vvec3 common_right(const struct quad_view *view)
{
    const struct vvec3 *up = &view->common_up, *direction = &view->common_direction;
    struct vvec3 right;
    if (!vf_bits(find_across(&right, view, up, direction))) {
        find_cross(&right, view, up, direction);
        return right;
    }
    const vfloat up_square = vf_select(vv_is_zero(*up), vf_all(1), vv_dot(*up, *up));
    return vv_scale(right, vf_sqrt(vf_multiply(up_square, vv_dot(*direction, *direction))));
}

/* Whether common_axes gives the same for all of a batch. */
static inline bool shares_axes(const struct quad_view *view)
{
    struct vvec3 across;
    if (view->shape == MOTE_SHAPE_ORIENTED_COMMON && !view->faces_eye)
        return !vf_bits(try_across(&across, view, &view->forward, &view->common_direction));
    return view->shape == MOTE_SHAPE_PERPENDICULAR_COMMON ||
           (view->shape == MOTE_SHAPE_FACING && !view->faces_eye);
}

static void facing_axes(struct quad_axes *axes, const struct quad_view *view,
                        const struct vvec3 *sight)
{
    if (!view->faces_eye) {
        *axes = (struct quad_axes){vv_at(&view->right), vv_at(&view->up)};
        return;
    }
    const vfloat is_parallel = try_across(&axes->x, view, sight, &view->up);
    if (vf_bits(is_parallel))
        replace_where(is_parallel, &axes->x, &view->right);
    find_cross(&axes->y, view, &axes->x, sight);
}

/* A streak along the camera's axis still shows its side, unless it points at the eye. */
RARELY_CALLED static void show_side_where(vfloat mask, struct quad_axes *axes,
                                          const struct quad_view *view,
                                          const struct vvec3 *position)
{
    struct vvec3 sight, across;
    find_line_of_sight(&sight, view, position);
    find_across(&across, view, &sight, &axes->y);
    replace_where(mask, &axes->x, &across);
}

/* A particle with no direction faces the camera. */
RARELY_CALLED static void face_camera_where(vfloat mask, struct quad_axes *axes,
                                            const struct quad_view *view, const struct vvec3 *sight)
{
    struct quad_axes facing;
    facing_axes(&facing, view, sight);
    replace_where(mask, &axes->x, &facing.x);
    replace_where(mask, &axes->y, &facing.y);
}

/* The side does not wait for the direction to be normalised, so that the two roots overlap. */
static ALWAYS_INLINE void streak_axes(struct quad_axes *axes, const struct quad_view *view,
                                      const struct vvec3 *sight, const struct vvec3 *position,
                                      struct vvec3 heading)
{
    const struct vvec3 direction = in_range(heading);
    const vfloat is_parallel = are_parallel(*sight, direction);
    *axes = (struct quad_axes){with_length(vv_cross(*sight, direction), view->handedness),
                               with_length(direction, vf_all(1))};
    if (!vf_bits(is_parallel))
        return;
    show_side_where(is_parallel, axes, view, position);
    face_camera_where(vv_is_zero(axes->y), axes, view, sight);
}

static inline void perpendicular_axes(struct quad_axes *axes, const struct quad_view *view,
                                      const struct vvec3 *sight, struct vvec3 direction)
{
    normalise(&direction);
    find_across(&axes->x, view, &view->common_up, &direction);
    find_cross(&axes->y, view, &direction, &axes->x);
    if (vf_bits(vv_is_zero(direction)))
        face_camera_where(vv_is_zero(direction), axes, view, sight);
}

/* For the shapes that have neither headings nor orientations. */
static inline void common_axes(struct quad_axes *axes, const struct quad_view *view,
                               const struct vvec3 *sight, const struct vvec3 *position)
{
    if (view->shape == MOTE_SHAPE_ORIENTED_COMMON) {
        axes->y = vv_at(&view->common_direction);
        const vfloat is_parallel = try_across(&axes->x, view, sight, &axes->y);
        if (vf_bits(is_parallel))
            show_side_where(is_parallel, axes, view, position);
    } else if (view->shape == MOTE_SHAPE_PERPENDICULAR_COMMON) {
        axes->x = common_right(view);
        find_cross(&axes->y, view, &view->common_direction, &axes->x);
    } else {
        facing_axes(axes, view, sight);
    }
}
