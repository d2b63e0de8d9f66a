/* The inside of a workspace, for the files that implement it.
 *
 * Much is read only when first needed. Since any allocation may jump out, each thing is built in
 * full before it is linked in. */
#pragma once

#include "base/table.h"
#include "compiler/workspace/loading.h"
#include "grammar/parse.h"

enum { DEFINITION_KIND_COUNT = DEFINITION_GPU_PROGRAM + 1, MAX_SUGGESTIONS_TRIED = 300000 };

typedef ARRAY(struct definition *) definition_array;

/* From names to struct definition. */
struct definitions {
    struct table of_kind[DEFINITION_KIND_COUNT];
};

struct import {
    const struct word *name, *file; /* the name may be "*" */
    struct script *script;          /* null if it is missing, or not yet looked for */
    int failure;                    /* why it is missing: an errno */
};

struct script {
    const char *key; /* its full path */
    struct source *source;
    struct folder *folder; /* null in the prelude */
    uint64_t hash;
    struct syntax_tree tree;

    item_array systems, objects; /* objects may be parents */
    definition_array definition_list;
    struct definitions definitions;
    struct table variables; /* to the `set` line */
    ARRAY(struct import) imports;
    struct table objects_by_name; /* made when first needed */

    bool has_sought_imports;
    bool is_loaded;    /* by the host, or by an import in a script that is */
    bool is_announced; /* its diagnostics have been reported */
    bool is_listed;    /* all its systems have been */
    uint32_t loading;  /* the load that is now following its imports */
    uint32_t visit;
};

typedef ARRAY(struct folder *) folder_array;

struct folder {
    struct path path; /* the full one has no links */
    uint64_t stamp;
    uint32_t listed_in; /* the load that last looked at it; 0 if none has */
    struct listing listing;
    struct table entry_names; /* each as it is, and in lower case */
    folder_array children, siblings;
    bool has_sought_siblings;
    bool children_matter; /* it has been searched or loaded to any depth */

    struct definitions loaded;    /* of the loaded scripts in it */
    struct definitions materials; /* of its .material and .program files */
    bool has_read_materials, is_home;
    uint32_t visit, tree_visit; /* the last searches to look in it, and below it */
};

/* A file that was read, or that the host named. */
struct input {
    struct path path;
    uint64_t stamp;
};

struct listed_system {
    const struct item *item;
    uint32_t index;
};

struct workspace {
    struct arena *arena;
    mote_files files;
    struct table texts; /* from full paths to struct contents */

    struct script *prelude; /* the definitions of all its files */
    struct table scripts;   /* by key */
    ARRAY(struct script *) loaded;
    definition_array definitions;                /* of the prelude and the loaded scripts */
    ARRAY(const struct listed_system *) systems; /* broken ones too */
    item_array usable_systems;
    struct table system_names;

    struct table folders; /* by full path */
    folder_array folder_list;
    folder_array roots; /* search paths and loaded folders, searched to any depth */
    folder_array homes; /* where loaded scripts are */
    size_t entry_count, material_bytes;
    struct diagnostics limits; /* the first that a search met */
    bool has_reported_limit;

    struct table input_paths;
    ARRAY(struct input) inputs;
    ARRAY(const char *) files_read;
    struct table sought; /* file names, in lower case */
    struct trace *trace;

    uint32_t load; /* counts loads, from 1 */
    uint32_t script_visit, folder_visit;
    uint64_t suggestions_tried;
};

/* ---- folders.c ---- */

struct folder *folder_at(struct workspace *workspace, struct path path);
struct folder *folder_of_file(struct workspace *workspace, struct path path);
struct path path_in(struct arena *arena, const struct folder *folder, const char *name);
void list_folder(struct workspace *workspace, struct folder *folder);
const struct folder_entry *entry_named(struct workspace *workspace, struct folder *folder,
                                       const char *name);
void report_search_limit(struct workspace *workspace, const struct folder *folder,
                         const char *what);

/* ---- search.c ---- */

typedef bool folder_visitor(struct workspace *workspace, struct folder *folder, void *context);

/* Visits the folders that a script in `from` can reach, nearest first, until a visit is true. */
bool search_folders(struct workspace *workspace, struct folder *from, folder_visitor *visit,
                    void *context);
/* Whether the file, with its links followed, is in one of those folders. */
bool is_reachable(struct workspace *workspace, struct folder *from, const char *path,
                  struct arena *scratch);

bool is_media_folder(const char *name);

struct found_file {
    struct folder *folder; /* null if there is no such file */
    const char *name;
};

/* The name found, and anything else that is soon forgotten, goes in `scratch`. */
struct found_file find_file(struct workspace *workspace, struct folder *from, const char *name,
                            struct arena *scratch);

/* ---- inputs.c ---- */

enum { MAX_NAME_BYTES = 1024 };

/* False if it does not fit. */
bool copy_in_lower_case(char lower[MAX_NAME_BYTES], const char *name);
void note_sought(struct workspace *workspace, const char *path);
/* Whether text in memory or the host's reader has it. */
bool is_supplied(struct workspace *workspace, const char *path);
struct contents read_input(struct workspace *workspace, struct path path, struct arena *arena,
                           size_t size_limit);
const char *failure_text(int failure);
bool is_material_file(const char *path);

/* ---- scripts.c ---- */

/* Reads and parses it, the first time. Null, with an errno, if it cannot be read. */
struct script *open_script(struct workspace *workspace, struct folder *folder, const char *name,
                           int *failure);
struct script *open_prelude(struct workspace *workspace);
/* Keeps an earlier definition of the same name. */
void add_definitions(struct arena *arena, struct definitions *definitions,
                     const struct script *script);
bool is_variable_setting(const struct item *item);
/* Says where the first of two things with one name is. */
void report_duplicate(struct diagnostics *diagnostics, const struct item *first,
                      const struct item *second);

/* ---- imports.c ---- */

void seek_imports(struct workspace *workspace, struct script *script);
void report_missing_import(const struct import *import, struct diagnostics *diagnostics);

typedef const void *script_visitor(struct workspace *workspace, struct script *script,
                                   void *context);

/* Visits a script, and then those from which it imports `name` (or anything, if that is null), at
 * any remove, until a visit gives an answer. */
const void *search_imports(struct workspace *workspace, struct script *script, const char *name,
                           script_visitor *visit, void *context);
/* The top-level object that a name after `child`'s colon means, or null. */
const struct item *find_parent(struct workspace *workspace, const struct item *child,
                               const struct word *name, struct arena *scratch);
void suggest_objects(struct workspace *workspace, struct script *script,
                     struct suggestion *suggestion);
void check_imported_name(struct workspace *workspace, const struct import *import,
                         struct diagnostics *diagnostics);

/* ---- changes.c ---- */

enum { LOOKUP_FILE = DEFINITION_KIND_COUNT };

struct lookup {
    int kind;         /* a definition_kind, or LOOKUP_FILE */
    const char *from; /* a script's key, or empty */
    const char *name;
    uint64_t answer;
};

void trace_lookup(struct workspace *workspace, int kind, const struct word *name, uint64_t answer);

/* Each missing name is compared with every known one, which a large enough script would make slow.
 */
static inline bool may_suggest(struct workspace *workspace)
{
    return workspace->suggestions_tried++ < MAX_SUGGESTIONS_TRIED;
}

static inline struct script *script_of(struct location where)
{
    return where.source ? where.source->script : NULL;
}
