/* A widget for each param, signal and switch of the effect. */
#pragma once

#include "cli/preview/player.h"
#include "cli/ui/ui.h"

struct controls {
    struct control *items;
    size_t count;
};

/* Rebuilds the controls for the player's program. Where the script has changed a default, the new
 * default replaces what the user set. */
void controls_update(struct controls *controls, struct player *player);
void controls_free(struct controls *controls);

/* These cut what they need from the top of `area`. */
void controls_draw(const struct controls *controls, struct ui *ui, SDL_FRect *area,
                   struct player *player);
SDL_FRect draw_heading(struct ui *ui, SDL_FRect *area, const char *title);
