#include "runtime/gl/gl_plan.h"

#include "runtime/draw/sheet.h"

#include <math.h>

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

/* Whether the shader keeps every filter within the particle's cell. */
static bool bounds_cells(const struct draw_call *call)
{
    const mote_shape shape = call->batch->billboard->shape;
    return call->has_turned_cells ||
           ((shape == MOTE_SHAPE_STRIP || shape == MOTE_SHAPE_MESH) && shows_cells(call->batch));
}

mote_texture_unit unit_to_bind(const struct draw_call *call, uint32_t index)
{
    mote_texture_unit unit = *call->pass->units[index];
    /* The shader decodes the finished colour, so its texels must not be decoded as well. */
    unit.srgb &= !call->is_linear;
    /* These would widen the filter past the margin that the shader keeps within a cell. */
    if (bounds_cells(call)) {
        unit.sampler.anisotropy = 1;
        unit.sampler.mip_bias = fminf(unit.sampler.mip_bias, 0);
    }
    return unit;
}

void plan_batch(struct draw_call *call)
{
    /* Particles on the GPU cannot be looked at, but the general plan is right for any. */
    if (call->batch->buffers) {
        plan_ahead(call, true);
        return;
    }
    call->has_turned_cells = has_turned_cells(call->batch);
    call->mirroring = mirroring_of(call);
    call->has_surface = call->batch->shader || bounds_cells(call);
}

void plan_ahead(struct draw_call *call, bool is_general)
{
    const mote_shape shape = call->batch->billboard->shape;
    call->has_turned_cells = is_general && may_turn_cells(call->batch);
    call->mirroring = is_general && shape == MOTE_SHAPE_MESH ? MIRRORS_SOME : MIRRORS_NONE;
    call->has_surface = call->batch->shader || bounds_cells(call);
}

enum geometry geometry_of(const struct draw_call *call, bool prefers_instancing)
{
    const mote_shape shape = call->batch->billboard->shape;
    if (shape == MOTE_SHAPE_MESH)
        return GEOMETRY_MESH;
    if (call->batch->buffers)
        return is_ribbon(shape) ? GEOMETRY_SEGMENTS : GEOMETRY_INSTANCES;
    if (is_ribbon(shape))
        return GEOMETRY_QUADS;
    /* Ready-made quads do not tell the shader which of them are turned. */
    return prefers_instancing || call->has_turned_cells ? GEOMETRY_INSTANCES : GEOMETRY_QUADS;
}
