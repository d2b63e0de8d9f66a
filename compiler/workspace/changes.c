#include "compiler/workspace/changes.h"

#include "base/hash.h"
#include "compiler/workspace/search.h"
#include "compiler/workspace/workspace_state.h"

#include <errno.h>

void workspace_visit_places(const struct workspace *workspace, struct place_cursor *cursor,
                            path_visitor *visit_folder, path_visitor *visit_link, void *context)
{
    const struct folders *folders = &workspace->folders;
    if (folders->are_virtual)
        return;
    for (; cursor->folders < folders->all.count; cursor->folders++)
        visit_folder(context, folders->all.items[cursor->folders]->path.full);
    for (; cursor->routes < folders->routes.count; cursor->routes++)
        visit_links(folders->routes.items[cursor->routes].path, 0, visit_link, context);
    for (; cursor->inputs < workspace->reader.inputs.count; cursor->inputs++) {
        const char *path = workspace->reader.inputs.items[cursor->inputs].path.full;
        visit_links(path, (size_t)(path_name(path) - path), visit_link, context);
    }
}

bool workspace_has_new_places(const struct workspace *workspace, struct place_cursor cursor)
{
    const struct folders *folders = &workspace->folders;
    return !folders->are_virtual &&
           (cursor.folders < folders->all.count || cursor.routes < folders->routes.count ||
            cursor.inputs < workspace->reader.inputs.count);
}

bool workspace_cares_for(const struct workspace *workspace, const char *name)
{
    const bool is_script = load_kind_of(name) != LOAD_NONE || is_material_file(name);
    return (is_script && name[0] != '.') || was_sought(&workspace->reader, name);
}

bool workspace_has_read(const struct workspace *workspace, const char *name)
{
    for (uint32_t i = 0; i < workspace->reader.inputs.count; i++)
        if (strcmp(path_name(workspace->reader.inputs.items[i].path.full), name) == 0)
            return true;
    return false;
}

struct folder_digest {
    const struct workspace *workspace;
    const struct folder *folder;
    uint64_t sum; /* of the entries' hashes, so that their order does not matter */
};

static bool digest_entry(void *context, const char *name, enum os_entry_kind kind)
{
    struct folder_digest *digest = context;
    const bool is_searched =
        digest->folder->are_children_used ? name[0] != '.' : is_media_folder(name);
    /* A link may stand for either a folder or a file. */
    if ((kind != OS_FILE && is_searched) ||
        (kind != OS_FOLDER && workspace_cares_for(digest->workspace, name)))
        digest->sum += hash_text(kind, name);
    return true;
}

static uint64_t change_in(const struct workspace *workspace, const struct folder *folder)
{
    if (!folder->listed_in || folder->listing.is_partial ||
        os_file_status(folder->path.full).stamp == folder->stamp)
        return 0;
    struct folder_digest then = {workspace, folder, 0}, now = then;
    for (uint32_t i = 0; i < folder->listing.entries.count; i++)
        digest_entry(&then, folder->listing.entries.items[i].name,
                     folder->listing.entries.items[i].kind);
    os_list_folder(folder->path.full, digest_entry, &now);
    return now.sum - then.sum;
}

static void compare_routes(const struct folders *folders, struct disk_changes *changes)
{
    for (uint32_t i = 0; i < folders->routes.count; i++) {
        const struct route *route = &folders->routes.items[i];
        char resolved[OS_MAX_PATH];
        const bool exists = os_resolve_path(route->path, resolved);
        const char *target = exists ? resolved : route->path;
        if (strcmp(target, route->target) == 0)
            continue;
        changes->digest += hash_text(i, target);
        changes->has_gap |= !exists;
    }
}

static uint64_t change_in_absent_folders(const struct table *absent)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < absent->capacity; i++)
        if (absent->entries[i].name && os_link_status(absent->entries[i].name).is_folder)
            sum += hash_text(0, absent->entries[i].name);
    return sum;
}

static bool has_been_unlocked(const struct input_file *input)
{
    return input->was_locked && os_read_file(input->path.full, NULL, 0, &(size_t){0}) != EBUSY;
}

struct disk_changes workspace_compare_with_disk(const struct workspace *workspace)
{
    struct disk_changes changes = {0};
    if (workspace->folders.are_virtual)
        return changes;
    for (uint32_t i = 0; i < workspace->reader.inputs.count; i++) {
        const struct input_file *input = &workspace->reader.inputs.items[i];
        const struct os_status file = os_file_status(input->path.full);
        if (file.stamp == input->stamp && !has_been_unlocked(input))
            continue;
        changes.digest += hash_number(i, file.stamp);
        changes.has_gap |= file.size == 0;
    }
    for (uint32_t i = 0; i < workspace->folders.all.count; i++)
        changes.digest += change_in(workspace, workspace->folders.all.items[i]);
    changes.digest += change_in_absent_folders(&workspace->folders.absent);
    compare_routes(&workspace->folders, &changes);
    return changes;
}
