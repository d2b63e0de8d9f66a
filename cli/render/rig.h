/* A camera that frames an effect by itself, until a shot or the user places it. */
#pragma once

#include "cli/render/camera_fit.h"
#include "cli/render/shot.h"

/* Empty when zeroed. */
struct rig {
    struct orbit view;
    struct orbit goal;     /* which the view glides to */
    struct camera_fit fit; /* where the effect goes */
    float aspect;
    bool is_placed; /* the camera is not refitted while this is set */
};

enum reframing {
    REFRAME_AT_ONCE,
    REFRAME_SMOOTHLY,
    REFRAME_IF_FAR_OFF /* following a small edit with the camera would hide the edit */
};

/* Takes over new samples, and frames them unless the camera has been placed. */
void rig_refit(struct rig *rig, struct camera_fit fit, enum reframing how);

/* Takes the shot's camera or, if it has no eye, goes back to framing the effect. The
 * projection stays. */
void rig_take_shot(struct rig *rig, const struct shot *shot);

void rig_set_projection(struct rig *rig, enum projection projection);
void rig_set_aspect(struct rig *rig, float aspect);

/* These three place the camera, and take what their namesakes for an orbit do. A zoom glides. */
void rig_turn(struct rig *rig, float yaw, float pitch);
void rig_pan(struct rig *rig, float right, float up);
void rig_zoom(struct rig *rig, float factor);

/* Keeps still what is that many heights of the picture from its centre. */
void rig_zoom_about(struct rig *rig, float factor, float right, float up);

/* Lets `elapsed` seconds pass. */
void rig_glide(struct rig *rig, double elapsed);

static inline bool rig_is_gliding(const struct rig *rig)
{
    return orbit_difference(&rig->view, &rig->goal) > 0;
}
