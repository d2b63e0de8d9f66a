/* What lies behind the effect: a background, and a grid on the ground. */
#pragma once

#include "cli/preview/viewport.h"

enum backdrop { BACKDROP_DARK, BACKDROP_LIGHT, BACKDROP_CHEQUERED, BACKDROP_COUNT };

/* To clear the window to, before the rest is drawn. */
SDL_Color backdrop_colour(enum backdrop backdrop);

/* For lines and text on it. */
SDL_Color backdrop_ink(enum backdrop backdrop);

void draw_backdrop(struct ui *ui, const struct stage *stage, enum backdrop backdrop, bool has_grid);

/* Units between the grid's closest lines: a power of ten. */
float grid_spacing(const struct stage *stage);
