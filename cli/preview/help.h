/* The overlay that lists the keys and what the mouse does. */
#pragma once

#include "cli/preview/preview.h"

void draw_help(struct preview *preview);
