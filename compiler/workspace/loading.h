/* How a library fills a workspace, and learns that it is out of date.
 *
 * All but those that take a const workspace may run out of its arena, or of the diagnostics'. It
 * stays usable after that. */
#pragma once

#include "compiler/workspace/disk.h"
#include "compiler/workspace/workspace.h"

/* Empty, but for the prelude. It lives in the arena. */
struct workspace *workspace_create(struct arena *arena, const mote_files *files);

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
    uint32_t scripts, definitions, systems, usable_systems, roots, homes;
};

struct workspace_mark workspace_mark(const struct workspace *workspace);
void workspace_undo(struct workspace *workspace, struct workspace_mark mark);

/* Reports the limits that searches have met since this was last called. */
void workspace_report_limits(struct workspace *workspace, struct diagnostics *diagnostics);

/* ---- What it holds. Each list ends with a null. ---- */

/* The usable systems. A system's name is its first word. */
const struct item *workspace_system(const struct workspace *workspace, size_t index);
/* Finds broken ones too. */
const struct item *workspace_system_named(const struct workspace *workspace, const char *name);
const char *workspace_file(const struct workspace *workspace, size_t index);

struct definition {
    enum definition_kind kind;
    const struct item *item;
    const char *name;
    bool is_used; /* workspace_find has returned it */
};

/* Those of the prelude, and then of the loaded scripts and their imports, in order. */
struct definition *workspace_definition(const struct workspace *workspace, size_t index);

/* ---- Changes ---- */

/* What one compilation asked for by searching, and what it got. */
struct trace {
    struct arena *arena;
    ARRAY(struct lookup) lookups;
};

/* Until it is called with null, lookups are added to the trace. */
void workspace_trace(struct workspace *workspace, struct trace *trace);
struct trace trace_copy(struct arena *arena, const struct trace *trace);
/* Whether this workspace, which must be tracing, gives the answers that the other trace got. */
bool workspace_agrees(struct workspace *workspace, const struct trace *trace);

/* These stand for the text of an item's script, and for that and all that it imports. */
uint64_t script_text_hash(const struct item *item);
uint64_t workspace_fingerprint(struct workspace *workspace, const struct item *item);
bool script_is_cut_short(const struct item *item);

/* A folder on the disk whose entries matter. */
const char *workspace_folder(const struct workspace *workspace, size_t index);
/* Whether a file of this name, in one of those folders, would matter. */
bool workspace_cares_for(const struct workspace *workspace, const char *name);
bool workspace_has_read(const struct workspace *workspace, const char *name);

struct disk_changes {
    uint64_t digest; /* 0 if the disk is as it was read; else it changes with each further change */
    bool has_gap;    /* a file is missing or empty, as it may be for a moment during a save */
};

struct disk_changes workspace_compare_with_disk(const struct workspace *workspace);
