/* The part of the window that shows the effect: its camera, and what the mouse does there. */
#pragma once

#include "cli/preview/player.h"
#include "cli/ui/ui.h"

struct stage {
    SDL_FRect area;
    struct orbit view;
    struct orbit goal;  /* which the view glides to */
    struct survey seen; /* in the last rehearsal */
    bool is_steered;    /* the user has placed the camera, so it is left alone */
    enum { DRAG_NOTHING, DRAG_ORBIT, DRAG_PAN, DRAG_EMITTER } drag;
    SDL_FPoint grip; /* from the mouse to the emitter, while it is dragged */
};

enum reframing {
    REFRAME_AT_ONCE,
    REFRAME_SMOOTHLY,
    REFRAME_IF_FAR_OFF /* so that a small edit is not hidden by the camera's following it */
};

/* Frames what was seen, unless the user is steering. */
void stage_reframe(struct stage *stage, enum reframing how);

void stage_place(struct stage *stage, SDL_FRect area);
mote_camera stage_camera(const struct stage *stage);

/* Where a point shows, in the window. False if it is behind the camera. */
bool stage_project(const struct stage *stage, vector point, SDL_FPoint *shown);

void stage_draw_handle(const struct stage *stage, struct ui *ui, const struct player *player);

/* Call it after the panels, as they take the mouse first. */
void stage_follow_mouse(struct stage *stage, const struct ui *ui, struct player *player);
