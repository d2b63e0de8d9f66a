#include "runtime/gl/overdraw.h"

#define ONE_COUNT (1.0F / 255)

/* Of the pass, this keeps only what decides the pixels that it covers. */
static mote_pass counting_pass(const mote_pass *pass)
{
    const mote_blend adding = {MOTE_FACTOR_ONE, MOTE_FACTOR_ONE, MOTE_BLEND_ADD};
    return (mote_pass){.offset = {ONE_COUNT, ONE_COUNT, ONE_COUNT, 1},
                       .colour_blend = adding,
                       .alpha_blend = adding,
                       .cull = pass->cull,
                       .point = pass->point,
                       .colour_write = {true, true, true, true}};
}

/* Vertex code moves the corners, so it stays. */
static mote_shader without_pixel_code(mote_shader shader)
{
    shader.key = shader.pixel_code ? ~shader.key : shader.key;
    shader.pixel_code = NULL;
    shader.reads_colour = shader.reads_material = false;
    return shader;
}

mote_status draw_overdraw(mote_renderer *renderer, const mote_batch *batch,
                          const mote_camera *camera)
{
    mote_pass pass;
    const mote_material material = {
        .name = batch->material->name, .passes = (const mote_pass *[]){&pass}, .pass_count = 1};
    const mote_shader shader =
        batch->shader ? without_pixel_code(*batch->shader) : (mote_shader){0};
    mote_batch counted = *batch;
    counted.material = &material;
    counted.shader = shader.vertex_code ? &shader : NULL;
    counted.extras = shader.vertex_code ? batch->extras : NULL;
    counted.tint = NULL;
    mote_status status = MOTE_OK;
    for (uint32_t i = 0; status == MOTE_OK && i < batch->material->pass_count; i++) {
        pass = counting_pass(batch->material->passes[i]);
        status = renderer->ops->draw(renderer, &counted, camera);
    }
    return status;
}
