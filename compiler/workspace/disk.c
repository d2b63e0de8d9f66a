#include "compiler/workspace/disk.h"

#include "base/characters.h"

#include <errno.h>
#include <stdio.h>

enum { MAX_LINKS = 40 }; /* as many as Linux follows */

struct path path_copy(struct arena *arena, struct path path)
{
    return (struct path){arena_string(arena, path.shown), arena_string(arena, path.full)};
}

const char *path_join(struct arena *arena, const char *folder, const char *name)
{
    const bool needs_slash = *folder && folder[strlen(folder) - 1] != '/';
    return arena_format(arena, "%s%s%s", folder, needs_slash ? "/" : "", name);
}

const char *path_folder(struct arena *arena, const char *path)
{
    const size_t length = (size_t)(path_name(path) - path), root = os_root_length(path);
    return arena_text(arena, path, length > root ? length - 1 : root);
}

const char *path_resolved(struct arena *arena, const char *path)
{
    char resolved[OS_MAX_PATH];
    return arena_string(arena, os_resolve_path(path, resolved) ? resolved : path);
}

bool path_is_within(const char *path, const char *folder)
{
    const size_t length = strlen(folder);
    return length > 0 && strncmp(path, folder, length) == 0 &&
           (!path[length] || path[length] == '/' || folder[length - 1] == '/');
}

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && equal_in_any_case(dot, extension);
}

/* Copies the path as far as its first link after `start`. False if it has none. */
static bool find_link(const char *path, size_t start, char link[OS_MAX_PATH],
                      char target[OS_MAX_PATH])
{
    for (size_t end = start; path[end];) {
        end += 1 + strcspn(path + end + 1, "/");
        memcpy(link, path, end);
        link[end] = '\0';
        if (os_read_link(link, target))
            return true;
    }
    return false;
}

void visit_links(const char *path, size_t plain_length, path_visitor *visit, void *context)
{
    char way[OS_MAX_PATH], next[OS_MAX_PATH], link[OS_MAX_PATH], target[OS_MAX_PATH];
    if (snprintf(way, sizeof way, "%s", path) >= OS_MAX_PATH)
        return;
    unsigned count = 0;
    for (; count < MAX_LINKS && find_link(way, plain_length, link, target); count++) {
        visit(context, link);
        plain_length = target[0] == '/' ? 0 : (size_t)(path_name(link) - link);
        if (snprintf(next, sizeof next, "%.*s%s%s", (int)plain_length, link, target,
                     way + strlen(link)) >= OS_MAX_PATH)
            return;
        memcpy(way, next, strlen(next) + 1);
    }
    if (count)
        visit(context, way);
}

bool copy_in_lower_case(char lower[MAX_NAME_BYTES], const char *name)
{
    for (size_t i = 0; i < MAX_NAME_BYTES; i++)
        if (!(lower[i] = lower_case(name[i])))
            return true;
    return false;
}

struct contents disk_read(struct arena *arena, const char *path, size_t size_limit)
{
    const struct os_status file = os_file_status(path);
    if (file.failure)
        return (struct contents){.failure = file.failure};
    if (!file.is_regular)
        return (struct contents){.failure = file.is_folder ? EISDIR : ENODEV};
    if (file.size > size_limit)
        return (struct contents){.failure = EFBIG};

    uint8_t *bytes = NEW_ARRAY(arena, uint8_t, (size_t)file.size + 1);
    struct contents contents = {.bytes = bytes};
    contents.failure = os_read_file(path, bytes, (size_t)file.size, &contents.size);
    return contents;
}

struct lister {
    struct arena *arena;
    size_t entry_limit;
    struct listing listing;
    struct folder_entry entry;
    bool had_memory;
};

static void keep_entry(void *context)
{
    struct lister *lister = context;
    lister->entry.name = arena_string(lister->arena, lister->entry.name);
    PUSH(lister->arena, lister->listing.entries, lister->entry);
}

/* Running out of memory must not jump away while the folder is open. */
static bool visit_entry(void *context, const char *name, enum os_entry_kind kind)
{
    struct lister *lister = context;
    lister->listing.is_partial = lister->listing.entries.count >= lister->entry_limit;
    if (lister->listing.is_partial)
        return false;
    lister->entry = (struct folder_entry){name, kind};
    lister->had_memory = arena_try(lister->arena, keep_entry, lister);
    return lister->had_memory;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const struct folder_entry *)a)->name, ((const struct folder_entry *)b)->name);
}

struct listing disk_list(struct arena *arena, const char *path, size_t entry_limit)
{
    struct lister lister = {arena, entry_limit, .had_memory = true};
    struct listing *listing = &lister.listing;
    listing->failure = os_list_folder(path, visit_entry, &lister);
    if (!lister.had_memory)
        arena_fail(arena);
    if (listing->entries.count > 1)
        qsort(listing->entries.items, listing->entries.count, sizeof lister.entry, compare_names);
    return *listing;
}
