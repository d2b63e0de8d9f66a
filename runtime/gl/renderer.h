/* What every renderer shares: its memory, its errors, and making quads. */
#pragma once

#include "base/hints.h"
#include "runtime/gl/lights.h"
#include "runtime/gl/resources.h"
#include "runtime/program/shape.h"

/* Quads are made this many at a time, which keeps their indices below 65535. */
enum { QUADS_PER_CHUNK = 16000 };
_Static_assert(4 * QUADS_PER_CHUNK <= 0xffff, "the index 0xffff may restart a primitive");

struct renderer_ops {
    /* Fills in the conventions that the graphics API's state shows. May be null. */
    void (*infer)(mote_renderer *renderer, mote_conventions *conventions);
    /* Called before and after a list's batches. Both may be null. */
    mote_status (*begin)(mote_renderer *renderer);
    void (*end)(mote_renderer *renderer);
    mote_status (*draw)(mote_renderer *renderer, const mote_batch *batch,
                        const mote_camera *camera);
    /* Builds what a batch with no particles yet will need, between begin and end. May be null. */
    mote_status (*prepare)(mote_renderer *renderer, const mote_batch *batch);
    /* The resource's handle is zero if creating it failed. */
    void (*release)(mote_renderer *renderer, const struct resource *resource);
    /* Frees what is not among the resources. May be null. */
    void (*destroy)(mote_renderer *renderer);
};

/* The first member of each kind of renderer's struct. */
struct mote_renderer {
    const struct renderer_ops *ops;
    mote_renderer_desc desc;
    mote_conventions stated;      /* by the host, for this renderer */
    mote_conventions conventions; /* those, and the conventions of the list being drawn */
    bool draws_gpu_batches;
    mote_scene scene;
    struct lights lights;
    struct resources resources;
    mote_draw_list *list;  /* for mote_renderer_draw */
    mote_vertex *vertices; /* one chunk of quads */
};

/* Allocates `size` bytes, zero after the mote_renderer. Reports a failure, and gives null. */
mote_renderer *renderer_create(const struct renderer_ops *ops, size_t size,
                               const mote_renderer_desc *desc);
void renderer_free(mote_renderer *renderer);

/* Tells the host why a call fails, and returns MOTE_ERROR_GRAPHICS. */
PRINTF_LIKE(2, 3) mote_status report_error(const mote_renderer_desc *desc, const char *format, ...);

/* Calls the renderer's `begin`, and advances its resources' clock. */
mote_status renderer_begin(mote_renderer *renderer);

/* Which of a batch's meshes are seen as in a mirror, and so have their winding reversed. */
enum mirroring { MIRRORS_NONE, MIRRORS_ALL, MIRRORS_SOME };

/* One pass over a batch. */
struct draw_call {
    const mote_batch *batch;
    const mote_pass *pass;
    const mote_camera *camera; /* it looks along -Z */
    float viewport[2];         /* width and height */
    bool is_depth_reversed;    /* what is nearer has the greater value in the depth buffer */
    bool is_linear;            /* the target blends linear light */
    bool has_turned_cells;     /* some particle is turned, and shows a cell of a sheet */
    /* Each pixel knows the particle's own uv, and finds its place in the sheet for itself. */
    bool has_surface;
    enum mirroring mirroring;
};

static inline uint32_t extra_count_of(const mote_batch *batch)
{
    return batch->shader ? batch->shader->extra_count : 0;
}

static inline float tint_of(const mote_batch *batch, size_t channel)
{
    return batch->tint ? batch->tint[channel] : 1;
}

bool matrix_mirrors(const float matrix[16]);

/* Whether the view and the batch's model together mirror. */
bool space_mirrors(const struct draw_call *call);

/* The part of a batch whose quads start at instance `first`, and fit renderer->vertices. */
mote_batch chunk_of(const mote_batch *batch, size_t first);

/* Fills renderer->vertices from the chunk that starts at instance `first`, and counts its quads.
 * With a surface, their uv are their own, and not those of a cell. */
size_t renderer_make_quads(mote_renderer *renderer, const struct draw_call *call, size_t first);

/* The winding on the screen, as seen by a viewer, of the triangles that are not drawn. */
enum winding { WINDING_NEITHER, WINDING_CLOCKWISE, WINDING_ANTICLOCKWISE };

enum winding culled_winding(const struct draw_call *call);

/* One white pixel stands in for an image that is null or has no pixels. */
const mote_image *image_or_white(const mote_image *image);
