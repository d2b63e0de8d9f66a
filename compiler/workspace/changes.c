/* Tells whether the disk has moved on from a workspace, and whether a system is touched by that. */
#include "base/hash.h"
#include "compiler/workspace/workspace_state.h"

/* ---- One system ---- */

uint64_t script_text_hash(const struct item *item)
{
    return script_of(item->where)->hash;
}

bool script_is_cut_short(const struct item *item)
{
    return script_of(item->where)->tree.is_cut_short;
}

static const void *add_to_hash(struct workspace *workspace, struct script *script, void *context)
{
    (void)workspace;
    uint64_t *hash = context;
    *hash = hash_number(*hash, script->hash);
    return NULL;
}

uint64_t workspace_fingerprint(struct workspace *workspace, const struct item *item)
{
    uint64_t hash = 0;
    search_imports(workspace, script_of(item->where), NULL, add_to_hash, &hash);
    return hash;
}

void workspace_trace(struct workspace *workspace, struct trace *trace)
{
    workspace->trace = trace;
}

static void add_lookup(struct trace *trace, struct lookup lookup)
{
    lookup.from = arena_string(trace->arena, lookup.from);
    lookup.name = arena_string(trace->arena, lookup.name);
    PUSH(trace->arena, trace->lookups, lookup);
}

void trace_lookup(struct workspace *workspace, int kind, const struct word *name, uint64_t answer)
{
    const struct script *from = script_of(name->where);
    if (workspace->trace)
        add_lookup(workspace->trace, (struct lookup){kind, from && from->folder ? from->key : "",
                                                     name->text, answer});
}

struct trace trace_copy(struct arena *arena, const struct trace *trace)
{
    struct trace copy = {.arena = arena};
    for (uint32_t i = 0; i < trace->lookups.count; i++)
        add_lookup(&copy, trace->lookups.items[i]);
    return copy;
}

/* Asking again also makes this workspace read, and so watch, what the other did. */
bool workspace_agrees(struct workspace *workspace, const struct trace *trace)
{
    struct trace *again = workspace->trace;
    for (uint32_t i = 0; i < trace->lookups.count; i++) {
        const struct lookup *lookup = &trace->lookups.items[i];
        const struct script *from = table_get(&workspace->scripts, lookup->from);
        if (!from && *lookup->from)
            return false;
        const struct word name = {.text = lookup->name, .where.source = from ? from->source : NULL};
        struct file file;
        if (lookup->kind == LOOKUP_FILE)
            workspace_read(workspace, &name, again->arena, &file);
        else
            workspace_find(workspace, (enum definition_kind)lookup->kind, &name);
        if (again->lookups.items[again->lookups.count - 1].answer != lookup->answer)
            return false;
    }
    return true;
}

/* ---- The disk ---- */

bool workspace_cares_for(const struct workspace *workspace, const char *name)
{
    char lower[MAX_NAME_BYTES];
    if (name[0] != '.' && (path_has_extension(name, ".particle") || is_material_file(name)))
        return true;
    return copy_in_lower_case(lower, name) && table_get(&workspace->sought, lower);
}

bool workspace_has_read(const struct workspace *workspace, const char *name)
{
    for (uint32_t i = 0; i < workspace->inputs.count; i++)
        if (strcmp(path_name(workspace->inputs.items[i].path.full), name) == 0)
            return true;
    return false;
}

struct census {
    const struct workspace *workspace;
    const struct folder *folder;
    uint64_t sum; /* which is the same in any order */
};

static bool count_entry(void *context, const char *name, enum os_entry_kind kind)
{
    struct census *census = context;
    const bool is_searched =
        census->folder->children_matter ? name[0] != '.' : is_media_folder(name);
    if (kind == OS_FOLDER ? is_searched : workspace_cares_for(census->workspace, name))
        census->sum += hash_text(kind, name);
    return true;
}

static uint64_t change_in(const struct workspace *workspace, const struct folder *folder)
{
    if (!folder->listed_in || folder->listing.is_partial ||
        os_file_status(folder->path.full).stamp == folder->stamp)
        return 0;
    struct census then = {workspace, folder, 0}, now = then;
    for (uint32_t i = 0; i < folder->listing.entries.count; i++)
        count_entry(&then, folder->listing.entries.items[i].name,
                    folder->listing.entries.items[i].kind);
    os_list_folder(folder->path.full, count_entry, &now);
    return now.sum - then.sum;
}

struct disk_changes workspace_compare_with_disk(const struct workspace *workspace)
{
    struct disk_changes changes = {0};
    if (workspace->files.read)
        return changes;
    for (uint32_t i = 0; i < workspace->inputs.count; i++) {
        const struct input *input = &workspace->inputs.items[i];
        const struct os_status file = os_file_status(input->path.full);
        if (file.stamp == input->stamp)
            continue;
        changes.digest += hash_number(i, file.stamp);
        changes.has_gap |= file.size == 0;
    }
    for (uint32_t i = 0; i < workspace->folder_list.count; i++)
        changes.digest += change_in(workspace, workspace->folder_list.items[i]);
    return changes;
}
