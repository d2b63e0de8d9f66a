#include "runtime/gl/renderer.h"

#include "runtime/draw/viewpoint.h"

#include <SDL.h>

enum { SWEEP_INTERVAL_MS = 1000 };

static void free_shared_part(mote_renderer *renderer)
{
    const mote_allocator allocator = renderer->desc.allocator;
    mote_draw_list_destroy(renderer->list);
    memory_free(&allocator, renderer->resources.items);
    memory_free(&allocator, renderer->vertices);
    memory_free(&allocator, renderer);
}

mote_renderer *renderer_create(const struct back_end *back_end, size_t size,
                               const mote_renderer_desc *desc, size_t desc_size)
{
    mote_renderer_desc ours;
    read_desc(&ours, sizeof ours, desc, desc_size);
    mote_renderer *renderer = memory_zeroed(&ours.allocator, size);
    if (renderer) {
        renderer->back_end = back_end;
        renderer->desc = ours;
        renderer->list = mote_draw_list_create(&ours.allocator);
        /* A ribbon's run takes in one more instance. */
        renderer->vertices =
            memory_resize(&ours.allocator, NULL, sizeof(mote_vertex[QUADS_IN_A_RUN + 1][4]));
        if (renderer->list && renderer->vertices)
            return renderer;
        free_shared_part(renderer);
    }
    SDL_OutOfMemory();
    return NULL;
}

void mote_renderer_destroy(mote_renderer *renderer)
{
    if (!renderer)
        return;
    resources_drop(&renderer->resources, UINT64_MAX, renderer->back_end->release, renderer);
    if (renderer->back_end->destroy)
        renderer->back_end->destroy(renderer);
    free_shared_part(renderer);
}

void renderer_set_time(mote_renderer *renderer, uint64_t milliseconds)
{
    /* Age is measured up to the last draw, so that a host that was paused loses nothing. */
    uint64_t last_draw = renderer->resources.now;
    renderer->resources.now = milliseconds;
    if (last_draw - renderer->last_sweep < SWEEP_INTERVAL_MS || last_draw < RESOURCE_LIFETIME_MS)
        return;
    renderer->last_sweep = last_draw;
    resources_drop(&renderer->resources, last_draw - RESOURCE_LIFETIME_MS,
                   renderer->back_end->release, renderer);
}

mote_status mote_renderer_draw_list(mote_renderer *renderer, const mote_draw_list *list,
                                    const mote_camera *camera)
{
    if (!renderer || !list || !camera)
        return MOTE_ERROR_ARGUMENT;
    const mote_batch *batch = mote_draw_list_batch(list, 0);
    if (!batch)
        return MOTE_OK;
    const struct back_end *back_end = renderer->back_end;
    mote_status status = back_end->begin ? back_end->begin(renderer) : MOTE_OK;
    if (status != MOTE_OK)
        return status;

    renderer_set_time(renderer, SDL_GetTicks64());
    for (size_t i = 1; batch; batch = mote_draw_list_batch(list, i++)) {
        mote_status drawn = back_end->draw(renderer, batch, camera);
        if (status == MOTE_OK)
            status = drawn;
    }
    if (back_end->end)
        back_end->end(renderer);
    return status;
}

mote_status mote_renderer_draw(mote_renderer *renderer, mote_effect *effect,
                               const mote_camera *camera)
{
    if (!renderer || !effect)
        return MOTE_ERROR_ARGUMENT;
    mote_status status = mote_draw_list_build(renderer->list, &effect, 1, camera);
    return status == MOTE_OK ? mote_renderer_draw_list(renderer, renderer->list, camera) : status;
}

size_t renderer_make_quads(mote_renderer *renderer, const struct pass_job *job, size_t first)
{
    mote_batch run = *job->batch;
    size_t end = SDL_min(first + QUADS_IN_A_RUN, run.count);
    if (first > 0 && run.billboard->shape == MOTE_SHAPE_RIBBON)
        first--;
    run.count = end - first;
    run.instances += first;
    if (run.headings)
        run.headings += first;

    /* Point sprites take their size from the first pass. */
    mote_material material = *run.material;
    material.passes = &job->pass;
    material.pass_count = 1;
    run.material = &material;
    return mote_batch_quads(&run, job->camera, job->viewport[1], renderer->vertices);
}

enum winding culled_winding(const struct pass_job *job)
{
    mote_shape shape = job->batch->billboard->shape;
    if (job->pass->cull == MOTE_CULL_NONE || shape == MOTE_SHAPE_RIBBON ||
        shape == MOTE_SHAPE_POINT_SPRITE)
        return WINDING_NEITHER;
    bool culls_back = job->pass->cull == MOTE_CULL_BACK;
    return culls_back != projection_mirrors(job->camera) ? WINDING_CLOCKWISE
                                                         : WINDING_ANTICLOCKWISE;
}

const mote_image *image_or_white(const mote_image *image)
{
    static const uint8_t pixel[] = {255, 255, 255, 255};
    static const mote_image white = {.name = "(white)",
                                     .key = UINT64_MAX,
                                     .width = 1,
                                     .height = 1,
                                     .frames = 1,
                                     .pixels = pixel};
    return image && image->pixels ? image : &white;
}
