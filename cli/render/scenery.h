/* The floor and the scene: solid things for an effect to light and to meet. Each is an effect of
 * one particle, from scenery.particle. Every failure here has been reported. */
#pragma once

#include "cli/render/shot.h"

/* Empty when zeroed. */
struct scenery {
    mote_effect *floor, *scene;
    float square; /* the side of one of the floor's */
    mote_draw_list *list;
};

/* These two replace the scene, unless they fail. A null mesh takes it away. */
bool scenery_set_mesh(struct scenery *scenery, const mote_mesh *mesh);
bool scenery_load_file(struct scenery *scenery, const char *path);

/* Draws what the shot has, lit by the lights of `effects`. `height` is the viewport's, in pixels.
 * This alone does not report a failure. */
mote_status scenery_draw(struct scenery *scenery, mote_renderer *renderer, const struct shot *shot,
                         const mote_camera *camera, int height, const mote_draw_list *effects);

void scenery_free(struct scenery *scenery);
