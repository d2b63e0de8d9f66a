#include "cli/render/orbit.h"

/* Looking straight up or down, +Y could not be the camera's up. */
#define STEEPEST_PITCH 89.0F
#define NEAREST 1e-4F
#define FARTHEST 1e8F

struct orbit orbit_from_eye(struct vec3 eye, struct vec3 target, float fov)
{
    const struct vec3 back = vec3_subtract(eye, target);
    const float pitch = atan2f(back.y, hypotf(back.x, back.z)) / RADIANS_PER_DEGREE;
    return (struct orbit){
        .target = target,
        .distance = vec3_distance(eye, target),
        .yaw = atan2f(back.x, back.z) / RADIANS_PER_DEGREE,
        .pitch = clamp(pitch, -STEEPEST_PITCH, STEEPEST_PITCH),
        .fov = fov,
    };
}

struct camera_axes orbit_axes(const struct orbit *view)
{
    if (orbit_is_flat(view))
        return (struct camera_axes){
            {1, 0, 0}, {0, view->projection == PROJECTION_FLAT ? 1 : -1, 0}, {0, 0, -1}};
    const float yaw = view->yaw * RADIANS_PER_DEGREE;
    const float pitch = view->pitch * RADIANS_PER_DEGREE;
    return (struct camera_axes){
        .right = {cosf(yaw), 0, -sinf(yaw)},
        .up = {-sinf(yaw) * sinf(pitch), cosf(pitch), -cosf(yaw) * sinf(pitch)},
        .forward = {-sinf(yaw) * cosf(pitch), -sinf(pitch), -cosf(yaw) * cosf(pitch)},
    };
}

struct vec3 orbit_eye(const struct orbit *view)
{
    return vec3_along(view->target, orbit_axes(view).forward, -view->distance);
}

mote_camera camera_looking_at(struct vec3 eye, struct vec3 target, float fov, float aspect)
{
    return mote_camera_look_at((float[]){eye.x, eye.y, eye.z},
                               (float[]){target.x, target.y, target.z}, fov, aspect);
}

float slope_of(float fov)
{
    return tanf(fov * RADIANS_PER_DEGREE / 2);
}

float orbit_height(const struct orbit *view)
{
    return 2 * view->distance * slope_of(view->fov);
}

void orbit_turn(struct orbit *view, float yaw, float pitch)
{
    view->yaw = remainderf(view->yaw + yaw, 360);
    view->pitch = clamp(view->pitch + pitch, -STEEPEST_PITCH, STEEPEST_PITCH);
}

void orbit_zoom(struct orbit *view, float factor)
{
    view->distance = clamp(view->distance * factor, NEAREST, FARTHEST);
}

void orbit_pan(struct orbit *view, float right, float up)
{
    const struct camera_axes axes = orbit_axes(view);
    const float height = orbit_height(view);
    view->target = vec3_along(view->target, axes.right, right * height);
    view->target = vec3_along(view->target, axes.up, up * height);
}

float orbit_difference(const struct orbit *a, const struct orbit *b)
{
    const float shift = vec3_distance(a->target, b->target) + fabsf(a->distance - b->distance);
    const float turn = fabsf(remainderf(a->yaw - b->yaw, 360)) + fabsf(a->pitch - b->pitch);
    return shift / fmaxf(a->distance, b->distance) + turn / 90;
}

void orbit_approach(struct orbit *view, const struct orbit *goal, float share)
{
    if (orbit_difference(view, goal) < 0.002F) {
        *view = *goal;
        return;
    }
    view->target = vec3_mix(view->target, goal->target, share);
    view->distance += (goal->distance - view->distance) * share;
    orbit_turn(view, remainderf(goal->yaw - view->yaw, 360) * share,
               (goal->pitch - view->pitch) * share);
}

/* The ground when looking down, and otherwise the upright plane that most nearly faces the eye. */
static struct vec3 working_plane(const struct orbit *view)
{
    const struct vec3 forward = orbit_axes(view).forward;
    if (fabsf(view->pitch) >= 30)
        return (struct vec3){0, 1, 0};
    return fabsf(forward.x) > fabsf(forward.z) ? (struct vec3){1, 0, 0} : (struct vec3){0, 0, 1};
}

bool orbit_unproject(const struct orbit *view, float right, float up, struct vec3 *point)
{
    if (orbit_is_flat(view)) {
        struct orbit panned = *view;
        orbit_pan(&panned, right, up);
        *point = (struct vec3){panned.target.x, panned.target.y, point->z};
        return true;
    }
    const struct camera_axes axes = orbit_axes(view);
    const float height = 2 * slope_of(view->fov);
    struct vec3 ray = vec3_along(axes.forward, axes.right, right * height);
    ray = vec3_along(ray, axes.up, up * height);
    const struct vec3 eye = orbit_eye(view);
    const struct vec3 normal = working_plane(view);
    const float depth = vec3_dot(vec3_subtract(*point, eye), normal) / vec3_dot(ray, normal);
    if (!(depth > 0 && depth < view->distance * 100))
        return false;
    const struct vec3 hit = vec3_along(eye, ray, depth);
    /* Rounding would leave the point just off the plane. */
    *point = vec3_along(hit, normal, vec3_dot(vec3_subtract(*point, hit), normal));
    return true;
}
