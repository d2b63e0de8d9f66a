/* How a library fills a workspace, and lists what it holds.
 *
 * Any function that takes a workspace that is not const may run out of its arena, or of the
 * diagnostics'. The workspace stays usable after that. */
#pragma once

#include "compiler/workspace/disk.h"
#include "compiler/workspace/workspace.h"

/* A workspace that holds only the prelude. It lives in the arena. */
struct workspace *workspace_create(struct arena *arena, const mote_files *files);

/* Gives the observer to the scripts that are opened from now on. */
void workspace_observe(struct workspace *workspace, struct observer *observer);

void workspace_add_path(struct workspace *workspace, struct path folder);

/* Makes text in memory stand for the file at that path. */
void workspace_add_text(struct workspace *workspace, struct path path, const char *text,
                        size_t size);

/* Whether text at that path would change the meaning of what is loaded already. */
bool workspace_has_sought(struct workspace *workspace, struct path path);

/* Loads a script, or a folder of them, with their imports. False if a file could not be read. */
bool workspace_load(struct workspace *workspace, struct path path, bool may_be_folder,
                    struct diagnostics *diagnostics);

/* A load that ran out of memory is undone by going back to a mark from before it. */
struct workspace_mark {
    uint32_t loads, definitions;
    struct system_counts {
        uint32_t all, usable;
    } required, optional;
    uint32_t roots, script_folders;
};

struct workspace_mark workspace_mark(const struct workspace *workspace);
void workspace_undo(struct workspace *workspace, struct workspace_mark mark);

/* Reports, once, the first limit that a search has met. */
void workspace_report_limits(struct workspace *workspace, struct diagnostics *diagnostics);

/* ---- What it holds. Each list ends with a null. ---- */

/* The usable systems, the optional ones last. A system's name is its first word. */
const struct item *workspace_system(const struct workspace *workspace, size_t index);
/* Finds broken ones too. */
const struct item *workspace_system_named(const struct workspace *workspace, const char *name);
/* Whether a listed system is listed only for the sake of an optional script. */
bool workspace_system_is_optional(const struct workspace *workspace, const struct item *system);
/* Grows when a load gives the name of an optional system to a required one. */
uint32_t workspace_displaced_systems(const struct workspace *workspace);

const char *workspace_file(const struct workspace *workspace, size_t index);

/* The definitions of the loaded scripts and their imports, in order. */
struct definition *workspace_definition(const struct workspace *workspace, size_t index);
/* The same for the prelude's. */
const struct definition *workspace_stock_definition(const struct workspace *workspace,
                                                    size_t index);
