/* Buttons, sliders and the like. Each returns true when it is clicked or changes its value. */
#pragma once

#include "cli/common/members.h"
#include "cli/ui/figures.h"
#include "cli/ui/icons.h"

struct scroll {
    float offset;
    float height; /* of the contents, when last drawn */
};

/* Shows `tooltip` while the mouse rests on the area. */
void ui_tooltip(struct ui *ui, SDL_FRect area, const char *tooltip);

/* A button that shows only under the mouse, for the caller to draw on. */
bool ui_invisible_button(struct ui *ui, SDL_FRect area);

bool ui_button(struct ui *ui, SDL_FRect area, const char *label);

/* Cuts a row from the top of `area`, and gives it. */
SDL_FRect ui_heading(struct ui *ui, SDL_FRect *area, const char *title);

/* A small button of bare text, which it cuts from the right of `row`. */
bool ui_link(struct ui *ui, SDL_FRect *row, const char *label, const char *tooltip,
             bool is_enabled);

bool ui_checkbox(struct ui *ui, SDL_FRect area, const char *label, bool is_on);
bool ui_switch(struct ui *ui, SDL_FRect area, const char *label, bool is_on);
bool ui_slider(struct ui *ui, SDL_FRect area, const char *label, float *value,
               struct slider_range range);

/* Cut the contents from the top of the rectangle returned, and pass ui_scroll_end the rest. */
SDL_FRect ui_scroll_begin(struct ui *ui, struct scroll *scroll, SDL_FRect area);
void ui_scroll_end(struct ui *ui, struct scroll *scroll, SDL_FRect area, SDL_FRect rest);
