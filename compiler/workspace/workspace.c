/* Finds the definitions and the files that scripts name. */
#include "base/hash.h"
#include "compiler/workspace/workspace_state.h"

enum { MAX_FILE_BYTES = 256 << 20, MAX_MATERIAL_BYTES = 24 << 20 };

/* These need no import. */
static bool is_shared(enum definition_kind kind)
{
    return kind == DEFINITION_IMAGE || kind == DEFINITION_MATERIAL ||
           kind == DEFINITION_GPU_PROGRAM;
}

static struct folder *folder_of(struct location where)
{
    return script_of(where) ? script_of(where)->folder : NULL;
}

static bool is_hidden_stock(const char *name, struct location from)
{
    return name[0] == '_' && from.source && !from.source->is_prelude;
}

static void read_material_file(struct workspace *workspace, struct folder *folder,
                               const struct folder_entry *entry, struct definitions *materials)
{
    if (entry->kind == OS_LINK &&
        !is_reachable(workspace, folder, path_in(workspace->arena, folder, entry->name).full,
                      workspace->arena))
        return;
    if (workspace->material_bytes > MAX_MATERIAL_BYTES) {
        report_search_limit(workspace, folder, "materials");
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
    list_folder(workspace, folder);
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
    enum definition_kind kind;
    const char *name;
    const struct folder *from;
    const struct definition *found;
    struct suggestion *suggestion;
};

static const struct definition *get(const struct definitions *definitions,
                                    const struct definition_search *search)
{
    return table_get(&definitions->of_kind[search->kind], search->name);
}

static const void *find_in_script(struct workspace *workspace, struct script *script, void *context)
{
    (void)workspace;
    return get(&script->definitions, context);
}

static bool find_in_folder(struct workspace *workspace, struct folder *folder, void *context)
{
    struct definition_search *search = context;
    /* Every texture is first tried as an image block, which must not mean reading every material.
     */
    const bool is_likely_file = search->kind == DEFINITION_IMAGE && strchr(search->name, '.');
    search->found = get(&folder->loaded, search);
    if (!search->found && (!is_likely_file || folder == search->from))
        search->found = get(materials_in(workspace, folder), search);
    return search->found != NULL;
}

const struct item *workspace_find(struct workspace *workspace, enum definition_kind kind,
                                  const struct word *name)
{
    struct definition_search search = {
        .kind = kind, .name = name->text, .from = folder_of(name->where)};
    search.found =
        search_imports(workspace, script_of(name->where), name->text, find_in_script, &search);
    if (!search.found && !is_hidden_stock(name->text, name->where))
        search.found = get(&workspace->prelude->definitions, &search);
    if (!search.found && is_shared(kind))
        search_folders(workspace, folder_of(name->where), find_in_folder, &search);

    const struct item *item = search.found ? search.found->item : NULL;
    if (item)
        ((struct definition *)search.found)->is_used = true;
    if (is_shared(kind) && workspace->trace)
        trace_lookup(workspace, (int)kind, name, item ? workspace_fingerprint(workspace, item) : 0);
    return item;
}

const struct item *workspace_find_stock(struct workspace *workspace, enum definition_kind kind,
                                        const char *name)
{
    const struct definition *found =
        table_get(&workspace->prelude->definitions.of_kind[kind], name);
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

static void offer(struct workspace *workspace, const struct definitions *definitions,
                  const struct definition_search *search)
{
    const struct table *table = &definitions->of_kind[search->kind];
    for (uint32_t i = 0; i < table->capacity; i++) {
        if (!table->entries[i].name)
            continue;
        const bool is_stock = definitions == &workspace->prelude->definitions;
        if (!is_stock && !may_suggest(workspace))
            return;
        const struct definition *definition = table->entries[i].value;
        if (!definition->item->is_abstract && !(is_stock && definition->name[0] == '_'))
            suggestion_offer(search->suggestion, definition->name);
    }
}

static const void *offer_script(struct workspace *workspace, struct script *script, void *context)
{
    offer(workspace, &script->definitions, context);
    return NULL;
}

static bool offer_folder(struct workspace *workspace, struct folder *folder, void *context)
{
    offer(workspace, &folder->loaded, context);
    offer(workspace, &folder->materials, context);
    return !may_suggest(workspace);
}

void workspace_suggest(struct workspace *workspace, enum definition_kind kind, struct location from,
                       struct suggestion *suggestion)
{
    struct definition_search search = {.kind = kind, .suggestion = suggestion};
    search_imports(workspace, script_of(from), NULL, offer_script, &search);
    offer(workspace, &workspace->prelude->definitions, &search);
    if (is_shared(kind))
        search_folders(workspace, folder_of(from), offer_folder, &search);
}

bool workspace_read(struct workspace *workspace, const struct word *name, struct arena *arena,
                    struct file *file)
{
    const struct found_file found = find_file(workspace, folder_of(name->where), name->text, arena);
    if (!found.folder) {
        trace_lookup(workspace, LOOKUP_FILE, name, 0);
        return false;
    }
    const struct path path = path_in(arena, found.folder, found.name);
    const struct contents contents = read_input(workspace, path, arena, MAX_FILE_BYTES);
    *file = (struct file){path.shown, contents.bytes, contents.size};
    if (workspace->trace)
        trace_lookup(workspace, LOOKUP_FILE, name,
                     hash_bytes(hash_text(0, path.full), contents.bytes, contents.size));
    return !contents.failure;
}
