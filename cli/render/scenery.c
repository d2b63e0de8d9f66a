#include "cli/render/scenery.h"

#include "cli/render/props.h"

/* Of the floor, in heights of the view at the camera's target. */
#define FLOOR_RADIUS 1.25F
#define FLOOR_SQUARE 0.15F

static bool replace_scene(struct scenery *scenery, mote_effect *scene)
{
    mote_effect_destroy(scenery->scene);
    scenery->scene = scene;
    return true;
}

bool scenery_set_mesh(struct scenery *scenery, const mote_mesh *mesh)
{
    mote_effect *scene = mesh ? create_scene_from_mesh(mesh) : NULL;
    return (scene || !mesh) && replace_scene(scenery, scene);
}

bool scenery_load_file(struct scenery *scenery, const char *path)
{
    mote_effect *scene = create_scene_from_file(path);
    return scene && replace_scene(scenery, scene);
}

static mote_status place_floor(struct scenery *scenery, const struct shot *shot, int height)
{
    if (!scenery->floor && !(scenery->floor = create_floor()))
        return MOTE_ERROR_MEMORY;
    const float view_angle = 2 * slope_of(shot->fov);
    const float distance = vec3_distance(shot->eye, shot->target);
    const float scale = fmaxf(distance * fminf(view_angle, 2), fabsf(shot->target.y - shot->floor));
    /* The squares keep their size through a small zoom, which would otherwise look like none. */
    if (!(fabsf(log2f(scale * FLOOR_SQUARE / scenery->square)) < 1.5F))
        scenery->square = exp2f(roundf(log2f(scale * FLOOR_SQUARE)));

    mote_effect *floor = scenery->floor;
    mote_effect_set(floor, "centre", (float[]){shot->target.x, shot->floor, shot->target.z}, 3);
    mote_effect_set_float(floor, "radius", FLOOR_RADIUS * fmaxf(scale, distance / 2));
    mote_effect_set_float(floor, "square", scenery->square);
    mote_effect_set_float(floor, "pixel_angle", view_angle / (float)height);
    return MOTE_OK;
}

/* Its particle is born anew, and so takes the params as they now are. */
static mote_status show(mote_effect *prop, mote_effect **shown, size_t *count)
{
    shown[(*count)++] = prop;
    const mote_status status = mote_effect_restart(prop);
    return status == MOTE_OK ? mote_effect_step(prop, 1) : status;
}

static mote_status build_list(struct scenery *scenery, const struct shot *shot,
                              const mote_camera *camera, int height)
{
    mote_effect *shown[2];
    size_t count = 0;
    mote_status status = shot->has_floor ? place_floor(scenery, shot, height) : MOTE_OK;
    if (status == MOTE_OK && shot->has_floor)
        status = show(scenery->floor, shown, &count);
    if (status == MOTE_OK && scenery->scene)
        status = show(scenery->scene, shown, &count);
    if (!scenery->list)
        scenery->list = mote_draw_list_create(NULL);
    return status == MOTE_OK ? mote_draw_list_build(scenery->list, shown, count, camera) : status;
}

mote_status scenery_draw(struct scenery *scenery, mote_renderer *renderer, const struct shot *shot,
                         const mote_camera *camera, int height, const mote_draw_list *effects)
{
    if (!shot->has_floor && !scenery->scene)
        return MOTE_OK;
    mote_scene lighting = shot->lighting;
    lighting.lights = mote_draw_list_lights(effects, &lighting.light_count);
    mote_status status = build_list(scenery, shot, camera, height);
    if (status == MOTE_OK)
        status = mote_renderer_set_scene(renderer, &lighting);
    if (status == MOTE_OK)
        status = mote_renderer_draw_list(renderer, scenery->list, camera);
    return status;
}

void scenery_free(struct scenery *scenery)
{
    mote_effect_destroy(scenery->floor);
    mote_effect_destroy(scenery->scene);
    mote_draw_list_destroy(scenery->list);
    *scenery = (struct scenery){0};
}
