/* The panel on the right: the systems, the controls and the statistics. */
#pragma once

#include "cli/preview/preview.h"

void draw_sidebar(struct preview *preview, SDL_FRect area);
