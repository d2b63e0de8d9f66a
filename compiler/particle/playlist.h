/* The systems that an outermost one plays, directly or not. Each is lowered once, and before any
 * that plays it, into a description of its own. All share one list of kernels. */
#pragma once

#include "compiler/particle/model.h"

struct played_system {
    const struct item *definition;
    struct word name;                      /* where it was first played */
    const struct description *description; /* null until it is lowered */
    variable_array variables;              /* of its model, likewise */
    uint32_t index;
    uint32_t height; /* of the deepest nest of copies within it, itself included */
    bool is_open;    /* it is being lowered */
};

typedef ARRAY(struct played_system *) played_array;

struct playlist {
    played_array systems;
    kernel_array kernels;
    struct location outermost;
    played_array awaited; /* met by the present model, and not yet lowered */
};

/* The system that a `play` names. Null after an error, or if it is now awaited. */
const struct played_system *find_played(struct model *model, const struct word *name);

/* Adds what the host can ask of the model's copies to its description. Gives the model's height. */
uint32_t describe_copies(struct model *model, struct description *description);
