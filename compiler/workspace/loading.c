#include "compiler/workspace/loading.h"

#include "compiler/workspace/imports.h"

static void list_definitions(struct workspace *workspace, const struct script *script)
{
    for (uint32_t i = 0; i < script->definition_list.count; i++)
        PUSH(workspace->arena, workspace->definitions, script->definition_list.items[i]);
}

struct workspace *workspace_create(struct arena *arena, const mote_files *files)
{
    struct workspace *workspace = NEW(arena, struct workspace);
    workspace->arena = arena;
    workspace->folders =
        (struct folders){arena, files->read != NULL, .limits.arena = arena, .load = 1};
    workspace->reader = (struct file_reader){arena, .host = *files};
    workspace->prelude = script_create_prelude(arena);
    list_definitions(workspace, workspace->prelude);
    return workspace;
}

void workspace_add_path(struct workspace *workspace, struct path folder)
{
    PUSH(workspace->arena, workspace->folders.roots, folder_at(&workspace->folders, folder));
}

const char *workspace_file(const struct workspace *workspace, size_t index)
{
    return index < workspace->reader.files_read.count ? workspace->reader.files_read.items[index]
                                                      : NULL;
}

void workspace_add_text(struct workspace *workspace, struct path path, const char *text,
                        size_t size)
{
    struct contents *contents = NEW(workspace->arena, struct contents);
    contents->size = size;
    if (size <= MAX_SCRIPT_BYTES)
        contents->bytes = (const uint8_t *)arena_text(workspace->arena, text, size);
    const struct path file =
        path_in(workspace->arena, folder_of_file(&workspace->folders, path), path_name(path.full));
    table_put(workspace->arena, &workspace->reader.texts, file.full, contents);
}

bool workspace_has_sought(struct workspace *workspace, struct path path)
{
    const char *name = path_name(path.full);
    const struct path file =
        path_in(workspace->arena, folder_of_file(&workspace->folders, path), name);
    return table_get(&workspace->scripts, file.full) ||
           table_get(&workspace->reader.texts, file.full) || was_sought(&workspace->reader, name);
}

void workspace_report_limits(struct workspace *workspace, struct diagnostics *diagnostics)
{
    if (workspace->folders.limits.list.count > 0 && !workspace->has_reported_limit) {
        report_again(diagnostics, workspace->folders.limits.list.items);
        workspace->has_reported_limit = true;
    }
}

/* ---- Systems ---- */

struct listed_system {
    const struct item *item;
    uint32_t index; /* in workspace->systems, unless its load was undone */
};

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
    for (uint32_t i = 0; !script->has_listed_systems && i < script->systems.count; i++) {
        const struct item *system = script->systems.items[i];
        if (is_all || word_is(import->name, system->words.items[0].text))
            add_system(workspace, system, true, NULL);
    }
    script->has_listed_systems |= is_all;
}

struct definition *workspace_definition(const struct workspace *workspace, size_t index)
{
    return index < workspace->definitions.count ? workspace->definitions.items[index] : NULL;
}

/* ---- Scripts ---- */

static void report_diagnostics(struct script *script, struct diagnostics *diagnostics)
{
    for (uint32_t i = 0;
         !script->has_reported_diagnostics && i < script->tree.diagnostics.list.count; i++)
        report_again(diagnostics, &script->tree.diagnostics.list.items[i]);
    script->has_reported_diagnostics = true;
}

static void load_script(struct workspace *workspace, struct script *script, unsigned depth,
                        struct diagnostics *diagnostics);

static void follow_import(struct workspace *workspace, const struct import *import, unsigned depth,
                          struct diagnostics *diagnostics)
{
    if (!import->script) {
        report_missing_import(import, diagnostics);
    } else if (import->script->loading == workspace->folders.load) {
        report(diagnostics, import->file->where, ERROR_IMPORT_CYCLE, import->file->text);
        hint(diagnostics, "move what the files share into one that imports neither");
    } else if (depth >= MAX_NESTING) {
        report(diagnostics, import->file->where, ERROR_NESTING, "imports are nested", MAX_NESTING);
    } else {
        load_script(workspace, import->script, depth + 1, diagnostics);
        check_imported_name(workspace, import, diagnostics);
        add_imported_systems(workspace, import);
    }
}

static void load_script(struct workspace *workspace, struct script *script, unsigned depth,
                        struct diagnostics *diagnostics)
{
    if (script->is_loaded)
        return;
    PUSH(workspace->arena, workspace->loaded, script);
    script->is_loaded = true;
    /* A file of materials holds many that have nothing to do with particles. */
    if (!is_material_file(script->full_path))
        report_diagnostics(script, diagnostics);
    add_definitions(workspace->arena, &script->folder->loaded, script);
    list_definitions(workspace, script);

