/* Loads the scripts that the host names, with their imports, and lists their systems. */
#include "compiler/workspace/workspace_state.h"

static void list_definitions(struct workspace *workspace, const struct script *script)
{
    for (uint32_t i = 0; i < script->definition_list.count; i++)
        PUSH(workspace->arena, workspace->definitions, script->definition_list.items[i]);
}

struct workspace *workspace_create(struct arena *arena, const mote_files *files)
{
    struct workspace *workspace = NEW(arena, struct workspace);
    workspace->arena = arena;
    workspace->files = *files;
    workspace->limits.arena = arena;
    workspace->load = 1;
    workspace->prelude = open_prelude(workspace);
    list_definitions(workspace, workspace->prelude);
    return workspace;
}

void workspace_add_path(struct workspace *workspace, struct path folder)
{
    struct folder *root = folder_at(workspace, folder);
    PUSH(workspace->arena, workspace->roots, root);
}

/* ---- Systems ---- */

const struct item *workspace_system(const struct workspace *workspace, size_t index)
{
    return index < workspace->usable_systems.count ? workspace->usable_systems.items[index] : NULL;
}

const struct item *workspace_system_named(const struct workspace *workspace, const char *name)
{
    const struct listed_system *system = table_get(&workspace->system_names, name);
    const bool was_undone = system && (system->index >= workspace->systems.count ||
                                       workspace->systems.items[system->index] != system);
    return system && !was_undone ? system->item : NULL;
}

static void add_system(struct workspace *workspace, const struct item *item, bool is_imported,
                       struct diagnostics *diagnostics)
{
    const char *name = item->words.items[0].text;
    const struct item *first = workspace_system_named(workspace, name);
    /* A script may give its own system the name of one that it imports. */
    if (first && first != item && !is_imported)
        report_duplicate(diagnostics, first, item);
    if (first)
        return;
    struct listed_system *system = NEW(workspace->arena, struct listed_system);
    *system = (struct listed_system){item, workspace->systems.count};
    table_put(workspace->arena, &workspace->system_names, name, system);
    PUSH(workspace->arena, workspace->systems, system);
    if (!item->is_broken)
        PUSH(workspace->arena, workspace->usable_systems, item);
}

static void add_imported_systems(struct workspace *workspace, const struct import *import)
{
    struct script *script = import->script;
    const bool is_all = word_is(import->name, "*");
    for (uint32_t i = 0; !script->is_listed && i < script->systems.count; i++) {
        const struct item *system = script->systems.items[i];
        if (is_all || word_is(import->name, system->words.items[0].text))
            add_system(workspace, system, true, NULL);
    }
    script->is_listed |= is_all;
}

struct definition *workspace_definition(const struct workspace *workspace, size_t index)
{
    return index < workspace->definitions.count ? workspace->definitions.items[index] : NULL;
}

/* ---- Scripts ---- */

static void announce(struct script *script, struct diagnostics *diagnostics)
{
    for (uint32_t i = 0; !script->is_announced && i < script->tree.diagnostics.list.count; i++)
        report_again(diagnostics, &script->tree.diagnostics.list.items[i]);
    script->is_announced = true;
}

static void take_in(struct workspace *workspace, struct script *script, unsigned depth,
                    struct diagnostics *diagnostics);

static void follow_import(struct workspace *workspace, const struct import *import, unsigned depth,
                          struct diagnostics *diagnostics)
{
    if (!import->script) {
        report_missing_import(import, diagnostics);
    } else if (import->script->loading == workspace->load) {
        report(diagnostics, import->file->where, ERROR_IMPORT_CYCLE, import->file->text);
        hint(diagnostics, "move what the files share into one that imports neither");
    } else if (depth >= MAX_NESTING) {
        report(diagnostics, import->file->where, ERROR_NESTING, "imports are nested", MAX_NESTING);
    } else {
        take_in(workspace, import->script, depth + 1, diagnostics);
        check_imported_name(workspace, import, diagnostics);
        add_imported_systems(workspace, import);
    }
}

static void take_in(struct workspace *workspace, struct script *script, unsigned depth,
                    struct diagnostics *diagnostics)
{
    if (script->is_loaded)
        return;
    PUSH(workspace->arena, workspace->loaded, script);
    script->is_loaded = true;
    /* A file of materials holds many that have nothing to do with particles. */
    if (!is_material_file(script->key))
        announce(script, diagnostics);
    add_definitions(workspace->arena, &script->folder->loaded, script);
    list_definitions(workspace, script);

    script->loading = workspace->load;
    seek_imports(workspace, script);
    for (uint32_t i = 0; i < script->imports.count; i++)
        follow_import(workspace, &script->imports.items[i], depth, diagnostics);
    script->loading = 0;
}

static void add_home(struct workspace *workspace, struct folder *folder)
{
    if (!folder->is_home)
        PUSH(workspace->arena, workspace->homes, folder);
    folder->is_home = true;
}

