/* Draws a shot on a screen, with its tone. Without OpenGL, says what is left out. */
#pragma once

#include "cli/render/painter.h"
#include "cli/ui/screen.h"

/* The shot must have an eye, and the list must have been built for its camera. See screen_failure
 * for the status. */
mote_status paint_shot(struct painter *painter, struct screen *screen, SDL_Rect viewport,
                       const struct shot *shot, const mote_camera *camera,
                       const mote_draw_list *list);
