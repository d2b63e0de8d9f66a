/* The buttons' pictures, drawn from shapes so that they are sharp at any scale. */
#pragma once

#include "cli/ui/ui.h"

enum icon {
    ICON_PLAY,
    ICON_PAUSE,
    ICON_FORWARD,
    ICON_BACK,
    ICON_RESTART,
    ICON_BACKGROUND,
    ICON_GRID,
    ICON_FLOOR,
    ICON_SUN,
    ICON_FRAME,
    ICON_CAMERA,
    ICON_SIDEBAR,
    ICON_HELP,
    ICON_LAYERS,
    ICON_LOOP,
    ICON_FLAT,
    ICON_OVERDRAW,
    ICON_COMMAND,
    ICON_FOLDED,
    ICON_UNFOLDED,
    ICON_TICK
};

void draw_icon(struct ui *ui, enum icon icon, SDL_FPoint centre, SDL_Color colour);
