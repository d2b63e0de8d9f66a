#include "runtime/gl/gl_batch.h"

#include "runtime/gl/gl_plan.h"
#include "runtime/gl/gl_program.h"
#include "runtime/gl/gl_texture.h"

enum { ALL_MIP_LEVELS = 1000 }; /* the default of GL_TEXTURE_MAX_LOD */

/* ---- Textures -------------------------------------------------------------------------------- */

static mote_status bind_image(struct gl_renderer *self, uint32_t index,
                              const mote_texture_unit *unit, const mote_image *image)
{
    gl_activate_unit(&self->context, &self->host, index);
    return gl_bind_texture(&self->context, &self->base, index, unit, image_or_white(image));
}

static mote_status bind_script_image(struct gl_renderer *self, const struct draw_call *call,
                                     uint32_t index)
{
    const mote_address address =
        call->batch->shader->tiled_images >> index & 1 ? MOTE_ADDRESS_WRAP : MOTE_ADDRESS_CLAMP;
    const mote_texture_unit unit = {.sampler = {.address = {address, address},
                                                .min_filter = MOTE_FILTER_LINEAR,
                                                .mag_filter = MOTE_FILTER_LINEAR,
                                                .mip_filter = MOTE_FILTER_LINEAR,
                                                .max_mip_level = ALL_MIP_LEVELS}};
    return bind_image(self, call->pass->unit_count + index, &unit, call->batch->images[index]);
}

static mote_status bind_textures(struct gl_renderer *self, const struct draw_call *call)
{
    const uint32_t image_count = call->batch->shader ? call->batch->shader->image_count : 0;
    if (call->pass->unit_count + image_count > MOTE_MAX_TEXTURES)
        return report_error(&self->base.desc, "%s and its script need over %d textures",
                            call->batch->material->name, MOTE_MAX_TEXTURES);
    mote_status status = MOTE_OK;
    for (uint32_t i = 0; status == MOTE_OK && i < call->pass->unit_count; i++) {
        const mote_texture_unit unit = unit_to_bind(call, i);
        status = bind_image(self, i, &unit, mote_texture_unit_at(&unit, call->batch->time, NULL));
    }
    for (uint32_t i = 0; status == MOTE_OK && i < image_count; i++)
        status = bind_script_image(self, call, i);
    return status;
}

/* ---- Drawing --------------------------------------------------------------------------------- */

static mote_status draw_pass(struct gl_renderer *self, const struct draw_call *call,
                             enum geometry geometry)
{
    mote_status status = bind_textures(self, call);
    if (status == MOTE_OK)
        status = gl_use_program(self, call, geometry);
    if (status != MOTE_OK)
        return status;
    gl_set_pass_state(&self->context, &self->host.pass, call, self->base.desc.transparent);
    gl_draw_geometry(self, call, geometry);
    if (call->pass->depth_check && call->pass->depth_write)
        self->scene.depth_is_known = false;
    return MOTE_OK;
}

mote_status gl_draw_batch(struct gl_renderer *self, struct draw_call call, bool uses_depth)
{
    const mote_batch *batch = call.batch;
    plan_batch(&call);
    const enum geometry geometry = geometry_of(&call, self->prefers_instancing);
    mote_status status = gl_load_geometry(self, &call, geometry);
    if (status == MOTE_OK && batch->shader)
        status = gl_bind_scene(self, &call);
    for (uint32_t i = 0; status == MOTE_OK && i < batch->material->pass_count; i++) {
        mote_pass pass = *batch->material->passes[i];
        pass.depth_check &= uses_depth;
        call.pass = &pass;
        status = draw_pass(self, &call, geometry);
    }
    if (batch->buffers)
        gl_detach_buffers(self);
    return status;
}

/* ---- Preparing ------------------------------------------------------------------------------- */

static mote_status prepare_pass(struct gl_renderer *self, const struct draw_call *call)
{
    mote_status status = bind_textures(self, call);
    for (uint32_t i = 0; i < call->pass->unit_count; i++) {
        const mote_texture_unit unit = unit_to_bind(call, i);
        for (uint32_t frame = 0; status == MOTE_OK && frame < unit.image_count; frame++)
            status = bind_image(self, i, &unit, unit.images[frame]);
    }
    if (status != MOTE_OK)
        return status;
    struct gl_program program;
    return gl_find_program(self, call, geometry_of(call, self->prefers_instancing), &program);
}

mote_status gl_prepare_batch(struct gl_renderer *self, struct draw_call call)
{
    const mote_batch *batch = call.batch;
    struct gl_mesh buffers;
    mote_status status = batch->mesh ? gl_find_mesh(self, batch->mesh, &buffers) : MOTE_OK;
    /* Each pass comes twice: with the usual plan, and with the general one. */
    for (uint32_t i = 0; status == MOTE_OK && i < 2 * batch->material->pass_count; i++) {
        call.pass = batch->material->passes[i / 2];
        plan_ahead(&call, i % 2 || batch->buffers);
        status = prepare_pass(self, &call);
    }
    return status;
}
