/* Tells whether the files have changed since a workspace read them. */
#pragma once

#include "compiler/workspace/workspace.h"

/* Lists the folders on the disk whose entries matter. Null past the last. */
const char *workspace_folder(const struct workspace *workspace, size_t index);
/* Whether a file of this name, in one of those folders, would matter. */
bool workspace_cares_for(const struct workspace *workspace, const char *name);
bool workspace_has_read(const struct workspace *workspace, const char *name);

struct disk_changes {
    uint64_t digest; /* 0 if nothing has changed; otherwise different after each change */
    bool has_gap;    /* a file is missing or empty, as it may be for a moment during a save */
};

struct disk_changes workspace_compare_with_disk(const struct workspace *workspace);
