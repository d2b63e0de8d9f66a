/* The texts that an editor has open, and the folders around them.
 *
 * Whatever is asked of a project is put in its scratch arena, and lasts until project_tidy. That
 * arena is also the one that fails if memory runs out.
 */
#pragma once

#include "compiler/tools/analysis/analysis.h"

struct document {
    struct arena arena, text_arena;
    const char *name; /* the editor's own */
    struct script_text script;
    int64_t version; /* for the editor's use */
    /* Each is null until it is needed. */
    struct analysis *checked, *mended;
    /* Earlier ones, kept only so that their images and meshes need not be made again. */
    struct analysis *last, *last_whole;
    struct document *next;
};

/* Start one as {.library = ...}, and do not move it. */
struct editor_project {
    mote_library *library;
    struct arena arena, scratch;
    name_array folders;      /* where to look for the uses of a name */
    name_array search_paths; /* as the library's hosts give them */
    struct document *documents;
    struct analysis *passing; /* those that last until project_tidy */
};

void project_tidy(struct editor_project *project);
void project_release(struct editor_project *project);

/* The path is absolute, and need not exist. The document starts with no text. */
struct document *open_document(struct editor_project *project, const char *name, const char *path);
void close_document(struct editor_project *project, struct document *document);
void document_set_text(struct editor_project *project, struct document *document, const char *text,
                       size_t size);
/* Call it when files may have changed on disk, or the search paths have. */
void project_forget_analyses(struct editor_project *project);

/* As a workspace spells a script's path: only its folder's links are followed. */
const char *full_script_path(struct arena *arena, const char *path);

/* Each gives null if there is none. */
struct document *document_at(struct editor_project *project, const char *path);
struct document *document_named(const struct editor_project *project, const char *name);
struct document *document_of_source(struct editor_project *project, const struct source *source);

/* The first has the diagnostics that `mote check` gives. The second knows the most names, as it
 * reads past syntax errors. The document is the only root of each. */
struct analysis *checked_analysis(struct editor_project *project, struct document *document);
struct analysis *fullest_analysis(struct editor_project *project, struct document *document);

/* Adds the open texts and the search paths to the request. The result lasts until project_tidy. */
struct analysis *analyse_in_passing(struct editor_project *project,
                                    struct analysis_request request);
