/* Quads that stand at their particles, and have their sizes and rotations. */
#pragma once

#include "runtime/quads/vertices.h"

/* ---- Rotation ------------------------------------------------------------------------------ */

struct turn {
    vfloat cosine, sine;
};

/* A polynomial of the fifth degree, in pairs of terms so that they need not wait for each other. */
static ALWAYS_INLINE vfloat polynomial(vfloat x, const float terms[6])
{
    const vfloat square = vf_multiply(x, x);
    const vfloat low = vf_multiply_add(vf_all(terms[1]), x, vf_all(terms[0]));
    const vfloat middle = vf_multiply_add(vf_all(terms[3]), x, vf_all(terms[2]));
    const vfloat high = vf_multiply_add(vf_all(terms[5]), x, vf_all(terms[4]));
    return vf_multiply_add(vf_multiply_add(high, square, middle), square, low);
}

/* Taylor's series, within 5e-7 for a quarter turn. libm's results differ between platforms. */
static ALWAYS_INLINE struct turn turn_by(vfloat degrees)
{
    static const float cosine[] = {1,           -1.0F / 2,    1.0F / 24,
                                   -1.0F / 720, 1.0F / 40320, -1.0F / 3628800};
    static const float sine[] = {
        1, -1.0F / 6, 1.0F / 120, -1.0F / 5040, 1.0F / 362880, -1.0F / 39916800};
    const vfloat rest =
        vf_subtract(degrees, vf_scale(vf_round(vf_scale(degrees, 1.0F / 360)), 360));
    /* The limit is for angles so large that rounding leaves a rest of any size. */
    const vfloat size = vf_min(vf_abs(rest), vf_all(270)),
                 mirrored = vf_subtract(vf_all(180), size);
    const vfloat angle = vf_scale(vf_min(size, mirrored), (float)(RADIANS_IN_A_TURN / 360));
    const vfloat square = vf_multiply(angle, angle), sign = vf_all(-0.0F);
    return (struct turn){vf_xor(polynomial(square, cosine), vf_and(sign, vf_less(mirrored, size))),
                         vf_xor(vf_multiply(polynomial(square, sine), angle), vf_and(sign, rest))};
}

/* Scales each axis by `cosine` and adds a share of the other, except in the lanes of `is_still`. */
static ALWAYS_INLINE struct quad_axes mix_axes(struct quad_axes axes, vfloat is_still,
                                               vfloat cosine, vfloat y_in_x, vfloat x_in_y)
{
    const struct vvec3 x = axes.x, y = axes.y;
    return (struct quad_axes){
        vv_select(is_still, x, vv_add(vv_scale(x, cosine), vv_scale(y, y_in_x))),
        vv_select(is_still, y, vv_add(vv_scale(y, cosine), vv_scale(x, x_in_y)))};
}

/* The axes are perpendicular, and each keeps its length. */
static ALWAYS_INLINE struct quad_axes turn_clockwise(struct quad_axes axes, vfloat is_upright,
                                                     struct turn turn)
{
    const vfloat x_square = vv_dot(axes.x, axes.x), y_square = vv_dot(axes.y, axes.y);
    const vfloat is_flat = vf_or(vf_is_zero(x_square), vf_is_zero(y_square));
    const vfloat ratio = vf_sqrt(vf_divide(x_square, y_square));
    return mix_axes(axes, vf_or(is_upright, is_flat), turn.cosine,
                    vf_negate(vf_multiply(turn.sine, ratio)), vf_divide(turn.sine, ratio));
}

/* Gives the picture that turning the texture would, but covers the cell and none of its
 * neighbours. As with a turned texture, the size stretches the picture after it has turned. */
static ALWAYS_INLINE struct quad_axes follow_texture(struct quad_axes half, vfloat is_upright,
                                                     struct turn turn)
{
    return mix_axes(half, is_upright, turn.cosine, turn.sine, vf_negate(turn.sine));
}

/* The whole texture, turned within a still quad. */
static ALWAYS_INLINE struct texture_area turned_area(struct turn turn)
{
    const vfloat half = vf_all(0.5F);
    const vfloat sum = vf_multiply(vf_add(turn.cosine, turn.sine), half);
    const vfloat difference = vf_multiply(vf_subtract(turn.cosine, turn.sine), half);
    return (struct texture_area){{half, half}, {sum, vf_negate(difference)}, {difference, sum}};
}

