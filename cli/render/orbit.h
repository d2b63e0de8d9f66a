/* A camera that circles a point, with +Y up. */
#pragma once

#include "cli/common/maths.h"

#include <mote.h>

/* A flat view is orthographic, and looks along -Z. It sees as much as a perspective one would at
 * the target. */
enum projection { PROJECTION_PERSPECTIVE, PROJECTION_FLAT, PROJECTION_FLAT_Y_DOWN };

struct orbit {
    struct vec3 target;
    float distance;
    float yaw, pitch; /* degrees; at 0, 0 the eye is on the target's +Z side */
    float fov;        /* vertical, in degrees */
    enum projection projection;
};

/* A flat view keeps its yaw and pitch for later, and does not heed them. */
static inline bool orbit_is_flat(const struct orbit *view)
{
    return view->projection != PROJECTION_PERSPECTIVE;
}

struct camera_axes {
    struct vec3 right, up, forward;
};

mote_camera camera_looking_at(struct vec3 eye, struct vec3 target, float fov, float aspect);

struct orbit orbit_from_eye(struct vec3 eye, struct vec3 target, float fov);
struct camera_axes orbit_axes(const struct orbit *view);
struct vec3 orbit_eye(const struct orbit *view);

/* Half the height of what is seen at a distance of 1. */
float slope_of(float fov);

/* The height of what is seen at the target. */
float orbit_height(const struct orbit *view);

void orbit_turn(struct orbit *view, float yaw, float pitch);
void orbit_zoom(struct orbit *view, float factor);

/* Slides the camera by that many heights of the picture. */
void orbit_pan(struct orbit *view, float right, float up);

/* Moves `share` of the way to `goal`, and lands on it exactly once it is close. */
void orbit_approach(struct orbit *view, const struct orbit *goal, float share);

/* How unlike two views are: 0 if they are the same, about 1 if they have little in common. */
float orbit_difference(const struct orbit *a, const struct orbit *b);

/* Moves *point, within the ground or an upright plane, to show that many heights of the picture
 * from its centre. False if that place is past the horizon. */
bool orbit_unproject(const struct orbit *view, float right, float up, struct vec3 *point);
