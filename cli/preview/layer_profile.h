/* What each layer costs, and how many of its births were dropped. It follows the first instance. */
#pragma once

#include "cli/preview/player.h"
#include "cli/render/layers.h"
#include "cli/ui/screen.h"

struct layer_figures {
    double seconds;      /* of updating and spawning in a step, as a moving average */
    double step_seconds; /* so far in this step */
    uint64_t dropped_births, dropped_plays; /* since step 0 */
};

/* Initialise `layers`. */
struct layer_profile {
    struct layers *layers;
    struct layer_figures *figures; /* for each layer */
    struct layer_figures *at_checkpoint;
    bool is_timing;     /* reading the clock takes time too, so it is off while nobody looks */
    struct screen *gpu; /* whose work must be waited for, to be timed; or null */
    size_t open;        /* the layer that is being worked on */
    double opened_at;
};

/* Starts from nothing. Call it whenever the layers have been listed anew. */
void layer_profile_reset(struct layer_profile *profile);
void layer_profile_free(struct layer_profile *profile);

struct player_observer layer_profile_observer(struct layer_profile *profile);
