#include "cli/render/shot.h"

#include "cli/common/terminal.h"

#include <string.h>

#define DEFAULT_FOV 45.0F

static float chosen(struct optional_number option, bool is_in_block, float in_block, float fallback)
{
    if (option.is_given)
        return (float)option.value;
    return is_in_block ? in_block : fallback;
}

/* By default it is dusk, so that the effect's own lights stand out. */
static mote_scene lighting_of(const mote_preview *block)
{
    mote_scene lighting = {.ambient = {0.085F, 0.095F, 0.125F},
                           .sun_direction = {-0.45F, 0.75F, 0.48F},
                           .sun_colour = {0.19F, 0.195F, 0.21F}};
    if (block->has_ambient)
        memcpy(lighting.ambient, block->ambient, sizeof block->ambient);
    if (block->has_sun)
        memcpy(lighting.sun_colour, block->sun, sizeof block->sun);
    if (vec3_distance(vec3_at(block->sun_direction), (struct vec3){0}) > 0)
        memcpy(lighting.sun_direction, block->sun_direction, sizeof block->sun_direction);
    return lighting;
}

/* The eye serves only as the viewer. It is where a perspective camera would see as much. */
static struct shot flattened(struct shot shot, float height)
{
    shot.height = height;
    shot.eye = vec3_add(shot.target, (struct vec3){0, 0, height / (2 * slope_of(shot.fov))});
    shot.has_eye = height > 0;
    return shot;
}

enum projection projection_of(const struct view_settings *settings)
{
    if (settings->y_down)
        return PROJECTION_FLAT_Y_DOWN;
    return settings->flat || settings->height.is_given ? PROJECTION_FLAT : PROJECTION_PERSPECTIVE;
}

struct shot shot_of(const struct view_settings *settings, const mote_preview *block)
{
    const struct optional_background *background = &settings->background;
    const struct shot shot = {
        .eye = vec3_at(settings->eye.is_given ? settings->eye.at : block->eye),
        .target = vec3_at(settings->target.is_given ? settings->target.at : block->target),
        .fov = chosen(settings->fov, block->has_fov, block->fov, DEFAULT_FOV),
        .floor = chosen(settings->floor, block->has_floor, block->floor, 0),
        .tone = {.is_hdr = settings->hdr || (block->hdr && !settings->without_hdr),
                 .exposure = chosen(settings->exposure, block->has_exposure, block->exposure, 1),
                 .bloom = chosen(settings->bloom, block->has_bloom, block->bloom, 1)},
        .background = background->is_given ? background->value : background_of(block->background),
        .lighting = lighting_of(block),
        .has_lighting = block->has_ambient || block->has_sun || block->has_sun_direction,
        .has_eye = settings->eye.is_given || block->has_eye,
        .has_floor = settings->floor.is_given || (block->has_floor && !settings->without_floor),
        .has_background = background->is_given || block->has_background,
        .projection = projection_of(settings),
        .shows_overdraw = settings->overdraw,
    };
    if (shot.projection == PROJECTION_PERSPECTIVE)
        return shot;
    const float seen = 2 * vec3_distance(shot.eye, shot.target) * slope_of(shot.fov);
    return flattened(shot, chosen(settings->height, shot.has_eye, seen, 0));
}

bool takes_scene_from_block(const struct view_settings *settings)
{
    return !settings->scene && !settings->without_scene;
}

struct shot shot_from_orbit(struct shot shot, const struct orbit *view)
{
    shot.eye = orbit_eye(view);
    shot.target = view->target;
    shot.fov = view->fov;
    shot.has_eye = true;
    shot.projection = view->projection;
    return orbit_is_flat(view) ? flattened(shot, orbit_height(view)) : shot;
}

mote_camera shot_camera(const struct shot *shot, float aspect)
{
    if (shot->projection == PROJECTION_PERSPECTIVE)
        return camera_looking_at(shot->eye, shot->target, shot->fov, aspect);
    const float right = shot->height / 2 * aspect;
    const float up = shot->height / (shot->projection == PROJECTION_FLAT ? 2 : -2);
    const struct vec3 centre = shot->target;
    return mote_camera_flat(centre.x - right, centre.x + right, centre.y - up, centre.y + up);
}

bool check_shot(const struct shot *shot, const struct view_settings *settings)
{
    if (!shot->has_eye && settings->target.is_given)
        return print_error("--target needs %s",
                           shot->projection == PROJECTION_PERSPECTIVE ? "--eye" : "--height");
    if (shot->has_eye && vec3_distance(shot->eye, shot->target) == 0)
        return print_error("--eye is at the point that it should look at");
    if (!shot->tone.is_hdr && (settings->exposure.is_given || settings->bloom.is_given))
        print_warning("--exposure and --bloom do nothing without --hdr");
    return true;
}

bool shots_share_camera(const struct shot *a, const struct shot *b)
{
    if (a->has_eye != b->has_eye || a->fov != b->fov)
        return false;
    return !a->has_eye ||
           (vec3_distance(a->eye, b->eye) == 0 && vec3_distance(a->target, b->target) == 0);
}
