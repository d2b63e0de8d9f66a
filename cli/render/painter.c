#include "cli/render/painter.h"

/* In a larger picture the steps are too small to be worth four times the memory. */
enum { MAX_SMOOTHED_SIDE = 2560 };

static bool has_shape(const mote_draw_list *list, mote_shape shape)
{
    const mote_batch *batch = NULL;
    for (size_t i = 0; (batch = mote_draw_list_batch(list, i)); i++)
        if (batch->billboard->shape == shape)
            return true;
    return false;
}

/* Multisampling would be cheaper, but would leave the edges that pixel code makes rough, and give
 * that code inexact depths. Point sprites would shrink, as their sizes are in samples. */
int painter_samples(struct painter *painter, int width, int height, const mote_draw_list *list)
{
    painter->has_met_meshes |= painter->scenery.scene || has_shape(list, MOTE_SHAPE_MESH);
    const bool is_smoothed = painter->has_met_meshes && !painter->is_supersampled &&
                             width <= MAX_SMOOTHED_SIDE && height <= MAX_SMOOTHED_SIDE &&
                             !has_shape(list, MOTE_SHAPE_POINT_SPRITE);
    return is_smoothed ? 2 : 1;
}

mote_status painter_draw(struct painter *painter, mote_renderer *renderer, const struct shot *shot,
                         const mote_camera *camera, int height, const mote_draw_list *list)
{
    /* The scenery goes first and by itself, since even solid particles may read its depth. */
    mote_status status = scenery_draw(&painter->scenery, renderer, shot, camera, height, list);
    if (status == MOTE_OK)
        status = mote_renderer_set_scene(renderer,
                                         shot->has_lighting ? &shot->lighting : &(mote_scene){0});
    return status == MOTE_OK ? mote_renderer_draw_list(renderer, list, camera) : status;
}
