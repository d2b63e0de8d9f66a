/* Quads that join particles, as ribbons and strips. Each lane has one segment. */
#pragma once

#include "runtime/quads/vertices.h"

struct segment_end {
    struct vinstance instance;
    struct vfields heading; /* the tangent, and `along` */
    struct vfields point;   /* a strip's normal, and u. A ribbon has its heading here too. */
};

static void store_fields(struct vfields *fields, const struct quad_plan *plan, const void *records,
                         size_t first)
{
    *fields = read_fields(plan, records, first);
}

static void read_end(struct segment_end *end, const struct quad_plan *plan, size_t first)
{
    const mote_batch *batch = plan->batch;
    store_instances(&end->instance, plan, first);
    const bool is_strip = batch->billboard->shape == MOTE_SHAPE_STRIP;
    store_fields(&end->heading, plan, batch->headings, first);
    store_fields(&end->point, plan, is_strip ? (const void *)batch->strip : batch->headings, first);
}

/* ---- Which way ribbons lie ----------------------------------------------------------------- */

/* Where the ribbon doubles back or heads along `sight`, the segment stands in for the tangent. */
RARELY_CALLED static void follow_segment_where(vfloat mask, struct vvec3 *side,
                                               const struct quad_view *view, struct vvec3 segment,
                                               const struct vvec3 *sight)
{
    struct vvec3 across;
    normalise(&segment);
    const vfloat is_point = try_across(&across, view, &segment, sight);
    replace_where(is_point, &across, &(struct vvec3){0});
    replace_where(mask, side, &across);
}

/* The unit vector across a ribbon that is seen along `sight`. Zero if the segment is a point. */
static void find_side(struct vvec3 *side, const struct quad_view *view,
                      const struct segment_end *end, const struct vvec3 *segment,
                      const struct vvec3 *sight)
{
    const struct vvec3 tangent = in_range(vv_of(end->heading));
    const vfloat is_parallel = try_across(side, view, &tangent, sight);
    if (vf_bits(is_parallel))
        follow_segment_where(is_parallel, side, view, *segment, sight);
}

/* A strip faces the camera where its normal is zero, or lies along the strip. */
static struct vvec3 ribbon_side(const struct quad_view *view, const struct segment_end *end,
                                const struct vvec3 *segment)
{
    struct vvec3 sight, side = vv_all((struct vec3){0}), facing;
    if (view->shape == MOTE_SHAPE_STRIP) {
        sight = vv_scale(vv_of(end->point), vf_all(-1));
        normalise(&sight);
        find_side(&side, view, end, segment, &sight);
    }
    const vfloat faces_camera = vv_is_zero(side);
    if (!vf_bits(faces_camera))
        return side;
    find_line_of_sight(&sight, view, &end->instance.position);
    find_side(&facing, view, end, segment, &sight);
    return vv_select(faces_camera, facing, side);
}

/* ---- Quads --------------------------------------------------------------------------------- */

/* In a sheet of several cells, a segment that crosses from one tile to the next shows only the part
 * in the tile that holds its middle. */
static void keep_within_tile(vfloat *first_u, vfloat *last_u)
{
    const vfloat tile = vf_floor(vf_add(vf_scale(*first_u, 0.5F), vf_scale(*last_u, 0.5F)));
    *first_u = vf_max(vf_min(vf_subtract(*first_u, tile), vf_all(1)), vf_all(0));
    *last_u = vf_max(vf_min(vf_subtract(*last_u, tile), vf_all(1)), vf_all(0));
}

/* Finds the corner at `top`, and the one below it. The texture's u runs along the ribbon. */
static void place_end(struct vvertex *top, const struct quad_plan *plan,
                      const struct quad_view *view, const struct segment_end *end,
                      const struct vvec3 *segment)
{
    const struct vinstance *instance = &end->instance;
    struct vvec3 side = vv_scale(ribbon_side(view, end, segment), vf_scale(instance->width, 0.5F));
    struct vvec3 middle = instance->position;
    if (plan->has_model) {
        middle = point_in_world(plan, middle);
        side = direction_in_world(plan, side);
    }
    const struct vuv cell = middle_of_cell(plan, instance->frame);
    const vfloat along = vf_subtract(end->point.w, vf_all(0.5F)), down = vf_all(plan->half_cell[1]);
    const vfloat u = vf_multiply_add(along, vf_all(2 * plan->half_cell[0]), cell.u);
    top[0] =
        (struct vvertex){vv_add(middle, side), instance->colour, {u, vf_subtract(cell.v, down)}};
    top[2] =
        (struct vvertex){vv_subtract(middle, side), instance->colour, {u, vf_add(cell.v, down)}};
}

/* Returns the number of quads. */
static size_t write_ribbons(const struct quad_plan *plan, const struct quad_view *view,
                            mote_vertex *vertices)
{
    mote_vertex *next = vertices;
    for (size_t first = 1; first < plan->batch->count; first += LANES) {
        struct segment_end ends[2];
        read_end(&ends[0], plan, first - 1);
        read_end(&ends[1], plan, first);
        if (plan->shows_cells && view->shape == MOTE_SHAPE_STRIP)
            keep_within_tile(&ends[0].point.w, &ends[1].point.w);
        const struct vvec3 segment =
            vv_subtract(ends[1].instance.position, ends[0].instance.position);
        struct vquad quad;
        place_end(&quad.corners[0], plan, view, &ends[0], &segment);
        place_end(&quad.corners[1], plan, view, &ends[1], &segment);
        const unsigned joined = vf_bits(vf_less(vf_all(0), ends[1].heading.w));
        next = write_stored_quads(next, &quad, joined & lanes_from(plan, first));
    }
    return (size_t)(next - vertices) / 4;
}
