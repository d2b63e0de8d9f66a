/* The folders that a workspace has looked in, and their entries. */
#include "compiler/workspace/workspace_state.h"

enum { MAX_FOLDERS = 20000, MAX_ENTRIES = 300000 };

struct path path_in(struct arena *arena, const struct folder *folder, const char *name)
{
    return (struct path){path_join(arena, folder->path.shown, name),
                         path_join(arena, folder->path.full, name)};
}

static struct folder *known_folder(const struct workspace *workspace, const char *full)
{
    return (struct folder *)table_get(&workspace->folders, full);
}

static struct folder *new_folder(struct workspace *workspace, struct path path)
{
    struct arena *arena = workspace->arena;
    struct folder *folder = NEW(arena, struct folder);
    folder->path = path_copy(arena, path);
    PUSH(arena, workspace->folder_list, folder);
    table_put(arena, &workspace->folders, folder->path.full, folder);
    return folder;
}

struct folder *folder_at(struct workspace *workspace, struct path path)
{
    struct folder *folder = known_folder(workspace, path.full);
    if (folder)
        return folder;
    /* The other spelling is remembered too, so that it is resolved only once. */
    const char *spelling = arena_string(workspace->arena, path.full);
    if (!workspace->files.read)
        path.full = path_resolved(workspace->arena, path.full);
    folder = known_folder(workspace, path.full);
    if (!folder)
        folder = new_folder(workspace, path);
    table_put(workspace->arena, &workspace->folders, spelling, folder);
    return folder;
}

struct folder *folder_of_file(struct workspace *workspace, struct path path)
{
    return folder_at(workspace, (struct path){path_folder(workspace->arena, path.shown),
                                              path_folder(workspace->arena, path.full)});
}

const char *workspace_folder(const struct workspace *workspace, size_t index)
{
    const bool exists = !workspace->files.read && index < workspace->folder_list.count;
    return exists ? workspace->folder_list.items[index]->path.full : NULL;
}

void report_search_limit(struct workspace *workspace, const struct folder *folder, const char *what)
{
    if (workspace->limits.list.count > 0)
        return;
    report(&workspace->limits, (struct location){0}, WARNING_SEARCH_LIMIT,
           *folder->path.shown ? folder->path.shown : ".", what);
    hint(&workspace->limits, "name smaller folders");
}

void workspace_report_limits(struct workspace *workspace, struct diagnostics *diagnostics)
{
    if (workspace->limits.list.count > 0 && !workspace->has_reported_limit) {
        report_again(diagnostics, workspace->limits.list.items);
        workspace->has_reported_limit = true;
    }
}

static void index_entry(struct arena *arena, struct table *names, const struct folder_entry *entry)
{
    char lower[MAX_NAME_BYTES];
    if (copy_in_lower_case(lower, entry->name) && strcmp(lower, entry->name) != 0 &&
        !table_get(names, lower))
        table_put(arena, names, arena_string(arena, lower), entry);
    table_put(arena, names, entry->name, entry);
}

/* A link to a folder is not followed, so there are no loops, and no ways out. */
static void add_child(struct workspace *workspace, struct folder *folder,
                      const struct folder_entry *entry)
{
    if (entry->kind != OS_FOLDER || entry->name[0] == '.')
        return;
    if (workspace->folder_list.count >= MAX_FOLDERS) {
        report_search_limit(workspace, folder, "folders");
        return;
    }
    const struct path path = path_in(workspace->arena, folder, entry->name);
    struct folder *child = known_folder(workspace, path.full);
    if (!child)
        child = new_folder(workspace, path);
    PUSH(workspace->arena, folder->children, child);
}

void list_folder(struct workspace *workspace, struct folder *folder)
{
    if (folder->listed_in == workspace->load || workspace->files.read)
        return;
    const uint64_t stamp = os_file_status(folder->path.full).stamp;
    if (folder->listed_in && stamp == folder->stamp) {
        folder->listed_in = workspace->load;
        return;
    }

    struct folder listed = *folder;
    listed.stamp = stamp;
    listed.listed_in = workspace->load;
    listed.listing =
        disk_list(workspace->arena, folder->path.full, MAX_ENTRIES - workspace->entry_count);
    listed.entry_names = (struct table){0};
    listed.children = (folder_array){0};
    listed.has_read_materials = false;
    if (listed.listing.is_partial)
        report_search_limit(workspace, folder, "files");
    for (uint32_t i = 0; i < listed.listing.entries.count; i++) {
        index_entry(workspace->arena, &listed.entry_names, &listed.listing.entries.items[i]);
        add_child(workspace, &listed, &listed.listing.entries.items[i]);
    }
    workspace->entry_count -= folder->listing.entries.count;
    workspace->entry_count += listed.listing.entries.count;
    *folder = listed;
}

const struct folder_entry *entry_named(struct workspace *workspace, struct folder *folder,
                                       const char *name)
{
    list_folder(workspace, folder);
    const struct folder_entry *entry = table_get(&folder->entry_names, name);
    char lower[MAX_NAME_BYTES];
    if (!entry && copy_in_lower_case(lower, name))
        entry = table_get(&folder->entry_names, lower);
    return entry;
}
