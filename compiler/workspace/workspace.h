/* All the scripts of a library as they were at one moment, and the files that they can reach. */
#pragma once

#include "grammar/diagnostics.h"

struct workspace;

enum definition_kind {
    DEFINITION_CONST,
    DEFINITION_FUNCTION,
    DEFINITION_EMITTER_TYPE,
    DEFINITION_AFFECTOR_TYPE,
    DEFINITION_IMAGE,
    DEFINITION_MESH,
    DEFINITION_MATERIAL,
    DEFINITION_GPU_PROGRAM,
    DEFINITION_DATABLOCK /* an `hlms` block of ogre-next */
};

struct definition {
    enum definition_kind kind;
    const struct item *item;
    const char *name;
    bool is_used; /* workspace_find has returned it */
};

/* The top-level item that `name` means where it is written: one in that file, else an imported one,
 * else the prelude's. Images and the kinds after them need no import: they are also looked for in
 * the other loaded scripts and in the .material and .program files on the search paths, and last of
 * all in optional scripts. Only those last do not hide a stock mesh. Null if there is none. */
const struct item *workspace_find(struct workspace *workspace, enum definition_kind kind,
                                  const struct word *name);

/* The top-level system that `name` means where it is written: one in that file, else an imported
 * one. Null if there is none; `suggestion` has then been offered those that there are. */
const struct item *workspace_find_system(struct workspace *workspace, const struct word *name,
                                         struct suggestion *suggestion);

/* Whether the place is in an optional script: a .particle2 file that came with a folder, or a file
 * that only such files import. It takes nothing away from the other scripts, and its problems are
 * notes unless one of its systems is asked for by name. */
bool is_in_optional_script(struct location where);

static inline bool is_in_prelude(struct location where)
{
    return where.source && where.source->is_prelude;
}

/* Looks only in the prelude, and also finds its private names, which start with '_'. */
const struct item *workspace_find_stock(struct workspace *workspace, enum definition_kind kind,
                                        const char *name);

/* The emitter or affector type that `type` extends, by name or by default. Null for one of the
 * prelude's roots, and if the name leads nowhere. */
const struct item *workspace_find_base(struct workspace *workspace, enum definition_kind kind,
                                       const struct item *type);

/* Offers each name of that kind that workspace_find could find from there. */
void workspace_suggest(struct workspace *workspace, enum definition_kind kind, struct location from,
                       struct suggestion *suggestion);

/* If the name has a listener, offers it the files within reach whose names pass the test. */
void workspace_offer_files(struct workspace *workspace, const struct word *name,
                           bool (*is_wanted)(const char *file));

/* Adds to the hint of the last report, which is about something missing, if a file that could hold
 * it is within reach but is not read: a zip archive or, for a material, ogre-next's JSON. */
void workspace_hint_at_unread(struct workspace *workspace, struct location from, bool is_material,
                              struct diagnostics *diagnostics);

/* A copy of a top-level system, image, mesh, datablock, material or program, in the diagnostics'
 * arena, with its parents overlaid and its $variables replaced, at every depth. A system's first
 * word is its name, and its class is particle_system even if it was headerless. Reports the
 * problems of this object alone, syntax errors in a material's file included. Null after an error.
 *
 * Declarations and handlers are inherited as attributes are: the parent's come first. */
const struct item *workspace_expand(struct workspace *workspace, const struct item *object,
                                    struct diagnostics *diagnostics);

enum { MAX_FILE_BYTES = 256 << 20 };

struct file {
    const char *path;
    const uint8_t *bytes;
    size_t size;
    int failure; /* an errno, or 0; EFBIG if it is over MAX_FILE_BYTES */
};

/* Finds the file that a script names, on the search paths and in any letter case, and reads it into
 * `arena`. Returns false, and reports nothing, if there is none or it cannot be read. */
bool workspace_read(struct workspace *workspace, const struct word *name, struct arena *arena,
                    struct file *file);

/* The same for a file that such a file names, which is looked for only from that one's folder. */
bool workspace_read_beside(struct workspace *workspace, const struct word *name, const char *side,
                           struct arena *arena, struct file *file);

/* Tells any observer which block or file the name of an image or a mesh means. Each is made only
 * once, so its later uses are not otherwise looked up. */
void workspace_observe_asset(struct workspace *workspace, enum definition_kind kind,
                             const struct word *name, struct arena *scratch);

/* ---- Traces: what one compilation searched for, and what it found ---- */

struct trace {
    struct arena *arena;
    ARRAY(struct traced_lookup) lookups;
};

/* Until this is called with null, lookups are added to the trace. */
void workspace_trace(struct workspace *workspace, struct trace *trace);
struct trace trace_copy(struct arena *arena, const struct trace *trace);
/* Whether this workspace, which must be tracing, gives the answers that the other trace got. */
bool workspace_agrees(struct workspace *workspace, const struct trace *trace);
/* A hash of the text of an item's script, and of all that it imports. */
uint64_t workspace_fingerprint(struct workspace *workspace, const struct item *item);
