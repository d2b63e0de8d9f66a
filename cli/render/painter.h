/* Draws a shot on a screen: the scenery, then the effects, and then the tone. */
#pragma once

#include "cli/render/scenery.h"

/* Empty when zeroed. */
struct painter {
    struct scenery scenery;
    bool is_supersampled; /* by the caller, so meshes need no smoothing here */
    bool has_met_meshes; /* smoothing then stays on, lest the picture flicker as they come and go */
    bool has_told_of_shot, has_told_of_code; /* that a screen without OpenGL leaves them out */
};

/* The shot must have an eye, and the list must have been built for its camera. See screen_failure
 * for the status. */
mote_status paint_shot(struct painter *painter, struct screen *screen, SDL_Rect viewport,
                       const struct shot *shot, const mote_camera *camera,
                       const mote_draw_list *list);
