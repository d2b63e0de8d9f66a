/* The folders for which a notifier reports changes, kept in step with a workspace. */
#pragma once

#include "base/os.h"
#include "base/table.h"
#include "compiler/workspace/changes.h"

/* Start with {.arena.allocator = ...}. The notifier drops the watches when it is closed. */
struct watches {
    struct arena arena;
    ARRAY(int) numbers;      /* the notifier's; some may repeat */
    struct table link_names; /* of the links on the way to the files, and of their targets */
    struct place_cursor cursor;
    bool is_partial; /* some folders send no events */
};

/* Also watches the places that the workspace has reached since the last call. False if none. */
bool watches_extend(struct watches *watches, const struct os_notifier *notifier,
                    const struct workspace *workspace);
/* Watches where the workspace's paths lead at present, and nowhere else. */
void watches_renew(struct watches *watches, const struct os_notifier *notifier,
                   const struct workspace *workspace);
