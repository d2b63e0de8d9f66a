/* The bar along the bottom: the buttons, the clock and the timeline. */
#pragma once

#include "cli/preview/preview.h"

float transport_height(float width);
void draw_transport(struct preview *preview, SDL_FRect area);
