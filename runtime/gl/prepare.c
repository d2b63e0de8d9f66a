/* Building a program's resources ahead of its first draw. */
#include "base/float_mode.h"
#include "runtime/gl/renderer.h"
#include "runtime/program/version.h"

/* A renderer with no `prepare` builds its resources by drawing the empty batch. */
static mote_status prepare_by_drawing(mote_renderer *renderer, mote_batch batch)
{
    const mote_camera camera = mote_camera_flat(-1, 1, -1, 1);
    batch.shader = NULL;
    return renderer->ops->draw(renderer, &batch, &camera);
}

static mote_status prepare_layer(mote_renderer *renderer, const struct description *description,
                                 const struct layer_description *layer,
                                 const mote_batch_buffers *buffers)
{
    if (!layer->material || layer->billboard.shape == MOTE_SHAPE_LIGHT)
        return MOTE_OK;
    const mote_image *images[MOTE_MAX_SHADER_IMAGES];
    for (uint32_t i = 0; i < layer->shader_image_count; i++)
        images[i] = description->images[layer->shader_images[i]];
    const mote_batch batch = {.material = layer->material,
                              .billboard = &layer->billboard,
                              .model = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                              .mesh = layer->mesh,
                              .shader = layer->shader,
                              .images = images,
                              .buffers = buffers};
    return renderer->ops->prepare ? renderer->ops->prepare(renderer, &batch)
                                  : prepare_by_drawing(renderer, batch);
}

/* Goes on after a failure, and leaves the first in `status`. */
static void prepare_system(mote_renderer *renderer, const struct description *description,
                           const mote_batch_buffers *buffers, mote_status *status)
{
    for (uint32_t i = 0; i < description->layer_count; i++) {
        const mote_status built =
            prepare_layer(renderer, description, &description->layers[i], buffers);
        if (*status == MOTE_OK)
            *status = built;
    }
}

/* The system and those that it plays. With `buffers`, as they would be drawn from a GPU. */
static void prepare_family(mote_renderer *renderer, const struct description *description,
                           const mote_batch_buffers *buffers, mote_status *status)
{
    prepare_system(renderer, description, buffers, status);
    for (uint32_t i = 0; i < description->played_count; i++)
        prepare_system(renderer, description->played[i], buffers, status);
}

static mote_status prepare_layers(mote_renderer *renderer, const struct description *description)
{
    const struct renderer_ops *ops = renderer->ops;
    renderer->conventions = renderer->stated;
    mote_status status = renderer_begin(renderer);
    if (status != MOTE_OK)
        return status;
    prepare_family(renderer, description, NULL, &status);
    if (description->compute && renderer->draws_gpu_batches)
        prepare_family(renderer, description, &(mote_batch_buffers){0}, &status);
    if (ops->end)
        ops->end(renderer);
    return status;
}

mote_status mote_renderer_prepare(mote_renderer *renderer, mote_program *program)
{
    ENTER_FLOAT_MODE(mote_status, mote_renderer_prepare(renderer, program));
    if (!renderer || !program)
        return MOTE_ERROR_ARGUMENT;
    struct version *version = program_pin_newest(program);
    renderer->resources.preparing = keeper_of(renderer, version);
    const mote_status status = renderer->resources.preparing
                                   ? prepare_layers(renderer, version->description)
                                   : MOTE_ERROR_MEMORY;
    renderer->resources.preparing = NULL;
    version_release(version);
    return status;
}
