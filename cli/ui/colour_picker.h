/* A colour picker. */
#pragma once

#include "cli/ui/ui.h"

struct colour_picker {
    bool is_open;
    float hue, saturation; /* remembered, since greys have no hue and black has neither */
};

/* Cuts what it needs from the top of `area`. `count` is 3, or 4 with alpha. True on a change. */
bool ui_colour_picker(struct ui *ui, SDL_FRect *area, const char *label,
                      struct colour_picker *picker, float *colour, size_t count);
