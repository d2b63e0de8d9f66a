/* Paths, and reading files and folders without ever blocking on one. */
#pragma once

#include "base/arena.h"

/* `shown` is for people. `full` is for the system, and survives a change of the current folder. */
struct path {
    const char *shown, *full;
};

struct path path_copy(struct arena *arena, struct path path);
const char *path_join(struct arena *arena, const char *folder, const char *name);
const char *path_name(const char *path);
/* Empty if the path has no folder. */
const char *path_folder(struct arena *arena, const char *path);
/* Without links, dots and doubled slashes; as it was, if it does not exist. */
const char *path_resolved(struct arena *arena, const char *path);
bool path_is_within(const char *path, const char *folder);
bool path_has_extension(const char *path, const char *extension);

/* Changes whenever the file does; 0 if there is none. */
uint64_t disk_stamp(const char *path);
bool disk_is_folder(const char *path);

struct contents {
    const uint8_t *bytes;
    size_t size;
    int failure; /* an errno, or 0. ENODEV is for all but regular files, EFBIG for large ones. */
};

struct contents disk_read(struct arena *arena, const char *path, size_t size_limit);

enum entry_kind { ENTRY_FILE, ENTRY_FOLDER, ENTRY_LINK };

/* Calls `visit` for each entry until it returns false, and returns an errno or 0. `visit` may run
 * out of the arena. */
int disk_list(struct arena *arena, const char *path,
              bool (*visit)(void *context, const char *name, enum entry_kind kind), void *context);
