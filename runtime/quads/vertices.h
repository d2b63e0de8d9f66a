/* What all shapes share: reading a vector of particles, and writing their quads. */
#pragma once

#include "runtime/quads/axes.h"
#include "runtime/quads/plan.h"

/* The colour and the frame are not floats, and only keep their bits. */
struct vinstance {
    struct vvec3 position;
    vfloat colour, width, height, rotation, frame;
};

/* A place in the texture. */
struct vuv {
    vfloat u, v;
};

struct vvertex {
    struct vvec3 position;
    vfloat colour;
    struct vuv uv;
};

/* The corners are the top left, top right, bottom left and bottom right. */
struct vquad {
    struct vvertex corners[4];
};

/* ---- Reading ------------------------------------------------------------------------------- */

/* Fills a vector's worth of records, by repeating the last of the `count`. */
RARELY_CALLED static const char *pad_records(char *padded, const char *records, size_t size,
                                             size_t count)
{
    for (size_t i = 0; i < LANES; i++)
        memcpy(padded + i * size, records + (i < count ? i : count - 1) * size, size);
    return padded;
}

/* A whole vector of the batch's records from `first`, which may be a copy in `spare`. */
static ALWAYS_INLINE const char *records_from(const struct quad_plan *plan, const void *records,
                                              size_t size, size_t first, char *spare)
{
    const size_t left = plan->batch->count - first;
    const char *start = (const char *)records + first * size;
    return left < LANES ? pad_records(spare, start, size, left) : start;
}

static ALWAYS_INLINE struct vinstance read_instances(const struct quad_plan *plan, size_t first)
{
    enum { SIZE = sizeof(mote_instance) };
    char spare[LANES * SIZE];
    const char *records = records_from(plan, plan->batch->instances, SIZE, first, spare);
    const struct vfields place = vf_read_fields(records, SIZE);
    const struct vfields rest = vf_read_fields(records + offsetof(mote_instance, size), SIZE);
    return (struct vinstance){vv_of(place), place.w, rest.x, rest.y, rest.z, rest.w};
}

/* An out-of-line read_instances, for the shapes that do not repay inlining. */
static void store_instances(struct vinstance *instance, const struct quad_plan *plan, size_t first)
{
    *instance = read_instances(plan, first);
}

/* For headings, orientations and the points of a strip, each of which is four floats. */
static ALWAYS_INLINE struct vfields read_fields(const struct quad_plan *plan, const void *records,
                                                size_t first)
{
    enum { SIZE = 4 * sizeof(float) };
    char spare[LANES * SIZE];
    return vf_read_fields(records_from(plan, records, SIZE, first, spare), SIZE);
}

/* A bit for each of the particles from `first` that the batch has. */
static inline unsigned lanes_from(const struct quad_plan *plan, size_t first)
{
    const size_t left = plan->batch->count - first;
    return left < LANES ? (1U << left) - 1 : ALL_LANES;
}

/* ---- Places -------------------------------------------------------------------------------- */

static void direction_to_world(struct vvec3 *world, const float model[16], vfloat x, vfloat y,
                               vfloat z)
{
    *world =
        vv_add(vv_add(vv_scale(vv_all(vec3_at(model)), x), vv_scale(vv_all(vec3_at(model + 4)), y)),
               vv_scale(vv_all(vec3_at(model + 8)), z));
}

static ALWAYS_INLINE struct vvec3 direction_in_world(const struct quad_plan *plan, struct vvec3 a)
{
    struct vvec3 world;
    direction_to_world(&world, plan->batch->model, a.x, a.y, a.z);
    return vv_at(&world);
}

static ALWAYS_INLINE struct vvec3 point_in_world(const struct quad_plan *plan, struct vvec3 a)
{
    return vv_add(direction_in_world(plan, a), vv_all(vec3_at(plan->batch->model + 12)));
}

/* The middle of each frame's cell. Halves are added first, so that no quotient is near a whole
 * number. */
static struct vuv middle_in_sheet(const struct quad_plan *plan, vfloat frame)
{
    const float width = 2 * plan->half_cell[0], height = 2 * plan->half_cell[1];
    const vfloat index = vf_add(vf_from_integers(frame), vf_all(0.5F));
    const vfloat line = vf_floor(vf_scale(index, width)), down = vf_add(line, vf_all(0.5F));
    const vfloat column = vf_subtract(index, vf_scale(line, plan->columns));
    const vfloat row = vf_subtract(down, vf_scale(vf_floor(vf_scale(down, height)), plan->rows));
    return (struct vuv){vf_scale(column, width), vf_scale(row, height)};
}