/* ---- Billboards ---------------------------------------------------------------------------- */

/* In the batch's space, before the particles' rotation. */
static ALWAYS_INLINE struct quad_axes own_axes(const struct quad_plan *plan,
                                               const struct quad_view *view, struct vvec3 position,
                                               size_t first)
{
    struct quad_axes axes;
    struct vvec3 own_sight;
    const struct vvec3 *sight = view->faces_eye ? &own_sight : &view->forward;
    if (view->faces_eye)
        find_line_of_sight(&own_sight, view, &position);
    if (view->shape != MOTE_SHAPE_FREE && !has_headings(view->shape)) {
        common_axes(&axes, view, sight, &position);
        return axes_at(&axes);
    }
    const mote_batch *batch = plan->batch;
    const struct vfields fields = read_fields(
        plan, view->shape == MOTE_SHAPE_FREE ? (const void *)batch->orientations : batch->headings,
        first);
    if (view->shape == MOTE_SHAPE_FREE)
        return turned_axes(fields);
    if (view->shape == MOTE_SHAPE_ORIENTED_SELF)
        streak_axes(&axes, view, sight, &position, vv_of(fields));
    else
        perpendicular_axes(&axes, view, sight, vv_of(fields));
    return axes_at(&axes);
}

static ALWAYS_INLINE struct vquad place_billboard(const struct quad_plan *plan,
                                                  struct vinstance instance, struct quad_axes axes)
{
    const mote_billboard *billboard = plan->batch->billboard;
    const vfloat is_upright = vf_is_zero(instance.rotation);
    const bool is_turned = vf_bits(is_upright) != ALL_LANES;
    const struct turn turn =
        is_turned ? turn_by(instance.rotation) : (struct turn){vf_all(1), vf_all(0)};
    if (is_turned && billboard->rotate_vertices)
        axes = turn_clockwise(axes, is_upright, turn);
    struct vvec3 middle = instance.position;
    if (plan->has_model) {
        middle = point_in_world(plan, middle);
        axes =
            (struct quad_axes){direction_in_world(plan, axes.x), direction_in_world(plan, axes.y)};
    }
    struct quad_axes half = {vv_scale(axes.x, vf_scale(instance.width, 0.5F)),
                             vv_scale(axes.y, vf_scale(instance.height, 0.5F))};
    if (plan->is_off_centre)
        middle = vv_add(middle, vv_add(vv_scale(half.x, vf_all(2 * billboard->centre[0])),
                                       vv_scale(half.y, vf_all(2 * billboard->centre[1]))));

    struct vuv cell = {vf_all(plan->half_cell[0]), vf_all(plan->half_cell[1])};
    if (is_turned && plan->shows_cells) {
        cell = (struct vuv){vf_select(is_upright, cell.u, vf_all(plan->half_inner_cell[0])),
                            vf_select(is_upright, cell.v, vf_all(plan->half_inner_cell[1]))};
        if (!billboard->rotate_vertices)
            half = follow_texture(half, is_upright, turn);
    }
    const bool turns_texture = is_turned && !plan->shows_cells && !billboard->rotate_vertices;
    return quad_around(middle, half,
                       turns_texture ? turned_area(turn)
                                     : upright_area(middle_of_cell(plan, instance.frame), cell),
                       instance.colour);
}

static void write_billboards(const struct quad_plan *plan, const struct quad_view *view,
                             mote_vertex *vertices)
{
    const bool is_shared = shares_axes(view);
    struct quad_axes shared;
    if (is_shared)
        common_axes(&shared, view, &view->forward, &view->eye);
    for (size_t first = 0; first < plan->batch->count; first += LANES) {
        const struct vinstance instance = read_instances(plan, first);
        const struct quad_axes axes =
            is_shared ? axes_at(&shared) : own_axes(plan, view, instance.position, first);
        vertices =
            write_quads(vertices, place_billboard(plan, instance, axes), lanes_from(plan, first));
    }
}
