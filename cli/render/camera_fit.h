/* Finds a camera for effects of any size, from samples of what they draw. */
#pragma once

#include "cli/render/orbit.h"

/* Empty when zeroed. */
struct camera_fit {
    struct fit_sphere *spheres;
    size_t count, capacity;
};

/* Records where the particles are. `weight` is the length of time that the sample stands for. */
void camera_fit_sample(struct camera_fit *fit, mote_effect *const *effects, size_t count,
                       float weight);

/* The closest view that holds all the samples but for a few outliers. It sees a flat effect face
 * on, and any other from a little above. */
struct orbit camera_fit_solve(const struct camera_fit *fit, enum projection projection, float fov,
                              float aspect);

void camera_fit_free(struct camera_fit *fit);