static ALWAYS_INLINE struct vuv middle_of_cell(const struct quad_plan *plan, vfloat frame)
{
    return plan->has_sheet ? middle_in_sheet(plan, frame)
                           : (struct vuv){vf_all(0.5F), vf_all(0.5F)};
}

/* The part of the texture that a quad shows: its middle, and the ways from there to its top right
 * and bottom right corners. */
struct texture_area {
    struct vuv middle, rising, falling;
};

/* Since v grows downwards, "up" is negative. */
static ALWAYS_INLINE struct texture_area upright_area(struct vuv middle, struct vuv half)
{
    return (struct texture_area){middle, {half.u, vf_negate(half.v)}, half};
}

/* `half` is half of each side. */
static ALWAYS_INLINE struct vquad quad_around(struct vvec3 middle, struct quad_axes half,
                                              struct texture_area area, vfloat colour)
{
    const struct vvec3 rising = vv_add(half.x, half.y), falling = vv_subtract(half.x, half.y);
    const struct vuv at = area.middle, up = area.rising, down = area.falling;
    return (struct vquad){
        {{vv_subtract(middle, falling),
          colour,
          {vf_subtract(at.u, down.u), vf_subtract(at.v, down.v)}},
         {vv_add(middle, rising), colour, {vf_add(at.u, up.u), vf_add(at.v, up.v)}},
         {vv_subtract(middle, rising), colour, {vf_subtract(at.u, up.u), vf_subtract(at.v, up.v)}},
         {vv_add(middle, falling), colour, {vf_add(at.u, down.u), vf_add(at.v, down.v)}}}};
}

/* ---- Writing ------------------------------------------------------------------------------- */

static ALWAYS_INLINE void write_all_quads(mote_vertex *vertices, struct vquad quad)
{
    enum { STRIDE = 4 * sizeof *vertices, PIECE = 2 * sizeof(float[4]) };
    const struct vvertex a = quad.corners[0], b = quad.corners[1];
    const struct vvertex c = quad.corners[2], d = quad.corners[3];
    char *start = (char *)vertices;
    vf_write_fields(start, STRIDE,
                    (struct vfields){a.position.x, a.position.y, a.position.z, a.colour},
                    (struct vfields){a.uv.u, a.uv.v, b.position.x, b.position.y});
    vf_write_fields(start + PIECE, STRIDE, (struct vfields){b.position.z, b.colour, b.uv.u, b.uv.v},
                    (struct vfields){c.position.x, c.position.y, c.position.z, c.colour});
    vf_write_fields(start + 2 * PIECE, STRIDE,
                    (struct vfields){c.uv.u, c.uv.v, d.position.x, d.position.y},
                    (struct vfields){d.position.z, d.colour, d.uv.u, d.uv.v});
}

/* Copies those of a vector's quads that have a bit in `lanes`, and returns where the next goes. */
static mote_vertex *copy_quads(mote_vertex *vertices, const mote_vertex *quads, unsigned lanes)
{
    for (; lanes; lanes >>= 1, quads += 4) {
        if (lanes & 1) {
            memcpy(vertices, quads, 4 * sizeof *quads);
            vertices += 4;
        }
    }
    return vertices;
}

/* As copy_quads, but from registers. */
static ALWAYS_INLINE mote_vertex *write_quads(mote_vertex *vertices, struct vquad quad,
                                              unsigned lanes)
{
    /* The CPU does not foresee stores in this order. Asking ahead saves up to a third. */
    enum { BYTES_AHEAD = 4096 };
    mote_vertex spare[4 * LANES];
    prefetch_bytes(vertices, BYTES_AHEAD, sizeof spare);
    write_all_quads(lanes == ALL_LANES ? vertices : spare, quad);
    return lanes == ALL_LANES ? vertices + 4 * LANES : copy_quads(vertices, spare, lanes);
}

/* An out-of-line write_quads, for the shapes that do not repay inlining. */
static mote_vertex *write_stored_quads(mote_vertex *vertices, const struct vquad *quad,
                                       unsigned lanes)
{
    return write_quads(vertices, *quad, lanes);
}