    script->loading = workspace->folders.load;
    open_imports(workspace, script);
    for (uint32_t i = 0; i < script->imports.count; i++)
        follow_import(workspace, &script->imports.items[i], depth, diagnostics);
    script->loading = 0;
}

static void add_script_folder(struct workspace *workspace, struct folder *folder)
{
    if (!folder->has_scripts)
        PUSH(workspace->arena, workspace->folders.with_scripts, folder);
    folder->has_scripts = true;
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
    add_script_folder(loader->workspace, folder);
    PUSH(loader->diagnostics->arena, loader->scripts, script);
}

static void gather_folder(struct loader *loader, struct folder *folder, unsigned depth)
{
    folder->are_children_used = true;
    list_folder(&loader->workspace->folders, folder);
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
        report_search_limit(&loader->workspace->folders, folder, "levels of folders");
    for (uint32_t i = 0; depth < MAX_NESTING && i < folder->children.count; i++)
        gather_folder(loader, folder->children.items[i], depth + 1);
}

static void gather_file(struct loader *loader, struct path path)
{
    struct workspace *workspace = loader->workspace;
    struct folder *folder = folder_of_file(&workspace->folders, path);
    const char *name = path_name(path.full);
    gather_script(loader, folder, name);
    /* If the host names a link, the folder of its target is searched too. */
    const char *full = path_in(workspace->arena, folder, name).full;
    const char *real = workspace->folders.are_virtual
                           ? full
                           : follow_path(&workspace->folders, full, workspace->arena);
    if (strcmp(real, full) != 0 && !loader->has_failed)
        add_script_folder(workspace,
                          folder_of_file(&workspace->folders, (struct path){real, real}));
    if (!path_has_extension(real, ".particle") && !table_get(&workspace->reader.texts, full))
        note_sought(&workspace->reader, real);
}

bool workspace_load(struct workspace *workspace, struct path path, bool may_be_folder,
                    struct diagnostics *diagnostics)
{
    struct loader loader = {.workspace = workspace, .diagnostics = diagnostics};
    workspace->folders.load++;
    report_diagnostics(workspace->prelude, diagnostics);
    if (may_be_folder && !workspace->folders.are_virtual && os_file_status(path.full).is_folder) {
        workspace_add_path(workspace, path);
        gather_folder(&loader, folder_at(&workspace->folders, path), 0);
        if (loader.scripts.count == 0 && !loader.has_failed)
            report(diagnostics, whole_file(diagnostics, path.shown), WARNING_NO_SCRIPTS);
    } else {
        gather_file(&loader, path);
    }

    /* The named scripts' systems come before any that are only imported. */
    for (uint32_t i = 0; i < loader.scripts.count; i++) {
        struct script *script = loader.scripts.items[i];
        report_diagnostics(script, diagnostics);
        for (uint32_t j = 0; j < script->systems.count; j++)
            add_system(workspace, script->systems.items[j], false, diagnostics);
    }
    for (uint32_t i = 0; i < loader.scripts.count; i++)
        load_script(workspace, loader.scripts.items[i], 0, diagnostics);
    return !loader.has_failed;
}

struct workspace_mark workspace_mark(const struct workspace *workspace)
{
    return (struct workspace_mark){
        workspace->loaded.count,        workspace->definitions.count,
        workspace->systems.count,       workspace->usable_systems.count,
        workspace->folders.roots.count, workspace->folders.with_scripts.count};
}

void workspace_undo(struct workspace *workspace, struct workspace_mark mark)
{
    while (workspace->loaded.count > mark.scripts)
        workspace->loaded.items[--workspace->loaded.count]->is_loaded = false;
    while (workspace->folders.with_scripts.count > mark.script_folders)
        workspace->folders.with_scripts.items[--workspace->folders.with_scripts.count]
            ->has_scripts = false;
    for (uint32_t i = 0; i < workspace->scripts.capacity; i++) {
        struct script *script = (struct script *)workspace->scripts.entries[i].value;
        if (script) {
            script->has_listed_systems = false;
            script->has_reported_diagnostics &= script->is_loaded;
        }
    }
    workspace->definitions.count = mark.definitions;
    workspace->systems.count = mark.systems;
    workspace->usable_systems.count = mark.usable_systems;
    workspace->folders.roots.count = mark.roots;
}
