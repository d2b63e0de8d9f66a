/* Somewhere to draw: a window or a hidden picture, through OpenGL or an SDL_Renderer. Rectangles
 * are in pixels from the top left. */
#pragma once

#include "cli/ui/mesh.h"

#include <mote_sdl.h>

struct screen;

struct screen_desc {
    int width, height;
    const char *title; /* null for a hidden picture, which needs no display */
    bool without_gl;
    bool transparent;
};

/* What differs between the two ways to draw. */
struct screen_driver {
    /* Starts a frame, and brings the screen's size up to date. */
    void (*clear)(struct screen *target, SDL_Color colour);
    void (*draw_mesh)(struct screen *target, const struct mesh *shapes,
                      const struct atlas *texture);
    mote_status (*draw_effects)(struct screen *target, const mote_draw_list *list,
                                const mote_camera *camera, SDL_Rect viewport);
    /* Fills the picture from the pixels that start at x, y. */
    bool (*read)(struct screen *target, int x, int y, struct picture *image);
    void (*present)(struct screen *target);
    void (*close)(struct screen *target);
};

struct screen {
    const struct screen_driver *driver;
    SDL_Window *window;
    mote_renderer *renderer;
    int width, height;
};

/* These use OpenGL if they can, and report a failure. A window first needs a display. */
struct screen *screen_open_hidden(const struct screen_desc *desc);
bool screen_find_display(void);
struct screen *screen_open_window(const struct screen_desc *desc);

/* The window goes when the program ends. Closing it sooner would unload the GL driver, whose
 * lasting memory a leak checker would then blame on us. */
void screen_close(struct screen *target);

/* Why drawing gave that status. */
const char *screen_failure(mote_status status);

/* Between the above and the drivers. After a null, SDL_GetError says why. */
struct screen *screen_open_gl(const struct screen_desc *desc);
struct screen *screen_open_sdl(const struct screen_desc *desc);
void screen_abandon(struct screen *target);
SDL_Window *screen_create_window(const struct screen_desc *desc, Uint32 flags);
