/* Draws a shot with OpenGL: the scenery, and then the effects. */
#pragma once

#include "cli/render/overdraw.h"
#include "cli/render/scenery.h"

/* Empty when zeroed. */
struct painter {
    struct scenery scenery;
    bool is_supersampled; /* by the caller, so meshes need no smoothing here */
    bool has_met_meshes; /* smoothing then stays on, lest the picture flicker as they come and go */
    bool has_told_of_shot, has_told_of_code; /* that a screen without OpenGL leaves them out */
    struct overdraw overdraw;                /* of the last picture that showed it */
};

/* Forgets the state that keeps frames from flickering, so that the next matches a lone render. */
static inline void painter_start_afresh(struct painter *painter)
{
    painter->has_met_meshes = false;
    painter->scenery.square = 0;
}

/* How many samples to take along each side of a pixel, in a picture of that size: 1 or 2. */
int painter_samples(struct painter *painter, int width, int height, const mote_draw_list *list);

/* `height` is the viewport's, in samples. The list must have been built for the shot's camera. */
mote_status painter_draw(struct painter *painter, mote_renderer *renderer, const struct shot *shot,
                         const mote_camera *camera, int height, const mote_draw_list *list);