static struct location whole_file(struct diagnostics *diagnostics, const char *path)
{
    struct source *source = NEW(diagnostics->arena, struct source);
    source->path = path;
    return (struct location){.source = source};
}

struct loader {
    struct workspace *workspace;
    struct diagnostics *diagnostics;
    ARRAY(struct script *) scripts;
    bool has_failed;
};

static void report_unreadable(struct loader *loader, const char *path, int failure)
{
    report(loader->diagnostics, whole_file(loader->diagnostics, path), ERROR_UNREADABLE,
           failure_text(failure));
    loader->has_failed = true;
}

static void gather_script(struct loader *loader, struct folder *folder, const char *name)
{
    int failure;
    struct script *script = open_script(loader->workspace, folder, name, &failure);
    if (!script) {
        report_unreadable(loader, path_in(loader->diagnostics->arena, folder, name).shown, failure);
        return;
    }
    add_home(loader->workspace, folder);
    PUSH(loader->diagnostics->arena, loader->scripts, script);
}

static void gather_folder(struct loader *loader, struct folder *folder, unsigned depth)
{
    folder->children_matter = true;
    list_folder(loader->workspace, folder);
    if (folder->listing.failure)
        report_unreadable(loader, folder->path.shown, folder->listing.failure);
    for (uint32_t i = 0; i < folder->listing.entries.count; i++) {
        const struct folder_entry *entry = &folder->listing.entries.items[i];
        /* Editors and file managers leave hidden files with a script's extension. */
        if (entry->kind != OS_FOLDER && entry->name[0] != '.' &&
            path_has_extension(entry->name, ".particle"))
            gather_script(loader, folder, entry->name);
    }
    if (depth == MAX_NESTING && folder->children.count > 0)
        report_search_limit(loader->workspace, folder, "levels of folders");
    for (uint32_t i = 0; depth < MAX_NESTING && i < folder->children.count; i++)
        gather_folder(loader, folder->children.items[i], depth + 1);
}

static void gather_file(struct loader *loader, struct path path)
{
    struct workspace *workspace = loader->workspace;
    struct folder *folder = folder_of_file(workspace, path);
    const char *name = path_name(path.full);
    gather_script(loader, folder, name);
    /* What is beside the target of a link that the host names is beside the script too. */
    const char *full = path_in(workspace->arena, folder, name).full;
    const char *real = workspace->files.read ? full : path_resolved(workspace->arena, full);
    if (strcmp(real, full) != 0 && !loader->has_failed)
        add_home(workspace, folder_of_file(workspace, (struct path){real, real}));
    if (!path_has_extension(real, ".particle") && !table_get(&workspace->texts, full))
        note_sought(workspace, real);
}

bool workspace_load(struct workspace *workspace, struct path path, bool may_be_folder,
                    struct diagnostics *diagnostics)
{
    struct loader loader = {.workspace = workspace, .diagnostics = diagnostics};
    workspace->load++;
    announce(workspace->prelude, diagnostics);
    if (may_be_folder && !workspace->files.read && os_file_status(path.full).is_folder) {
        workspace_add_path(workspace, path);
        gather_folder(&loader, folder_at(workspace, path), 0);
        if (loader.scripts.count == 0 && !loader.has_failed)
            report(diagnostics, whole_file(diagnostics, path.shown), WARNING_NO_SCRIPTS);
    } else {
        gather_file(&loader, path);
    }

    /* The named scripts' systems come before any that are only imported. */
    for (uint32_t i = 0; i < loader.scripts.count; i++) {
        struct script *script = loader.scripts.items[i];
        announce(script, diagnostics);
        for (uint32_t j = 0; j < script->systems.count; j++)
            add_system(workspace, script->systems.items[j], false, diagnostics);
    }
    for (uint32_t i = 0; i < loader.scripts.count; i++)
        take_in(workspace, loader.scripts.items[i], 0, diagnostics);
    return !loader.has_failed;
}

struct workspace_mark workspace_mark(const struct workspace *workspace)
{
    return (struct workspace_mark){workspace->loaded.count,  workspace->definitions.count,
                                   workspace->systems.count, workspace->usable_systems.count,
                                   workspace->roots.count,   workspace->homes.count};
}

void workspace_undo(struct workspace *workspace, struct workspace_mark mark)
{
    while (workspace->loaded.count > mark.scripts)
        workspace->loaded.items[--workspace->loaded.count]->is_loaded = false;
    while (workspace->homes.count > mark.homes)
        workspace->homes.items[--workspace->homes.count]->is_home = false;
    for (uint32_t i = 0; i < workspace->scripts.capacity; i++) {
        struct script *script = (struct script *)workspace->scripts.entries[i].value;
        if (script) {
            script->is_listed = false;
            script->is_announced &= script->is_loaded;
        }
    }
    workspace->definitions.count = mark.definitions;
    workspace->systems.count = mark.systems;
    workspace->usable_systems.count = mark.usable_systems;
    workspace->roots.count = mark.roots;
}
