#include "cli/render/painter.h"

#include "cli/common/terminal.h"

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

static bool has_code(const mote_draw_list *list)
{
    const mote_batch *batch = NULL;
    for (size_t i = 0; (batch = mote_draw_list_batch(list, i)); i++)
        if (batch->shader)
            return true;
    return false;
}

/* Multisampling would be cheaper, but would leave the edges that pixel code makes rough, and give
 * that code inexact depths. Point sprites would shrink, as their sizes are in samples. */
static int count_samples(struct painter *painter, SDL_Rect viewport, const mote_draw_list *list)
{
    painter->has_met_meshes |= painter->scenery.scene || has_shape(list, MOTE_SHAPE_MESH);
    const bool is_smoothed = painter->has_met_meshes && !painter->is_supersampled &&
                             SDL_max(viewport.w, viewport.h) <= MAX_SMOOTHED_SIDE &&
                             !has_shape(list, MOTE_SHAPE_POINT_SPRITE);
    return is_smoothed ? 2 : 1;
}

static void tell_of_shot(struct painter *painter, const struct shot *shot)
{
    const char *missing[3];
    size_t count = 0;
    if (shot->has_floor)
        missing[count++] = "the floor";
    if (painter->scenery.scene)
        missing[count++] = "the scene";
    if (shot->tone.is_hdr)
        missing[count++] = "HDR";
    if (count == 0 || painter->has_told_of_shot)
        return;
    print_warning("without OpenGL, this leaves out %s%s%s%s%s", missing[0], count == 3 ? ", " : "",
                  count == 3 ? missing[1] : "", count > 1 ? " and " : "",
                  count > 1 ? missing[count - 1] : "");
    painter->has_told_of_shot = true;
}

static mote_status draw_without_gl(struct painter *painter, mote_renderer *renderer,
                                   const struct shot *shot, const mote_camera *camera,
                                   const mote_draw_list *list)
{
    tell_of_shot(painter, shot);
    const mote_status status = mote_renderer_draw_list(renderer, list, camera);
    if (status != MOTE_ERROR_GRAPHICS || painter->has_told_of_code || !has_code(list))
        return status;
    print_warning("%s", SDL_GetError());
    painter->has_told_of_code = true;
    return MOTE_OK;
}

mote_status paint_shot(struct painter *painter, struct screen *screen, SDL_Rect viewport,
                       const struct shot *shot, const mote_camera *camera,
                       const mote_draw_list *list)
{
    const int samples = count_samples(painter, viewport, list);
    if (!screen->driver->begin_effects(screen, viewport, shot->tone, samples))
        return MOTE_ERROR_GRAPHICS;
    mote_status status = MOTE_OK;
    if (screen->driver == &screen_gl_driver) {
        /* The scenery goes first and by itself, since even solid particles may read its depth. */
        status = scenery_draw(&painter->scenery, screen->renderer, shot, camera,
                              viewport.h * samples, list);
        if (status == MOTE_OK)
            status = mote_renderer_set_scene(
                screen->renderer, shot->has_lighting ? &shot->lighting : &(mote_scene){0});
        if (status == MOTE_OK)
            status = mote_renderer_draw_list(screen->renderer, list, camera);
    } else {
        status = draw_without_gl(painter, screen->renderer, shot, camera, list);
    }
    screen->driver->end_effects(screen);
    return status;
}
