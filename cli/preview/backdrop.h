/* What lies behind the effect: a background, and a grid on the ground. */
#pragma once

#include "cli/preview/viewport.h"

struct backdrop {
    enum { BACKDROP_DARK, BACKDROP_LIGHT, BACKDROP_CHEQUERED, BACKDROP_CUSTOM } kind;
    SDL_Color custom; /* from --background or the preview block; all zero if there is none */
};

/* `background` may be null. */
struct backdrop backdrop_of(const struct background *background);
void backdrop_cycle(struct backdrop *backdrop);

/* The colour to clear the window to. */
SDL_Color backdrop_colour(struct backdrop backdrop);

/* A colour for lines and text that shows against the backdrop. */
SDL_Color backdrop_line_colour(struct backdrop backdrop);

void draw_backdrop(struct ui *ui, const struct viewport *viewport, struct backdrop backdrop,
                   bool has_grid);

/* Units between the grid's closest lines: a power of ten. */
float grid_spacing(const struct viewport *viewport);
