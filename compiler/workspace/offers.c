/* What a workspace can suggest in place of a name that it does not find. See workspace.h. */
#include "compiler/workspace/imports.h"
#include "compiler/workspace/search.h"

struct definition_offer {
    struct workspace *workspace;
    enum definition_kind kind;
    struct suggestion *suggestion;
};

static void offer(const struct definitions *definitions, const struct definition_offer *search)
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
    const struct definition_offer *search = context;
    offer(&folder->loaded, search);
    offer(&folder->materials, search);
    offer(&folder->optional, search);
    return !may_suggest(search->workspace);
}

void workspace_suggest(struct workspace *workspace, enum definition_kind kind, struct location from,
                       struct suggestion *suggestion)
{
    struct definition_offer search = {workspace, kind, suggestion};
    search_imports(workspace, script_of(from), NULL, offer_script, &search);
    const struct script *stock;
    for (size_t i = 0; (stock = stock_script(&workspace->stock, i)); i++)
        offer(&stock->definitions, &search);
    if (needs_no_import(kind))
        search_folders(&workspace->folders, folder_of(from), offer_folder, &search);
}

enum { MAX_OFFERED_FILES = 10000 };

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

/* The name may also be a path from the script's own folder, which is offered a step at a time. */
static void offer_next_steps(const struct file_offer *offer, const struct folder *from)
{
    struct arena *arena = offer->workspace->arena;
    const char *text = offer->name->text;
    const char *typed =
        arena_text(arena, text, (size_t)(strstr(text, listener_for(offer->name)->marker) - text));
    const char *way = arena_text(arena, typed, (size_t)(path_name(typed) - typed));
    const struct listing listing =
        disk_list(arena, path_join(arena, from->path.full, way), MAX_OFFERED_FILES);
    for (uint32_t i = 0; i < listing.entries.count; i++) {
        const struct folder_entry *entry = &listing.entries.items[i];
        const bool is_folder = entry->kind == OS_FOLDER;
        if (entry->name[0] != '.' && (is_folder || offer->is_wanted(entry->name)))
            observe_offer(offer->name, SYMBOL_FILE,
                          arena_format(arena, "%s%s%s", way, entry->name, is_folder ? "/" : ""));
    }
}

void workspace_offer_files(struct workspace *workspace, const struct word *name,
                           bool (*is_wanted)(const char *file))
{
    if (!listener_for(name))
        return;
    struct file_offer offer = {workspace, name, is_wanted};
    search_folders(&workspace->folders, folder_of(name->where), offer_files_in, &offer);
    if (folder_of(name->where))
        offer_next_steps(&offer, folder_of(name->where));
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
