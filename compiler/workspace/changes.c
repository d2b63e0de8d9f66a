#include "compiler/workspace/changes.h"

#include "base/hash.h"
#include "compiler/workspace/search.h"
#include "compiler/workspace/workspace_state.h"

const char *workspace_folder(const struct workspace *workspace, size_t index)
{
    const bool exists = !workspace->folders.are_virtual && index < workspace->folders.all.count;
    return exists ? workspace->folders.all.items[index]->path.full : NULL;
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
    if (kind == OS_FOLDER ? is_searched : workspace_cares_for(digest->workspace, name))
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

struct disk_changes workspace_compare_with_disk(const struct workspace *workspace)
{
    struct disk_changes changes = {0};
    if (workspace->folders.are_virtual)
        return changes;
    for (uint32_t i = 0; i < workspace->reader.inputs.count; i++) {
        const struct input_file *input = &workspace->reader.inputs.items[i];
        const struct os_status file = os_file_status(input->path.full);
        if (file.stamp == input->stamp)
            continue;
        changes.digest += hash_number(i, file.stamp);
        changes.has_gap |= file.size == 0;
    }
    for (uint32_t i = 0; i < workspace->folders.all.count; i++)
        changes.digest += change_in(workspace, workspace->folders.all.items[i]);
    return changes;
}
