/* Somewhere to draw: a window or a hidden picture, through OpenGL or an SDL_Renderer. Rectangles
 * are in pixels from the top left. */
#pragma once

#include "cli/ui/mesh.h"
#include "cli/ui/tone.h"

#include <mote_sdl.h>

struct screen;

struct screen_desc {
    int width, height;
    const char *title; /* null for a hidden picture, which needs no display */
    bool without_gl;
    bool transparent;
    bool wants_device;
};

/* What differs between OpenGL and an SDL_Renderer. After a false, SDL_GetError says why. */
struct screen_driver {
    size_t size; /* of the driver's own struct, which starts with a struct screen */
    bool (*open)(struct screen *screen, const struct screen_desc *desc);
    mote_renderer *(*create_renderer)(struct screen *screen, const mote_renderer_desc *desc);
    void (*close)(struct screen *screen); /* also after `open` has failed */
    void (*clear)(struct screen *screen, SDL_Color colour);
    void (*set_viewport)(struct screen *screen, SDL_Rect viewport);
    void (*upload_atlas)(struct screen *screen, const uint8_t *pixels);
    void (*draw_triangles)(struct screen *screen, const SDL_Vertex *vertices, int count,
                           SDL_Rect clip);
    /* Effects are drawn between these two, over what is in the viewport. `samples` is how many to
     * take along each side of a pixel, 1 or 2. Only OpenGL heeds that and the tone. */
    bool (*begin_effects)(struct screen *screen, SDL_Rect viewport, struct tone tone, int samples);
    void (*end_effects)(struct screen *screen); /* also does what `finish` does */
    /* Carries out the queued drawing. */
    void (*finish)(struct screen *screen);
    /* Fills the picture from the pixels that start at x, y. */
    bool (*read)(struct screen *screen, int x, int y, struct picture *image);
    /* Replaces the pixels that start at x, y. */
    void (*write)(struct screen *screen, int x, int y, const struct picture *image);
    void (*present)(struct screen *screen);
};

extern const struct screen_driver screen_gl_driver, screen_sdl_driver;

enum { SCREEN_WINDOW_FLAGS = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI };

struct screen {
    const struct screen_driver *driver;
    SDL_Window *window;
    mote_renderer *renderer;
    mote_renderer *overdraw_counter; /* null until screen_overdraw_counter has made it */
    mote_device *device; /* if one was wanted; null after a warning if there can be none */
    int width, height;
    SDL_Color background;
    unsigned atlas_revision; /* the last one uploaded */
};

/* Reports a failure. */
bool screen_find_display(void);

/* Uses OpenGL if it can, and reports a failure. A window needs screen_find_display first. */
struct screen *screen_open(const struct screen_desc *desc);

/* The device's effects and draw lists must have gone.
 *
 * Leaves the window open until the program ends. Closing it would unload the GL driver, whose
 * lasting allocations a leak checker would then report. */
void screen_close(struct screen *screen);

/* A renderer that `counts_overdraw`. After a null, SDL_GetError says why. */
mote_renderer *screen_overdraw_counter(struct screen *screen);

/* Starts a frame, and brings the screen's size up to date. */
void screen_clear(struct screen *screen, SDL_Color colour);

/* Ends with the driver's `finish`, so that the effects can be timed apart from the rest. */
void screen_draw_mesh(struct screen *screen, const struct mesh *mesh, const struct atlas *atlas);

/* Why drawing gave that status. */
const char *screen_failure(mote_status status);
