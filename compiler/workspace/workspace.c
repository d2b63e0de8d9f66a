#include "compiler/workspace/workspace.h"

#include "base/hash.h"
#include "compiler/workspace/imports.h"
#include "compiler/workspace/search.h"
#include "compiler/workspace/trace.h"

#include <errno.h>

enum { MAX_MATERIAL_BYTES = 24 << 20 };

/* For these kinds, a name that no block has is that of a file. */
static bool may_be_file(enum definition_kind kind)
{
    return kind == DEFINITION_IMAGE || kind == DEFINITION_MESH;
}

bool is_in_optional_script(struct location where)
{
    return script_of(where) && script_of(where)->loaded == LOAD_OPTIONAL;
}

static bool is_private_to_prelude(const char *name, struct location from)
{
    return name[0] == '_' && from.source && !from.source->is_prelude;
}

static void read_material_file(struct workspace *workspace, struct folder *folder,
                               const struct folder_entry *entry, struct definitions *materials)
{
    if (entry->kind == OS_LINK &&
        !is_reachable(&workspace->folders, folder,
                      path_in(workspace->arena, folder, entry->name).full, workspace->arena))
        return;
    if (workspace->material_bytes > MAX_MATERIAL_BYTES) {
        report_search_limit(&workspace->folders, folder, "materials");
        return;
    }
    int failure;
    const uint32_t known = workspace->scripts.count;
    const struct script *script = open_script(workspace, folder, entry->name, &failure);
    if (!script)
        return;
    if (workspace->scripts.count > known)
        workspace->material_bytes += script->source->size;
    add_definitions(workspace->arena, materials, script);
}

static const struct definitions *materials_in(struct workspace *workspace, struct folder *folder)
{
    list_folder(&workspace->folders, folder);
    if (folder->has_read_materials)
        return &folder->materials;
    struct definitions materials = {0};
    for (uint32_t i = 0; i < folder->listing.entries.count; i++) {
        const struct folder_entry *entry = &folder->listing.entries.items[i];
        if (entry->kind != OS_FOLDER && entry->name[0] != '.' && is_material_file(entry->name))
            read_material_file(workspace, folder, entry, &materials);
    }
    folder->materials = materials;
    folder->has_read_materials = true;
    return &folder->materials;
}

struct definition_search {
    struct workspace *workspace;
    enum definition_kind kind;
    const char *name;
    const struct folder *from;
    const struct definition *found;
    struct suggestion *suggestion;
};

static const struct definition *find_in(const struct definitions *definitions,
                                        const struct definition_search *search)
{
    return table_get(&definitions->of_kind[search->kind], search->name);
}

static const void *find_in_script(struct script *script, void *context)
{
    return find_in(&script->definitions, context);
}

static bool find_in_folder(struct folder *folder, void *context)
{
    struct definition_search *search = context;
    /* Every texture is first tried as an image block, and that must not read every material. */
    const bool is_likely_file = may_be_file(search->kind) && strchr(search->name, '.');
    search->found = find_in(&folder->loaded, search);
    if (!search->found && (!is_likely_file || folder == search->from))
        search->found = find_in(materials_in(search->workspace, folder), search);
    return search->found != NULL;
}

static bool find_among_optional(struct folder *folder, void *context)
{
    struct definition_search *search = context;
    search->found = find_in(&folder->optional, search);
    return search->found != NULL;
}

/* An image or mesh block of an optional script gives way even to a file of its name. */
static void find_optional(struct definition_search *search, struct folder *from)
{
    struct workspace *workspace = search->workspace;
    if (search_folders(&workspace->folders, from, find_among_optional, search) &&
        may_be_file(search->kind) &&
        find_file(&workspace->folders, &workspace->reader, from, search->name, workspace->arena)
            .folder)
        search->found = NULL;
}

const struct item *workspace_find(struct workspace *workspace, enum definition_kind kind,
                                  const struct word *name)
{
    struct definition_search search = {workspace, kind, .name = name->text,
                                       .from = folder_of(name->where)};
    search.found =
        search_imports(workspace, script_of(name->where), name->text, find_in_script, &search);
    const struct definition *stock = search.found || is_private_to_prelude(name->text, name->where)
                                         ? NULL
                                         : stock_find(&workspace->stock, kind, name->text);
    if (!search.found && needs_no_import(kind) && !(stock && is_in_prelude(name->where)))
        search_folders(&workspace->folders, folder_of(name->where), find_in_folder, &search);
    if (!search.found)
        search.found = stock;
    if (!search.found && needs_no_import(kind) && workspace->has_optional_scripts)
        find_optional(&search, folder_of(name->where));

    const struct item *item = search.found ? search.found->item : NULL;
    if (item) {
        ((struct definition *)search.found)->is_used = true;
        observe_use(name, declared_symbol(name_of(item)));
    }
    if (needs_no_import(kind) && workspace->trace)
        trace_lookup(workspace, (int)kind, name, NULL,
                     item ? workspace_fingerprint(workspace, item) : 0);
    return item;
}

