#include "compiler/workspace/workspace.h"

#include "base/hash.h"
#include "compiler/workspace/imports.h"
#include "compiler/workspace/search.h"

#include <errno.h>

enum { MAX_MATERIAL_BYTES = 24 << 20 };

/* ---- Traces ---- */

enum { LOOKUP_FILE = DEFINITION_KIND_COUNT };

struct traced_lookup {
    int kind;         /* a definition_kind, or LOOKUP_FILE */
    const char *from; /* a script's full path, or empty */
    const char *name;
    const char *side; /* of the file with that name; null for the file itself */
    uint64_t answer;
};

static const void *add_to_hash(struct script *script, void *context)
{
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

static void add_lookup(struct trace *trace, struct traced_lookup lookup)
{
    lookup.from = arena_string(trace->arena, lookup.from);
    lookup.name = arena_string(trace->arena, lookup.name);
    lookup.side = lookup.side ? arena_string(trace->arena, lookup.side) : NULL;
    PUSH(trace->arena, trace->lookups, lookup);
}

static void trace_lookup(struct workspace *workspace, int kind, const struct word *name,
                         const char *side, uint64_t answer)
{
    const struct script *from = script_of(name->where);
    if (workspace->trace)
        add_lookup(workspace->trace,
                   (struct traced_lookup){kind, from && from->folder ? from->full_path : "",
                                          name->text, side, answer});
}

struct trace trace_copy(struct arena *arena, const struct trace *trace)
{
    struct trace copy = {.arena = arena};
    for (uint32_t i = 0; i < trace->lookups.count; i++)
        add_lookup(&copy, trace->lookups.items[i]);
    return copy;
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

/* ---- Lookups ---- */

/* These kinds need no import. */
static bool is_shared(enum definition_kind kind)
{
    return kind >= DEFINITION_IMAGE;
}

/* For these kinds, a name that no block has is that of a file. */
static bool may_be_file(enum definition_kind kind)
{
    return kind == DEFINITION_IMAGE || kind == DEFINITION_MESH;
}

static struct folder *folder_of(struct location where)
{
    return script_of(where) ? script_of(where)->folder : NULL;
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
    const bool is_from_prelude = name->where.source && name->where.source->is_prelude;
    if (!search.found && is_shared(kind) && !(stock && is_from_prelude))
        search_folders(&workspace->folders, folder_of(name->where), find_in_folder, &search);
    if (!search.found)
        search.found = stock;
    if (!search.found && is_shared(kind) && workspace->has_optional_scripts)
        find_optional(&search, folder_of(name->where));

    const struct item *item = search.found ? search.found->item : NULL;
    if (item) {
        ((struct definition *)search.found)->is_used = true;
        observe_use(name, declared_symbol(name_of(item)));
    }
    if (is_shared(kind) && workspace->trace)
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

static void offer(const struct definitions *definitions, const struct definition_search *search)
{
    struct workspace *workspace = search->workspace;
    const struct table *table = &definitions->of_kind[search->kind];
    for (uint32_t i = 0; i < table->capacity; i++) {
        if (!table->entries[i].name)
            continue;
        const struct definition *definition = table->entries[i].value;
        const bool is_stock = definition->item->where.source->is_prelude;
        if (!is_stock && !may_suggest(workspace))
            return;
        if (!definition->item->is_abstract && !(is_stock && definition->name[0] == '_'))
            suggestion_offer_symbol(search->suggestion, declared_symbol(name_of(definition->item)));
    }
}

static const void *offer_script(struct script *script, void *context)
{
    offer(&script->definitions, context);
    return NULL;
}

static bool offer_folder(struct folder *folder, void *context)
{
    const struct definition_search *search = context;
    offer(&folder->loaded, search);
    offer(&folder->materials, search);
    offer(&folder->optional, search);
    return !may_suggest(search->workspace);
}

void workspace_suggest(struct workspace *workspace, enum definition_kind kind, struct location from,
                       struct suggestion *suggestion)
{
    struct definition_search search = {workspace, kind, .suggestion = suggestion};
    search_imports(workspace, script_of(from), NULL, offer_script, &search);
    const struct script *stock;
    for (size_t i = 0; (stock = stock_script(&workspace->stock, i)); i++)
        offer(&stock->definitions, &search);
    if (is_shared(kind))
        search_folders(&workspace->folders, folder_of(from), offer_folder, &search);
}

struct file_offer {
    struct workspace *workspace;
    const struct word *name;
    bool (*is_wanted)(const char *file);
};

static bool offer_files_in(struct folder *folder, void *context)
{
    const struct file_offer *offer = context;
    list_folder(&offer->workspace->folders, folder);
    for (uint32_t i = 0; i < folder->listing.entries.count; i++) {
        const struct folder_entry *entry = &folder->listing.entries.items[i];
        if (entry->kind != OS_FOLDER && entry->name[0] != '.' && offer->is_wanted(entry->name))
            observe_offer(offer->name, SYMBOL_FILE, entry->name);
    }
    return false;
}

void workspace_offer_files(struct workspace *workspace, const struct word *name,
                           bool (*is_wanted)(const char *file))
{
    if (listener_for(name))
        search_folders(&workspace->folders, folder_of(name->where), offer_files_in,
                       &(struct file_offer){workspace, name, is_wanted});
}

struct unread_search {
    struct arena *arena;
    enum foreign_kind kind;
    const char *path;
};

static bool find_unread(struct folder *folder, void *context)
{
    struct unread_search *search = context;
    if (folder->foreign[search->kind])
        search->path = path_in(search->arena, folder, folder->foreign[search->kind]).shown;
    else if (folder->listing.failure && is_foreign_file(folder->path.full, search->kind))
        search->path = folder->path.shown; /* it was given as a search path */
    return search->path != NULL;
}

void workspace_hint_at_unread(struct workspace *workspace, struct location from, bool is_material,
                              struct diagnostics *diagnostics)
{
    struct unread_search archive = {diagnostics->arena, .kind = FOREIGN_ARCHIVE};
    struct unread_search json = {diagnostics->arena, .kind = FOREIGN_JSON};
    if (!diagnostics->was_listed)
        return;
    const struct diagnostic *last = &diagnostics->list.items[diagnostics->list.count - 1];
    if (is_material && search_folders(&workspace->folders, folder_of(from), find_unread, &json))
        hint(diagnostics, "if it is in JSON such as '%s', rewrite it as an hlms block; or else %s",
             json.path, last->hint);
    if (search_folders(&workspace->folders, folder_of(from), find_unread, &archive))
        hint(diagnostics, "if it is in a zip archive such as '%s', unpack that; or else %s",
             archive.path, last->hint);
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
    if (!side)
        observe_use(name, (struct symbol){SYMBOL_FILE, name->text, .detail = path.shown});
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
