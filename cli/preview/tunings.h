/* What the user has set for the systems that are not being shown, so that none of it is lost. */
#pragma once

#include "cli/preview/controls.h"
#include "cli/render/layers.h"

struct tuning {
    struct controls controls;
    struct layers layers; /* the first has the system's name */
    struct input_log inputs;
    struct step_range loop;
    bool wants_loop;
};

/* Empty when zeroed. */
struct tunings {
    struct tuning *items;
    size_t count, capacity;
};

/* Takes over the controls and the layers, which are left empty. */
void tunings_keep(struct tunings *tunings, const struct player *player, struct controls *controls,
                  struct layers *layers);

/* Gives back all that was kept for the system. The controls must be empty, and the player must
 * then be restarted. False if nothing was kept. */
bool tunings_restore(struct tunings *tunings, const char *system, struct player *player,
                     struct controls *controls, struct layers *layers);

void tunings_free(struct tunings *tunings);
