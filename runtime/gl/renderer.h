/* What the two back ends share. */
#pragma once

#include "runtime/gl/resources.h"

/* Quads are made this many at a time, which keeps their indices below 65535. */
enum { QUADS_IN_A_RUN = 16000 };

struct back_end {
    /* These two go round each list's batches, and may be null. */
    mote_status (*begin)(mote_renderer *renderer);
    void (*end)(mote_renderer *renderer);
    mote_status (*draw)(mote_renderer *renderer, const mote_batch *batch,
                        const mote_camera *camera);
    /* The handle is zero if making it failed. */
    void (*release)(mote_renderer *renderer, const struct resource *resource);
    /* Frees what is not among the resources. May be null. */
    void (*destroy)(mote_renderer *renderer);
};

/* The first member of a back end's own struct. */
struct mote_renderer {
    const struct back_end *back_end;
    mote_renderer_desc desc;
    struct resources resources;
    uint64_t last_sweep;
    mote_draw_list *list;  /* for mote_renderer_draw */
    mote_vertex *vertices; /* one run of quads */
};

/* Zeroed, but for the shared part. Null, with SDL's error set, if memory ran out. */
mote_renderer *renderer_create(const struct back_end *back_end, size_t size,
                               const mote_renderer_desc *desc, size_t desc_size);

static inline struct resource *renderer_resource(mote_renderer *renderer, enum resource_kind kind,
                                                 uint64_t key)
{
    return resources_use(&renderer->resources, &renderer->desc.allocator, kind, key);
}

/* Drops what has long gone unused, at most once a second. */
void renderer_set_time(mote_renderer *renderer, uint64_t milliseconds);

/* One pass over a batch. */
struct pass_job {
    const mote_batch *batch;
    const mote_pass *pass;
    const mote_camera *camera;
    float viewport[2]; /* width and height */
};

/* Fills renderer->vertices from the run of instances that starts at `first`. Returns its quads. */
size_t renderer_make_quads(mote_renderer *renderer, const struct pass_job *job, size_t first);

/* The winding on the screen, as seen by a viewer, of the triangles that are not drawn. */
enum winding { WINDING_NEITHER, WINDING_CLOCKWISE, WINDING_ANTICLOCKWISE };

enum winding culled_winding(const struct pass_job *job);

/* One white pixel stands in for an image that is null or has none. */
const mote_image *image_or_white(const mote_image *image);
