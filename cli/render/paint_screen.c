#include "cli/render/paint_screen.h"

#include "cli/common/terminal.h"

static bool has_code(const mote_draw_list *list)
{
    const mote_batch *batch = NULL;
    for (size_t i = 0; (batch = mote_draw_list_batch(list, i)); i++)
        if (batch->shader)
            return true;
    return false;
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
                                   const mote_camera *camera, const mote_draw_list *list)
{
    const mote_status status = mote_renderer_draw_list(renderer, list, camera);
    if (status != MOTE_ERROR_GRAPHICS || painter->has_told_of_code || !has_code(list))
        return status;
    print_warning("%s", SDL_GetError());
    painter->has_told_of_code = true;
    return MOTE_OK;
}

static mote_status count_overdraw(struct painter *painter, struct screen *screen, SDL_Rect viewport,
                                  const mote_camera *camera, const mote_draw_list *list)
{
    mote_renderer *counter = screen_overdraw_counter(screen);
    if (!counter || !screen->driver->begin_effects(screen, viewport, (struct tone){0}, 1))
        return MOTE_ERROR_GRAPHICS;
    const mote_status status = screen->driver == &screen_gl_driver
                                   ? mote_renderer_draw_list(counter, list, camera)
                                   : draw_without_gl(painter, counter, camera, list);
    screen->driver->end_effects(screen);
    return status;
}

static mote_status paint_overdraw(struct painter *painter, struct screen *screen, SDL_Rect viewport,
                                  const mote_camera *camera, const mote_draw_list *list)
{
    const struct screen_driver *driver = screen->driver;
    struct picture image = picture_create(viewport.w, viewport.h);
    driver->write(screen, viewport.x, viewport.y, &image);
    mote_status status = count_overdraw(painter, screen, viewport, camera, list);
    if (status == MOTE_OK && !driver->read(screen, viewport.x, viewport.y, &image))
        status = MOTE_ERROR_GRAPHICS;
    painter->overdraw = map_overdraw(&image);
    driver->write(screen, viewport.x, viewport.y, &image);
    picture_free(&image);
    return status;
}

mote_status paint_shot(struct painter *painter, struct screen *screen, SDL_Rect viewport,
                       const struct shot *shot, const mote_camera *camera,
                       const mote_draw_list *list)
{
    if (shot->shows_overdraw)
        return paint_overdraw(painter, screen, viewport, camera, list);
    const bool has_gl = screen->driver == &screen_gl_driver;
    const int samples = painter_samples(painter, viewport.w, viewport.h, list);
    if (!has_gl)
        tell_of_shot(painter, shot);
    if (!screen->driver->begin_effects(screen, viewport, shot->tone, samples))
        return MOTE_ERROR_GRAPHICS;
    const mote_status status =
        has_gl ? painter_draw(painter, screen->renderer, shot, camera, viewport.h * samples, list)
               : draw_without_gl(painter, screen->renderer, camera, list);
    screen->driver->end_effects(screen);
    return status;
}
