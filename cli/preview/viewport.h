/* The part of the window that shows the effect: its camera, and what the mouse does there. */
#pragma once

#include "cli/preview/player.h"
#include "cli/render/rig.h"
#include "cli/ui/ui.h"

struct viewport {
    SDL_FRect area;
    SDL_Rect pixels; /* the same */
    struct rig rig;
    enum { DRAG_NOTHING, DRAG_ORBIT, DRAG_PAN, DRAG_EMITTER } drag;
    SDL_FPoint grip; /* from the mouse to the emitter, while it is dragged */
};

void viewport_place(struct viewport *viewport, const struct ui *ui, SDL_FRect area);

/* Where a point shows, in the window. False if it is behind the camera. */
bool viewport_to_window(const struct viewport *viewport, struct vec3 point, SDL_FPoint *shown);

void viewport_draw_handle(const struct viewport *viewport, struct ui *ui,
                          const struct player *player);

/* Call it after the panels, as they take the mouse first. */
void viewport_follow_mouse(struct viewport *viewport, const struct ui *ui, struct player *player);
