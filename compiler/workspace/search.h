/* The order in which folders are searched, and finding a file in them. */
#pragma once

#include "compiler/workspace/folders.h"
#include "compiler/workspace/reader.h"

typedef bool folder_visitor(struct folder *folder, void *context);

/* Visits the folders that a script in `from` can reach, nearest first, until a visit is true. */
bool search_folders(struct folders *folders, struct folder *from, folder_visitor *visit,
                    void *context);
/* Whether the file, with its links followed, is in one of those folders. */
bool is_reachable(struct folders *folders, struct folder *from, const char *path,
                  struct arena *scratch);
bool is_media_folder(const char *name);

struct found_file {
    struct folder *folder; /* null if there is no such file */
    const char *name;      /* may be in the scratch arena */
};

struct found_file find_file(struct folders *folders, struct file_reader *reader,
                            struct folder *from, const char *name, struct arena *scratch);
/* Looks only from the folder of another file. */
struct found_file find_file_beside(struct folders *folders, struct file_reader *reader,
                                   struct found_file other, const char *name,
                                   struct arena *scratch);
