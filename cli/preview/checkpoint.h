/* A scene as it was at one step, so that a loop need not be simulated from the start each time. */
#pragma once

#include "cli/common/scene.h"

/* Empty when zeroed. */
struct checkpoint {
    struct saved_effect *effects;
    size_t count;
    uint64_t steps;
    size_t inputs_played, schedule_played;
};

/* Replaces the checkpoint. A failure leaves it empty. */
bool checkpoint_take(struct checkpoint *checkpoint, const struct scene *scene,
                     const struct input_log *inputs);

/* The inputs that had been played must still be the same. After a false, as for an empty
 * checkpoint, start the scene again. */
bool checkpoint_restore(const struct checkpoint *checkpoint, struct scene *scene,
                        struct input_log *inputs);

void checkpoint_free(struct checkpoint *checkpoint);
