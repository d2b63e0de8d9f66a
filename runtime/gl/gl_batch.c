#include "runtime/gl/gl_batch.h"

#include "runtime/draw/sheet.h"
#include "runtime/gl/gl_program.h"
#include "runtime/gl/gl_texture.h"

/* ---- How a batch is drawn -------------------------------------------------------------------- */

static bool may_turn_cells(const mote_batch *batch)
{
    const mote_shape shape = batch->billboard->shape;
    return !is_ribbon(shape) && shape != MOTE_SHAPE_POINT_SPRITE && shape != MOTE_SHAPE_MESH &&
           shows_cells(batch);
}

static bool has_turned_cells(const mote_batch *batch)
{
    if (!may_turn_cells(batch))
        return false;
    for (size_t i = 0; i < batch->count; i++)
        if (batch->instances[i].rotation != 0)
            return true;
    return false;
}

static bool is_tiled_strip(const mote_batch *batch)
{
    if (batch->billboard->shape != MOTE_SHAPE_STRIP)
        return false;
    for (size_t i = 0; i < batch->count; i++)
        if (batch->strip[i].u < 0 || batch->strip[i].u > 1)
            return true;
    return false;
}

static enum mirroring mirroring_of(const struct draw_call *call)
{
    const mote_batch *batch = call->batch;
    if (batch->billboard->shape != MOTE_SHAPE_MESH)
        return MIRRORS_NONE;
    size_t mirrored = 0;
    for (const mote_instance *one = batch->instances; one < batch->instances + batch->count; one++)
        mirrored += (one->size[0] < 0) ^ (one->size[1] < 0) ^ (one->rotation < 0);
    if (mirrored > 0 && mirrored < batch->count)
        return MIRRORS_SOME;
    return (mirrored > 0) != space_mirrors(call) ? MIRRORS_ALL : MIRRORS_NONE;
}

/* Whether the shader keeps each filter within a cell, which then cannot be a vertex's work. */
static bool bounds_cells(const struct draw_call *call)
{
    const mote_shape shape = call->batch->billboard->shape;
    return call->has_turned_cells ||
           ((shape == MOTE_SHAPE_STRIP || shape == MOTE_SHAPE_MESH) && shows_cells(call->batch));
}

static bool needs_surface(const struct draw_call *call)
{
    return call->batch->shader || bounds_cells(call);
}

static enum geometry geometry_of(const struct gl_renderer *self, const struct draw_call *call)
{
    const mote_shape shape = call->batch->billboard->shape;
    if (shape == MOTE_SHAPE_MESH)
        return GEOMETRY_MESH;
    /* An instanced point is spread on the screen, so its pixels have no place in the world. */
    if (is_ribbon(shape) || (shape == MOTE_SHAPE_POINT_SPRITE && call->has_surface))
        return GEOMETRY_QUADS;
    /* Ready-made quads do not tell the shader which of them are turned. */
    return self->prefers_instancing || call->has_turned_cells ? GEOMETRY_INSTANCES : GEOMETRY_QUADS;
}

/* ---- Textures -------------------------------------------------------------------------------- */

static mote_texture_unit unit_to_bind(const struct draw_call *call, uint32_t index)
{
    mote_texture_unit unit = *call->pass->units[index];
    /* The shader decodes the finished colour, so its texels must not be decoded as well. */
    unit.srgb &= !call->is_linear;
    /* These would widen the filter past the margin that the shader keeps within a cell. */
    if (bounds_cells(call)) {
        unit.sampler.anisotropy = 1;
        unit.sampler.mip_bias = fminf(unit.sampler.mip_bias, 0);
    }
    if (call->is_tiled && unit.sampler.address[0] == MOTE_ADDRESS_CLAMP)
        unit.sampler.address[0] = MOTE_ADDRESS_WRAP;
    return unit;
}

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
                                                .max_mip_level = 1000}};
    return bind_image(self, call->pass->unit_count + index, &unit, call->batch->images[index]);
}

static mote_status bind_textures(struct gl_renderer *self, const struct draw_call *call)
{
    const uint32_t image_count = call->batch->shader ? call->batch->shader->image_count : 0;
    if (call->pass->unit_count + image_count > MOTE_MAX_TEXTURES) {
        self->base.platform->set_error("%s and its script need over %d textures",
                                       call->batch->material->name, MOTE_MAX_TEXTURES);
        return MOTE_ERROR_GRAPHICS;
    }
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
    gl_set_pass_state(&self->context, &self->host, call, self->base.desc.transparent);
    gl_draw_geometry(self, call, geometry);
    if (call->pass->depth_check && call->pass->depth_write)
        self->scene.depth_is_known = false;
    return MOTE_OK;
}

mote_status gl_draw_batch(struct gl_renderer *self, struct draw_call call, bool uses_depth)
{
    const mote_batch *batch = call.batch;
    call.has_turned_cells = has_turned_cells(batch);
    call.is_tiled = is_tiled_strip(batch);
    call.mirroring = mirroring_of(&call);
    call.has_surface = needs_surface(&call);
    const enum geometry geometry = geometry_of(self, &call);
    mote_status status = gl_load_geometry(self, &call, geometry);
    if (status == MOTE_OK && batch->shader)
        status = gl_bind_scene(self, &call);
    for (uint32_t i = 0; status == MOTE_OK && i < batch->material->pass_count; i++) {
        mote_pass pass = *batch->material->passes[i];
        pass.depth_check &= uses_depth;
        call.pass = &pass;
        status = draw_pass(self, &call, geometry);
    }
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
    struct gl_program program;
    return status == MOTE_OK ? gl_find_program(self, call, geometry_of(self, call), &program)
                             : status;
}

static mote_status prepare_passes(struct gl_renderer *self, struct draw_call call)
{
    mote_status status = MOTE_OK;
    call.has_surface = needs_surface(&call);
    for (uint32_t i = 0; status == MOTE_OK && i < call.batch->material->pass_count; i++) {
        call.pass = call.batch->material->passes[i];
        status = prepare_pass(self, &call);
    }
    return status;
}

mote_status gl_prepare_batch(struct gl_renderer *self, struct draw_call call)
{
    const mote_shape shape = call.batch->billboard->shape;
    struct gl_mesh buffers;
    mote_status status = prepare_passes(self, call);
    if (status == MOTE_OK && shape == MOTE_SHAPE_MESH)
        status = gl_find_mesh(self, call.batch->mesh, &buffers);
    /* Each shape has at most one other way to be drawn, which its particles decide. */
    call.has_turned_cells = may_turn_cells(call.batch);
    call.is_tiled = shape == MOTE_SHAPE_STRIP;
    call.mirroring = shape == MOTE_SHAPE_MESH ? MIRRORS_SOME : MIRRORS_NONE;
    return status == MOTE_OK ? prepare_passes(self, call) : status;
}
