/* Paths, and reading files and folders without ever blocking on one. */
#pragma once

#include "base/arena.h"
#include "base/os.h"
#include "base/path_name.h"

/* `shown` is for people. `full` is for the system, and survives a change of the current folder. */
struct path {
    const char *shown, *full;
};

struct path path_copy(struct arena *arena, struct path path);
const char *path_join(struct arena *arena, const char *folder, const char *name);
/* Empty if the path has no folder. */
const char *path_folder(struct arena *arena, const char *path);
/* Without links, dots and doubled slashes. A path that does not exist is copied unchanged. */
const char *path_resolved(struct arena *arena, const char *path);
bool path_is_within(const char *path, const char *folder);
bool path_has_extension(const char *path, const char *extension);

typedef void path_visitor(void *context, const char *path);

/* Visits each link on the way along the path, and then, if there was one, where they lead, which
 * need not exist. The first `plain_length` bytes are known to hold no link. */
void visit_links(const char *path, size_t plain_length, path_visitor *visit, void *context);

enum { MAX_NAME_BYTES = 1024 };

/* False if the name does not fit. */
bool copy_in_lower_case(char lower[MAX_NAME_BYTES], const char *name);

struct contents {
    const uint8_t *bytes;
    size_t size;
    int failure; /* an errno, or 0. ENODEV is for all but regular files, EFBIG for large ones. */
};

struct contents disk_read(struct arena *arena, const char *path, size_t size_limit);

struct folder_entry {
    const char *name;
    enum os_entry_kind kind;
};

struct listing {
    ARRAY(struct folder_entry) entries; /* sorted by name */
    bool is_partial;                    /* the limit left some out */
    int failure;                        /* an errno, or 0 */
};

struct listing disk_list(struct arena *arena, const char *path, size_t entry_limit);
