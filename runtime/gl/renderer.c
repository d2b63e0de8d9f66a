#include "runtime/gl/renderer.h"

#include "base/os_thread.h"
#include "runtime/draw/viewpoint.h"

#include <stdarg.h>
#include <stdio.h>

enum { MAX_MESSAGE_SIZE = 1024 };

void renderer_free(mote_renderer *renderer)
{
    const mote_allocator allocator = renderer->desc.allocator;
    mote_draw_list_destroy(renderer->list);
    memory_free(&allocator, renderer->lights.from_host.start);
    memory_free(&allocator, renderer->lights.chosen.start);
    memory_free(&allocator, renderer->vertices);
    memory_free(&allocator, renderer);
}

mote_renderer *renderer_create(const struct renderer_ops *ops, size_t size,
                               const mote_renderer_desc *desc)
{
    mote_renderer *renderer = memory_zeroed(&desc->allocator, size);
    if (renderer) {
        renderer->ops = ops;
        renderer->desc = *desc;
        renderer->list = mote_draw_list_create(&desc->allocator);
        /* A ribbon's chunk overlaps the one before by an instance. */
        renderer->vertices =
            memory_resize(&desc->allocator, NULL, sizeof(mote_vertex[QUADS_PER_CHUNK + 1][4]));
        if (renderer->list && renderer->vertices)
            return renderer;
        renderer_free(renderer);
    }
    report_error(desc, "Out of memory");
    return NULL;
}

mote_status report_error(const mote_renderer_desc *desc, const char *format, ...)
{
    char message[MAX_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (desc->report_error)
        desc->report_error(desc->error_context, message);
    return MOTE_ERROR_GRAPHICS;
}

mote_status renderer_begin(mote_renderer *renderer)
{
    const mote_status status = renderer->ops->begin ? renderer->ops->begin(renderer) : MOTE_OK;
    if (status == MOTE_OK)
        renderer_set_time(renderer, (uint64_t)(os_seconds() * 1000));
    return status;
}

mote_batch chunk_of(const mote_batch *batch, size_t first)
{
    mote_batch chunk = *batch;
    size_t end = chunk.count - first > QUADS_PER_CHUNK ? first + QUADS_PER_CHUNK : chunk.count;
    if (first > 0 && is_ribbon(chunk.billboard->shape))
        first--;
    chunk.count = end - first;
    chunk.instances += first;
    if (chunk.headings)
        chunk.headings += first;
    if (chunk.orientations)
        chunk.orientations += first;
    if (chunk.strip)
        chunk.strip += first;
    if (chunk.extras)
        chunk.extras += first * extra_count_of(batch);
    return chunk;
}

size_t renderer_make_quads(mote_renderer *renderer, const struct draw_call *call, size_t first)
{
    mote_batch chunk = chunk_of(call->batch, first);
    /* Point sprites take their size from the first pass. */
    mote_pass pass = *call->pass;
    mote_material material = *chunk.material;
    material.passes = (const mote_pass *[]){&pass};
    material.pass_count = 1;
    if (call->has_surface) {
        material.ignores_sheet = pass.point.sprite = true;
        pass.flipbook = MOTE_FLIPBOOK_NONE;
    }
    if (call->has_surface || chunk.billboard->shape == MOTE_SHAPE_POINT_SPRITE)
        chunk.material = &material;
    return mote_batch_quads_with(&chunk, call->camera, call->viewport[1], renderer->vertices,
                                 &(mote_conventions){.handedness = MOTE_HANDEDNESS_RIGHT});
}

bool matrix_mirrors(const float matrix[16])
{
    const struct vec3 x = direction_of(vec3_at(matrix)), y = direction_of(vec3_at(matrix + 4));
    return vec3_dot(vec3_cross(x, y), vec3_at(matrix + 8)) < 0;
}

bool space_mirrors(const struct draw_call *call)
{
    return matrix_mirrors(call->camera->view) != matrix_mirrors(call->batch->model);
}

enum winding culled_winding(const struct draw_call *call)
{
    mote_shape shape = call->batch->billboard->shape;
    if (call->pass->cull == MOTE_CULL_NONE || is_ribbon(shape) ||
        shape == MOTE_SHAPE_POINT_SPRITE || call->mirroring == MIRRORS_SOME)
        return WINDING_NEITHER;
    const bool culls_back = call->pass->cull == MOTE_CULL_BACK;
    const bool mirrors = projection_mirrors(call->camera) != (call->mirroring == MIRRORS_ALL);
    return culls_back != mirrors ? WINDING_CLOCKWISE : WINDING_ANTICLOCKWISE;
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
