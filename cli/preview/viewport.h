/* The part of the window that shows the effect: its camera, and what the mouse does there. */
#pragma once

#include "cli/preview/player.h"
#include "cli/render/shot.h"
#include "cli/ui/ui.h"

struct viewport {
    SDL_FRect area;
    struct orbit view;
    struct orbit goal;     /* which the view glides to */
    struct camera_fit fit; /* from the last dry run */
    bool is_user_placed;   /* the camera is not refitted while this is set */
    enum { DRAG_NOTHING, DRAG_ORBIT, DRAG_PAN, DRAG_EMITTER } drag;
    SDL_FPoint grip; /* from the mouse to the emitter, while it is dragged */
};

enum reframing {
    REFRAME_AT_ONCE,
    REFRAME_SMOOTHLY,
    REFRAME_IF_FAR_OFF /* following a small edit with the camera would hide the edit */
};

/* Points the camera at the samples in `fit`, unless the user has placed it. */
void viewport_reframe(struct viewport *viewport, enum reframing how);

/* Takes the shot's camera or, if it has no eye, goes back to framing the effect. */
void viewport_take_camera(struct viewport *viewport, const struct shot *shot);

void viewport_place(struct viewport *viewport, SDL_FRect area);
mote_camera viewport_camera(const struct viewport *viewport);

/* Where a point shows, in the window. False if it is behind the camera. */
bool viewport_to_window(const struct viewport *viewport, struct vec3 point, SDL_FPoint *shown);

void viewport_draw_handle(const struct viewport *viewport, struct ui *ui,
                          const struct player *player);

/* Call it after the panels, as they take the mouse first. */
void viewport_follow_mouse(struct viewport *viewport, const struct ui *ui, struct player *player);
