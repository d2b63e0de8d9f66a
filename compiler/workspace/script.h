/* A parsed script, with its top-level items sorted into definitions, systems and imports. */
#pragma once

#include "base/table.h"
#include "compiler/workspace/disk.h"
#include "compiler/workspace/file_kinds.h"
#include "compiler/workspace/workspace.h"
#include "grammar/parse.h"

enum { DEFINITION_KIND_COUNT = DEFINITION_DATABLOCK + 1 };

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

/* In rising order. See is_in_optional_script. */
enum load_kind { LOAD_NONE, LOAD_OPTIONAL, LOAD_REQUIRED };

struct script {
    const char *full_path;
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

    bool has_opened_imports;
    /* The highest kind of load that has taken it in, reported its diagnostics, and listed all its
     * systems for an import. */
    enum load_kind loaded, reported, listed;
    uint32_t loading; /* the load that is following its imports, or 0 */
    uint32_t visit;   /* the last search to look in it */
};

/* The observer may be null. */
struct script *script_create(struct arena *arena, struct path path, struct contents contents,
                             struct observer *observer);

static inline struct script *script_of(struct location where)
{
    return where.source ? where.source->script : NULL;
}

static inline struct folder *folder_of(struct location where)
{
    return script_of(where) ? script_of(where)->folder : NULL;
}

static inline bool needs_no_import(enum definition_kind kind)
{
    return kind >= DEFINITION_IMAGE;
}

/* The word that names a top-level item. */
static inline const struct word *name_of(const struct item *item)
{
    return item->kind == ITEM_OBJECT ? &item->words.items[0] : &item->name;
}

/* Keeps an earlier definition of the same name. */
void add_definitions(struct arena *arena, struct definitions *definitions,
                     const struct script *script);
bool is_set_line(const struct item *item);
/* How a folder that holds a file of this name loads it. */
enum load_kind load_kind_of(const char *path);
/* Warns of the second of two items with one name, and says where the first is. */
void report_duplicate(struct diagnostics *diagnostics, const struct item *first,
                      const struct item *second);
