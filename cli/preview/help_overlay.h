/* The list of keys and gestures. */
#pragma once

#include "cli/preview/preview.h"

void draw_help(struct preview *preview);
