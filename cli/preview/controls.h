/* A widget for each param, signal and switch of the effect. */
#pragma once

#include "cli/preview/player.h"
#include "cli/ui/ui.h"
#include "compiler/tools/params/write_back.h"

struct controls {
    struct control *items;
    size_t count;
};

/* Rebuilds the controls for the player's program. Where the script has changed a default, the new
 * default replaces what the user set. */
void controls_update(struct controls *controls, struct player *player);
void controls_free(struct controls *controls);

/* The params whose last values are not the script's defaults, but for one that follows the mouse.
 * `changed` has room for all the controls. Gives how many there are. */
size_t controls_list_changes(const struct controls *controls, const struct player *player,
                             struct param_value *changed);

/* Cuts what it needs from the top of `area`. True if the user asks to save the params. */
bool controls_draw(const struct controls *controls, struct ui *ui, SDL_FRect *area,
                   struct player *player);
