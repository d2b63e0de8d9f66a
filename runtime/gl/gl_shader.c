#include "runtime/gl/gl_shader.h"

#include "runtime/draw/sheet.h"

static struct combine_key combine_key_of(const mote_combine *combine)
{
    return (struct combine_key){combine->op, {combine->sources[0], combine->sources[1]}};
}

/* Ready-made quads of most shapes can share a shader. */
static mote_shape shape_that_matters(const struct draw_call *call, enum geometry geometry)
{
    const mote_shape shape = call->batch->billboard->shape;
    if (geometry != GEOMETRY_QUADS || call->has_surface)
        return shape;
    return is_ribbon(shape) ? MOTE_SHAPE_RIBBON : MOTE_SHAPE_FACING;
}

struct shader_key shader_key_of(const struct draw_call *call, enum geometry geometry,
                                bool premultiplies)
{
    const mote_billboard *billboard = call->batch->billboard;
    const mote_pass *pass = call->pass;
    struct shader_key key = {
        .geometry = geometry,
        .shape = shape_that_matters(call, geometry),
        .has_surface = call->has_surface,
        .reads_material = call->batch->shader && call->batch->shader->reads_material,
        .has_turned_cells = call->has_turned_cells,
        .culls_by_instance = call->mirroring == MIRRORS_SOME && pass->cull != MOTE_CULL_NONE,
        .flipbook = pass->flipbook,
        .alpha_test = pass->alpha_test,
        .is_linear = call->is_linear,
        .fades_to_white = pass->fades_to_white,
        .premultiplies = premultiplies,
        .unit_count = pass->unit_count,
    };
    if (call->has_surface)
        key.has_cells = billboard->shape == MOTE_SHAPE_POINT_SPRITE ? has_many_cells(tiles_of(pass))
                                                                    : shows_cells(call->batch);
    if (geometry == GEOMETRY_INSTANCES) {
        key.faces_eye = billboard->accurate_facing;
        key.rotates_vertices = billboard->rotate_vertices;
    }
    if (premultiplies) {
        key.source_factor = pass->colour_blend.source;
        key.destination_factor = pass->colour_blend.destination;
        key.blend_op = pass->colour_blend.op;
    }
    for (uint32_t i = 0; i < pass->unit_count; i++)
        key.units[i] =
            (struct unit_key){pass->units[i]->red_is_alpha, combine_key_of(&pass->units[i]->colour),
                              combine_key_of(&pass->units[i]->alpha)};
    return key;
}
