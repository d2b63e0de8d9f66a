/* The lights of a scene: the host's and a draw list's, and which of them a batch gets. */
#pragma once

#include "mote_gl.h"
#include "runtime/gl/growable.h"

struct draw_call;

enum { MAX_BATCH_LIGHTS = 1024 };

struct lights {
    struct growable from_host; /* the copy that the renderer's mote_scene points to */
    const mote_light *listed;  /* while a list is being drawn */
    size_t listed_count;
    struct growable chosen;
    size_t chosen_count;
};

/* Chooses the lights that may reach what is in view of the batch, or the strongest of those if they
 * are too many. False if memory ran out. */
bool choose_lights(mote_renderer *renderer, const struct draw_call *call);

/* The scene's ambient light and sun, or else daylight. The direction is of length 1. */
struct sky {
    float ambient[3], sun_direction[3], sun_colour[3];
};

struct sky sky_of(const mote_scene *scene, mote_up up, bool is_linear);
