/* What lies behind the effect: a background, and a grid on the ground. */
#pragma once

#include "cli/preview/viewport.h"

enum backdrop { BACKDROP_DARK, BACKDROP_LIGHT, BACKDROP_CHEQUERED, BACKDROP_COUNT };

/* The colour to clear the window to. */
SDL_Color backdrop_colour(enum backdrop backdrop);

/* A colour for lines and text that shows against the backdrop. */
SDL_Color backdrop_line_colour(enum backdrop backdrop);

void draw_backdrop(struct ui *ui, const struct viewport *viewport, enum backdrop backdrop,
                   bool has_grid);

/* Units between the grid's closest lines: a power of ten. */
float grid_spacing(const struct viewport *viewport);
