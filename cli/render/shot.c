#include "cli/render/shot.h"

#include "cli/common/terminal.h"

#define DEFAULT_FOV 45.0F

static float chosen(struct optional_number option, bool is_in_block, float in_block, float fallback)
{
    if (option.is_given)
        return (float)option.value;
    return is_in_block ? in_block : fallback;
}

struct shot shot_of(const struct view_settings *settings, const mote_preview *block)
{
    const struct optional_background *background = &settings->background;
    return (struct shot){
        .eye = vec3_at(settings->eye.is_given ? settings->eye.at : block->eye),
        .target = vec3_at(settings->target.is_given ? settings->target.at : block->target),
        .fov = chosen(settings->fov, block->has_fov, block->fov, DEFAULT_FOV),
        .floor = chosen(settings->floor, block->has_floor, block->floor, 0),
        .tone = {.is_hdr = settings->hdr || (block->hdr && !settings->without_hdr),
                 .exposure = chosen(settings->exposure, block->has_exposure, block->exposure, 1),
                 .bloom = chosen(settings->bloom, block->has_bloom, block->bloom, 1)},
        .background = background->is_given ? background->value : background_of(block->background),
        .has_eye = settings->eye.is_given || block->has_eye,
        .has_floor = settings->floor.is_given || (block->has_floor && !settings->without_floor),
        .has_background = background->is_given || block->has_background,
    };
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
    return shot;
}

mote_camera shot_camera(const struct shot *shot, float aspect)
{
    return camera_looking_at(shot->eye, shot->target, shot->fov, aspect);
}

bool check_shot(const struct shot *shot, const struct view_settings *settings)
{
    if (!shot->has_eye && settings->target.is_given)
        return print_error("--target needs --eye");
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