static const void *find_system_in(struct script *script, void *context)
{
    const struct definition_search *search = context;
    for (uint32_t i = 0; i < script->systems.count; i++)
        if (word_is(&script->systems.items[i]->words.items[0], search->name))
            return script->systems.items[i];
    return NULL;
}

static const void *offer_systems_in(struct script *script, void *context)
{
    const struct definition_search *search = context;
    for (uint32_t i = 0; i < script->systems.count && may_suggest(search->workspace); i++)
        suggestion_offer_symbol(search->suggestion,
                                declared_symbol(name_of(script->systems.items[i])));
    return NULL;
}

const struct item *workspace_find_system(struct workspace *workspace, const struct word *name,
                                         struct suggestion *suggestion)
{
    struct definition_search search = {workspace, .name = name->text, .suggestion = suggestion};
    struct script *script = script_of(name->where);
    const struct item *system =
        search_imports(workspace, script, name->text, find_system_in, &search);
    if (system)
        observe_use(name, declared_symbol(name_of(system)));
    else
        search_imports(workspace, script, NULL, offer_systems_in, &search);
    return system;
}

const struct item *workspace_find_stock(struct workspace *workspace, enum definition_kind kind,
                                        const char *name)
{
    const struct definition *found = stock_find(&workspace->stock, kind, name);
    return found ? found->item : NULL;
}

const struct item *workspace_find_base(struct workspace *workspace, enum definition_kind kind,
                                       const struct item *type)
{
    if (type->parents.count == 0) {
        const char *usual = kind == DEFINITION_EMITTER_TYPE ? "Point" : "Affector";
        const bool is_root = type->where.source->is_prelude && type->is_abstract;
        return is_root ? NULL : workspace_find_stock(workspace, kind, usual);
    }
    const struct word *name = &type->parents.items[0];
    const struct item *base = workspace_find(workspace, kind, name);
    /* A type may extend the stock one whose name it takes. */
    const struct item *stock = workspace_find_stock(workspace, kind, name->text);
    return base == type && stock ? stock : base;
}

void workspace_observe_asset(struct workspace *workspace, enum definition_kind kind,
                             const struct word *name, struct arena *scratch)
{
    if (!observer_of(name->where) || workspace_find(workspace, kind, name))
        return;
    const struct found_file found = find_file(&workspace->folders, &workspace->reader,
                                              folder_of(name->where), name->text, scratch);
    if (found.folder)
        observe_use(name,
                    (struct symbol){SYMBOL_FILE, name->text,
                                    .detail = path_in(scratch, found.folder, found.name).shown});
}

bool workspace_read_beside(struct workspace *workspace, const struct word *name, const char *side,
                           struct arena *arena, struct file *file)
{
    struct found_file found = find_file(&workspace->folders, &workspace->reader,
                                        folder_of(name->where), name->text, arena);
    if (found.folder && side)
        found = find_file_beside(&workspace->folders, &workspace->reader, found, side, arena);
    if (!found.folder) {
        *file = (struct file){.failure = ENOENT};
        trace_lookup(workspace, LOOKUP_FILE, name, side, 0);
        return false;
    }
    const struct path path = path_in(arena, found.folder, found.name);
    const struct contents contents = read_input(&workspace->reader, path, arena, MAX_FILE_BYTES);
    *file = (struct file){path.shown, contents.bytes, contents.size, contents.failure};
    if (workspace->trace)
        trace_lookup(workspace, LOOKUP_FILE, name, side,
                     hash_bytes(hash_text(0, path.full), contents.bytes, contents.size));
    return !contents.failure;
}

bool workspace_read(struct workspace *workspace, const struct word *name, struct arena *arena,
                    struct file *file)
{
    return workspace_read_beside(workspace, name, NULL, arena, file);
}

/* Repeating the lookups also makes this workspace read, and so watch, the same files. */
bool workspace_agrees(struct workspace *workspace, const struct trace *trace)
{
    struct trace *again = workspace->trace;
    for (uint32_t i = 0; i < trace->lookups.count; i++) {
        const struct traced_lookup *lookup = &trace->lookups.items[i];
        const struct script *from = table_get(&workspace->scripts, lookup->from);
        if (!from && *lookup->from)
            return false;
        const struct word name = {.text = lookup->name, .where.source = from ? from->source : NULL};
        struct file file;
        if (lookup->kind == LOOKUP_FILE)
            workspace_read_beside(workspace, &name, lookup->side, again->arena, &file);
        else
            workspace_find(workspace, (enum definition_kind)lookup->kind, &name);
        if (again->lookups.items[again->lookups.count - 1].answer != lookup->answer)
            return false;
    }
    return true;
}
