#include "compiler/workspace/folders.h"

enum { MAX_FOLDERS = 20000, MAX_ENTRIES = 300000 };

struct path path_in(struct arena *arena, const struct folder *folder, const char *name)
{
    return (struct path){path_join(arena, folder->path.shown, name),
                         path_join(arena, folder->path.full, name)};
}

const char *follow_path(struct folders *folders, const char *path, struct arena *arena)
{
    const char *target = path_resolved(arena, path);
    if (table_get(&folders->route_paths, path))
        return target;
    const struct route route = {arena_string(folders->arena, path),
                                arena_string(folders->arena, target)};
    PUSH(folders->arena, folders->routes, route);
    table_put(folders->arena, &folders->route_paths, route.path, route.path);
    return target;
}

static struct folder *find_or_add_folder(struct folders *folders, struct path path)
{
    struct arena *arena = folders->arena;
    struct folder *folder = (struct folder *)table_get(&folders->by_path, path.full);
    if (folder)
        return folder;
    folder = NEW(arena, struct folder);
    folder->path = path_copy(arena, path);
    PUSH(arena, folders->all, folder);
    table_put(arena, &folders->by_path, folder->path.full, folder);
    return folder;
}

struct folder *folder_at(struct folders *folders, struct path path)
{
    struct folder *folder = (struct folder *)table_get(&folders->by_path, path.full);
    if (folder)
        return folder;
    /* The unresolved path is remembered too, so that it is resolved only once. */
    const char *spelling = arena_string(folders->arena, path.full);
    if (!folders->are_virtual)
        path.full = follow_path(folders, path.full, folders->arena);
    folder = find_or_add_folder(folders, path);
    table_put(folders->arena, &folders->by_path, spelling, folder);
    return folder;
}

struct folder *folder_of_file(struct folders *folders, struct path path)
{
    return folder_at(folders, (struct path){path_folder(folders->arena, path.shown),
                                            path_folder(folders->arena, path.full)});
}

void report_search_limit(struct folders *folders, const struct folder *folder, const char *what)
{
    if (folders->limits.list.count > 0)
        return;
    report(&folders->limits, (struct location){0}, WARNING_SEARCH_LIMIT,
           *folder->path.shown ? folder->path.shown : ".", what);
    hint(&folders->limits, "name smaller folders");
}

static void index_entry(struct arena *arena, struct table *names, const struct folder_entry *entry)
{
    char lower[MAX_NAME_BYTES];
    if (copy_in_lower_case(lower, entry->name) && strcmp(lower, entry->name) != 0 &&
        !table_get(names, lower))
        table_put(arena, names, arena_string(arena, lower), entry);
    table_put(arena, names, entry->name, entry);
}

static void note_foreign_file(struct folder *folder, const struct folder_entry *entry)
{
    for (enum foreign_kind kind = 0; kind < FOREIGN_KIND_COUNT; kind++)
        if (!folder->foreign[kind] && entry->kind != OS_FOLDER && entry->name[0] != '.' &&
            is_foreign_file(entry->name, kind))
            folder->foreign[kind] = entry->name;
}

/* A link to a folder is not followed, so a search can neither loop nor leave its tree. */
static void add_child(struct folders *folders, struct folder *folder,
                      const struct folder_entry *entry)
{
    if (entry->kind != OS_FOLDER || entry->name[0] == '.')
        return;
    if (folders->all.count >= MAX_FOLDERS) {
        report_search_limit(folders, folder, "folders");
        return;
    }
    const struct path path = path_in(folders->arena, folder, entry->name);
    PUSH(folders->arena, folder->children, find_or_add_folder(folders, path));
}

void list_folder(struct folders *folders, struct folder *folder)
{
    if (folder->listed_in == folders->load || folders->are_virtual)
        return;
    const uint64_t stamp = os_file_status(folder->path.full).stamp;
    if (folder->listed_in && stamp == folder->stamp) {
        folder->listed_in = folders->load;
        return;
    }

    struct folder listed = *folder;
    listed.stamp = stamp;
    listed.listed_in = folders->load;
    listed.listing =
        disk_list(folders->arena, folder->path.full, MAX_ENTRIES - folders->entry_count);
    listed.entry_names = (struct table){0};
    listed.children = (folder_array){0};
    listed.has_read_materials = false;
    memset(listed.foreign, 0, sizeof listed.foreign);
    if (listed.listing.is_partial)
        report_search_limit(folders, folder, "files");
    for (uint32_t i = 0; i < listed.listing.entries.count; i++) {
        index_entry(folders->arena, &listed.entry_names, &listed.listing.entries.items[i]);
        add_child(folders, &listed, &listed.listing.entries.items[i]);
        note_foreign_file(&listed, &listed.listing.entries.items[i]);
    }
    folders->entry_count -= folder->listing.entries.count;
    folders->entry_count += listed.listing.entries.count;
    *folder = listed;
}

const struct folder_entry *entry_named(struct folders *folders, struct folder *folder,
                                       const char *name)
{
    list_folder(folders, folder);
    const struct folder_entry *entry = table_get(&folder->entry_names, name);
    char lower[MAX_NAME_BYTES];
    if (!entry && copy_in_lower_case(lower, name))
        entry = table_get(&folder->entry_names, lower);
    return entry;
}
