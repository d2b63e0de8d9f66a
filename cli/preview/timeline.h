/* The strip that shows time: the live count, the inputs, the loop's range and the present. */
#pragma once

#include "cli/preview/player.h"
#include "cli/ui/ui.h"

struct timeline {
    enum { TIMELINE_IDLE, TIMELINE_SEEKING, TIMELINE_MARKING } drag;
    uint64_t anchor; /* the end of the range that stays, while the other is dragged */
};

void draw_timeline(struct timeline *timeline, struct ui *ui, struct player *player, SDL_FRect area);
