/* Tells whether the files have changed since a workspace read them. */
#pragma once

#include "compiler/workspace/disk.h"
#include "compiler/workspace/workspace.h"

/* How much of a workspace's growing lists has been visited. */
struct place_cursor {
    uint32_t folders, routes, inputs;
};

/* From the cursor on, visits the folders on the disk whose entries matter, and the links on the way
 * to them and to the files, as visit_links does. */
void workspace_visit_places(const struct workspace *workspace, struct place_cursor *cursor,
                            path_visitor *visit_folder, path_visitor *visit_link, void *context);
bool workspace_has_new_places(const struct workspace *workspace, struct place_cursor cursor);
/* Whether a file of this name, in one of those folders, would matter. */
bool workspace_cares_for(const struct workspace *workspace, const char *name);
bool workspace_has_read(const struct workspace *workspace, const char *name);

struct disk_changes {
    uint64_t digest; /* 0 if nothing has changed; otherwise different after each change */
    bool has_gap;    /* a file is missing or empty, or a link dangles, as for a moment in a save */
};

struct disk_changes workspace_compare_with_disk(const struct workspace *workspace);
