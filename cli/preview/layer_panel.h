/* The panel on the left: a row for each layer, with its figures and its mute and solo buttons. */
#pragma once

#include "cli/preview/preview.h"

void draw_layer_panel(struct preview *preview, SDL_FRect area);
