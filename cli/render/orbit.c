#include "cli/render/orbit.h"

/* Straight up or down, "up" would mean nothing. */
#define STEEPEST_PITCH 89.0F
#define NEAREST 1e-4F
#define FARTHEST 1e8F

struct orbit orbit_from_eye(vector eye, vector target, float fov)
{
    const vector back = vector_between(target, eye);
    const float pitch = atan2f(back.y, hypotf(back.x, back.z)) / RADIANS_PER_DEGREE;
    return (struct orbit){
        .target = target,
        .distance = vector_distance(eye, target),
        .yaw = atan2f(back.x, back.z) / RADIANS_PER_DEGREE,
        .pitch = clamp(pitch, -STEEPEST_PITCH, STEEPEST_PITCH),
        .fov = fov,
    };
}

struct axes orbit_axes(const struct orbit *view)
{
    const float yaw = view->yaw * RADIANS_PER_DEGREE;
    const float pitch = view->pitch * RADIANS_PER_DEGREE;
    return (struct axes){
        .right = {cosf(yaw), 0, -sinf(yaw)},
        .up = {-sinf(yaw) * sinf(pitch), cosf(pitch), -cosf(yaw) * sinf(pitch)},
        .forward = {-sinf(yaw) * cosf(pitch), -sinf(pitch), -cosf(yaw) * cosf(pitch)},
    };
}

vector orbit_eye(const struct orbit *view)
{
    return vector_along(view->target, orbit_axes(view).forward, -view->distance);
}

mote_camera orbit_camera(const struct orbit *view, float aspect)
{
    float eye[3];
    float target[3];
    vector_store(orbit_eye(view), eye);
    vector_store(view->target, target);
    return mote_camera_look_at(eye, target, view->fov, aspect);
}

float orbit_slope(const struct orbit *view)
{
    return tanf(view->fov * RADIANS_PER_DEGREE / 2);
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
    const struct axes frame = orbit_axes(view);
    const float height = 2 * view->distance * orbit_slope(view);
    view->target = vector_along(view->target, frame.right, right * height);
    view->target = vector_along(view->target, frame.up, up * height);
}

float orbit_difference(const struct orbit *a, const struct orbit *b)
{
    const float shift = vector_distance(a->target, b->target) + fabsf(a->distance - b->distance);
    const float turn = fabsf(remainderf(a->yaw - b->yaw, 360)) + fabsf(a->pitch - b->pitch);
    return shift / fmaxf(a->distance, b->distance) + turn / 90;
}

void orbit_approach(struct orbit *view, const struct orbit *goal, float share)
{
    if (orbit_difference(view, goal) < 0.002F) {
        *view = *goal;
        return;
    }
    view->target = vector_mix(view->target, goal->target, share);
    view->distance = mix(view->distance, goal->distance, share);
    orbit_turn(view, remainderf(goal->yaw - view->yaw, 360) * share,
               (goal->pitch - view->pitch) * share);
}
