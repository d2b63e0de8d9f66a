#include "cli/render/rig.h"

#define GLIDE_RATE 14.0 /* per second: the camera's distance from its goal decays at this rate */

/* Points the camera at the samples, unless it has been placed. */
static void reframe(struct rig *rig, enum reframing how)
{
    if (rig->is_placed)
        return;
    const struct orbit fitted = camera_fit_solve(&rig->fit, rig->goal.projection, rig->goal.fov,
                                                 rig->aspect > 0 ? rig->aspect : 1);
    if (how != REFRAME_IF_FAR_OFF ||
        (rig->fit.count > 0 && orbit_difference(&fitted, &rig->goal) > 0.4F))
        rig->goal = fitted;
    if (how == REFRAME_AT_ONCE)
        rig->view = fitted;
}

void rig_refit(struct rig *rig, struct camera_fit fit, enum reframing how)
{
    camera_fit_free(&rig->fit);
    rig->fit = fit;
    reframe(rig, how);
}

void rig_take_shot(struct rig *rig, const struct shot *shot)
{
    rig->is_placed = shot->has_eye && vec3_distance(shot->eye, shot->target) > 0;
    rig->goal = orbit_from_eye(shot->eye, shot->target, shot->fov);
    rig->goal.projection = rig->view.projection;
    rig->view = rig->goal;
    reframe(rig, REFRAME_AT_ONCE);
}

void rig_set_projection(struct rig *rig, enum projection projection)
{
    rig->view.projection = rig->goal.projection = projection;
    reframe(rig, REFRAME_AT_ONCE);
}

void rig_set_aspect(struct rig *rig, float aspect)
{
    if (aspect == rig->aspect)
        return;
    rig->aspect = aspect;
    reframe(rig, REFRAME_AT_ONCE);
}

/* A zoom goes on, since two fingers zoom and pan at once. */
static void stay_at_view(struct rig *rig)
{
    const float distance = rig->goal.distance;
    rig->goal = rig->view;
    rig->goal.distance = distance;
    rig->is_placed = true;
}

void rig_turn(struct rig *rig, float yaw, float pitch)
{
    orbit_turn(&rig->view, yaw, pitch);
    stay_at_view(rig);
}

void rig_pan(struct rig *rig, float right, float up)
{
    orbit_pan(&rig->view, right, up);
    stay_at_view(rig);
}

void rig_zoom(struct rig *rig, float factor)
{
    orbit_zoom(&rig->goal, factor);
    rig->is_placed = true;
}

void rig_zoom_about(struct rig *rig, float factor, float right, float up)
{
    orbit_pan(&rig->goal, right, up);
    rig_zoom(rig, factor);
    orbit_pan(&rig->goal, -right, -up);
}

void rig_glide(struct rig *rig, double elapsed)
{
    orbit_approach(&rig->view, &rig->goal, (float)(1 - exp(-elapsed * GLIDE_RATE)));
}
