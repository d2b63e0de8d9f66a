/* The C names of systems that are compiled ahead of time. */
#pragma once

#include "compiler/workspace/workspace.h"

struct symbols {
    const char **of_systems;
    const char *guard;  /* for their header */
    const char *prefix; /* as they have it */
};

/* Each is a different identifier, whatever bytes the names hold. A system's symbol does not depend
 * on the order of the systems, of which there must be at least one. */
struct symbols choose_symbols(struct arena *arena, const struct workspace *workspace,
                              const char *prefix, item_array systems);
