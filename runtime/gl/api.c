/* The public calls that take a renderer of any kind. */
#include "base/float_mode.h"
#include "runtime/draw/conventions.h"
#include "runtime/gl/overdraw.h"

#include <math.h>

void mote_renderer_destroy(mote_renderer *renderer)
{
    if (!renderer)
        return;
    free_resources(renderer);
    if (renderer->ops->destroy)
        renderer->ops->destroy(renderer);
    renderer_free(renderer);
}

mote_status mote_renderer_set_conventions_sized(mote_renderer *renderer,
                                                const mote_conventions *conventions,
                                                size_t conventions_size)
{
    return renderer && read_conventions(&renderer->stated, conventions, conventions_size)
               ? MOTE_OK
               : MOTE_ERROR_ARGUMENT;
}

static bool are_finite(const float values[3])
{
    return isfinite(values[0]) && isfinite(values[1]) && isfinite(values[2]);
}

static bool is_valid_scene(const mote_scene *scene)
{
    if (scene->light_count > 0 && !scene->lights)
        return false;
    for (size_t i = 0; i < scene->light_count; i++) {
        const mote_light *light = &scene->lights[i];
        if (!are_finite(light->position) || !are_finite(light->colour) ||
            !isfinite(light->radius) || light->radius < 0)
            return false;
    }
    return are_finite(scene->ambient) && are_finite(scene->sun_direction) &&
           are_finite(scene->sun_colour);
}

mote_status mote_renderer_set_scene_sized(mote_renderer *renderer, const mote_scene *scene,
                                          size_t scene_size)
{
    ENTER_FLOAT_MODE(mote_status, mote_renderer_set_scene_sized(renderer, scene, scene_size));
    mote_scene ours;
    read_desc(&ours, sizeof ours, scene, scene_size);
    if (!renderer || !is_valid_scene(&ours))
        return MOTE_ERROR_ARGUMENT;
    struct growable *lights = &renderer->lights.from_host;
    if (!make_room(&renderer->desc.allocator, lights, ours.light_count, sizeof(mote_light)))
        return MOTE_ERROR_MEMORY;
    if (ours.light_count > 0)
        ours.lights = memcpy(lights->start, ours.lights, ours.light_count * sizeof(mote_light));
    renderer->scene = ours;
    return MOTE_OK;
}

mote_status mote_renderer_draw_list(mote_renderer *renderer, const mote_draw_list *list,
                                    const mote_camera *camera)
{
    ENTER_FLOAT_MODE(mote_status, mote_renderer_draw_list(renderer, list, camera));
    if (!renderer || !list || !camera)
        return MOTE_ERROR_ARGUMENT;
    const mote_batch *batch = mote_draw_list_batch(list, 0);
    if (!batch)
        return MOTE_OK;
    renderer->conventions = renderer->stated;
    fill_conventions(&renderer->conventions, mote_draw_list_conventions(list));
    const struct renderer_ops *ops = renderer->ops;
    mote_status status = renderer_begin(renderer);
    if (status != MOTE_OK)
        return status;

    renderer->lights.listed = mote_draw_list_lights(list, &renderer->lights.listed_count);
    for (size_t i = 1; batch; batch = mote_draw_list_batch(list, i++)) {
        mote_status drawn = renderer->desc.counts_overdraw ? draw_overdraw(renderer, batch, camera)
                                                           : ops->draw(renderer, batch, camera);
        if (status == MOTE_OK)
            status = drawn;
    }
    renderer->lights.listed_count = 0;
    if (ops->end)
        ops->end(renderer);
    return status;
}

mote_status mote_renderer_draw(mote_renderer *renderer, mote_effect *effect,
                               const mote_camera *camera)
{
    if (!renderer || !effect)
        return MOTE_ERROR_ARGUMENT;
    mote_conventions conventions = renderer->stated;
    if (renderer->ops->infer)
        renderer->ops->infer(renderer, &conventions);
    mote_draw_list_set_conventions(renderer->list, &conventions);
    mote_status status = mote_draw_list_build(renderer->list, &effect, 1, camera);
    return status == MOTE_OK ? mote_renderer_draw_list(renderer, renderer->list, camera) : status;
}
