/* Buttons, sliders and the like. Each returns true when it is clicked or changes its value. */
#pragma once

#include "cli/ui/icons.h"

struct range {
    float low, high;
    bool is_whole;
    bool is_open; /* dragging past an end goes on */
};

struct scroll {
    float offset;
    float height; /* of the contents, when last drawn */
};

/* Shows `tip` while the mouse rests on the area. */
void ui_tip(struct ui *ui, SDL_FRect area, const char *tip);

/* A button that shows only under the mouse, for the caller to draw on. */
bool ui_hot_spot(struct ui *ui, SDL_FRect area);

bool ui_button(struct ui *ui, SDL_FRect area, const char *label);
bool ui_tick_box(struct ui *ui, SDL_FRect area, const char *label, bool is_on);
bool ui_switch(struct ui *ui, SDL_FRect area, const char *label, bool is_on);
bool ui_slider(struct ui *ui, SDL_FRect area, const char *label, float *value, struct range range);

/* Writes about `digits` significant digits, with no exponent for everyday sizes. */
void format_number(char text[static 24], float value, int digits);

/* Gives a rectangle from whose top to cut the contents. Pass what is left of it to the end. */
SDL_FRect ui_scroll_begin(struct ui *ui, struct scroll *scroll, SDL_FRect area);
void ui_scroll_end(struct ui *ui, struct scroll *scroll, SDL_FRect area, SDL_FRect rest);
