/* The systems of the loaded scripts, in order and by name. */
#pragma once

#include "compiler/workspace/script.h"

struct system_list {
    ARRAY(const struct listed_system *) all; /* broken ones too */
    item_array usable;
    struct table names;
};

/* A required system hides an optional one of its name, whichever was loaded first. */
struct systems {
    struct system_list required, optional;
    item_array shown_optional; /* the usable ones that nothing hides */
    uint32_t displaced;        /* how many were hidden after they had been listed */
};

/* Keeps an earlier system of the same name, and reports the second unless it is only imported. */
void add_system(struct workspace *workspace, const struct item *item, enum load_kind kind,
                bool is_imported, struct diagnostics *diagnostics);

/* Brings `shown_optional` up to date. After an undo it needs no memory. */
void show_optional_systems(struct workspace *workspace);
