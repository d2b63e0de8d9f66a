/* The folders that a workspace has looked in, and their entries. */
#pragma once

#include "compiler/workspace/foreign.h"
#include "compiler/workspace/script.h"

typedef ARRAY(struct folder *) folder_array;

struct folder {
    struct path path; /* the full one has no links */
    uint64_t stamp;
    uint32_t listed_in; /* the load that last looked at it; 0 if none has */
    struct listing listing;
    struct table entry_names;                /* each as it is, and in lower case */
    const char *foreign[FOREIGN_KIND_COUNT]; /* the name of its first file of each kind, or null */
    folder_array children;
    bool are_children_used; /* a search or a load went below it, so new subfolders matter */
    folder_array media;     /* the media folders in it and near it */
    bool has_found_media;

    struct definitions loaded, optional; /* of the loaded scripts in it */
    struct definitions materials;        /* of its .material and .program files */
    bool has_read_materials, has_scripts;
    uint32_t visit, tree_visit; /* the last searches to look in it, and below it */
};

/* Where a path led when it was first followed. */
struct route {
    const char *path, *target;
};

struct folders {
    struct arena *arena;
    bool are_virtual; /* the host reads the files, so the disk is never looked at */
    struct table by_path;
    folder_array all;
    folder_array roots;        /* search paths and loaded folders, searched to any depth */
    folder_array with_scripts; /* where loaded scripts are */
    ARRAY(struct route) routes;
    struct table route_paths;
    struct table absent; /* the paths of folders that were looked for without a listing */
    size_t entry_count;
    struct diagnostics limits; /* the first limit that a search met */
    uint32_t load, visit;      /* numbers of the latest load (from 1) and the latest search */
};

/* As path_resolved, but remembers the answer, which changes if a link is pointed elsewhere. */
const char *follow_path(struct folders *folders, const char *path, struct arena *arena);
struct folder *folder_at(struct folders *folders, struct path path);
struct folder *folder_of_file(struct folders *folders, struct path path);
struct path path_in(struct arena *arena, const struct folder *folder, const char *name);
/* Brings the listing up to date, at most once in each load. */
void list_folder(struct folders *folders, struct folder *folder);
/* In any letter case, though an exact match wins. */
const struct folder_entry *entry_named(struct folders *folders, struct folder *folder,
                                       const char *name);
void report_search_limit(struct folders *folders, const struct folder *folder, const char *what);
