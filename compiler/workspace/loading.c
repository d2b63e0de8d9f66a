#include "compiler/workspace/loading.h"

#include "compiler/workspace/imports.h"
#include "grammar/source.h"

#include <errno.h>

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
    workspace->stock = stock_create(arena);
    return workspace;
}

void workspace_observe(struct workspace *workspace, struct observer *observer)
{
    workspace->observer = observer;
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

const struct definition *workspace_stock_definition(const struct workspace *workspace, size_t index)
{
    const struct script *script;
    for (size_t i = 0; (script = stock_script(&workspace->stock, i)); i++) {
        if (index < script->definition_list.count)
            return script->definition_list.items[index];
        index -= script->definition_list.count;
    }
    return NULL;
}

struct definition *workspace_definition(const struct workspace *workspace, size_t index)
{
    return index < workspace->definitions.count ? workspace->definitions.items[index] : NULL;
}

/* ---- Scripts ---- */

struct folder_file {
    struct folder *folder;
    const char *name;
};

struct loader {
    struct workspace *workspace;
    struct diagnostics *diagnostics;
    enum load_kind kind;
    ARRAY(struct script *) scripts;
    ARRAY(struct folder_file) optional; /* to be loaded when the others have been */
    folder_array folders;
    bool has_failed;
};

static void report_diagnostics(const struct loader *loader, struct script *script, bool is_imported)
{
    if (script->reported >= loader->kind)
        return;
    for (uint32_t i = 0; i < script->tree.diagnostics.list.count; i++) {
        struct diagnostic diagnostic = script->tree.diagnostics.list.items[i];
        /* An import may want only what else the file holds. */
        diagnostic.is_demoted |= is_imported && diagnostic.id == WARNING_PARTICLE_UNIVERSE;
        report_again(loader->diagnostics, &diagnostic);
    }
    script->reported = loader->kind;
}

static void add_imported_systems(const struct loader *loader, const struct import *import)
{
    struct script *script = import->script;
    const bool is_all = word_is(import->name, "*");
    if (script->listed >= loader->kind)
        return;
    for (uint32_t i = 0; i < script->systems.count; i++) {
        const struct item *system = script->systems.items[i];
        if (is_all || word_is(import->name, system->words.items[0].text))
            add_system(loader->workspace, system, loader->kind, true, loader->diagnostics);
    }
    if (is_all)
        script->listed = loader->kind;
}

static void load_script(const struct loader *loader, struct script *script, unsigned depth);

static void follow_import(const struct loader *loader, const struct import *import, unsigned depth)
{
    struct diagnostics *diagnostics = loader->diagnostics;
    if (!import->script) {
        report_missing_import(loader->workspace, import, diagnostics);
    } else if (import->script->loading == loader->workspace->folders.load) {
        report(diagnostics, import->file->where, ERROR_IMPORT_CYCLE, import->file->text);
        hint(diagnostics, "move what the files share into one that imports neither");
    } else if (depth >= MAX_NESTING) {
        report(diagnostics, import->file->where, ERROR_NESTING, "imports are nested", MAX_NESTING);
    } else {
        observe_use(import->file, (struct symbol){SYMBOL_FILE, import->file->text,
                                                  .detail = import->script->source->path});
        load_script(loader, import->script, depth + 1);
        check_imported_name(loader->workspace, import, diagnostics);
        add_imported_systems(loader, import);
    }
}

static void load_script(const struct loader *loader, struct script *script, unsigned depth)
{
    struct workspace *workspace = loader->workspace;
    const enum load_kind before = script->loaded;
    if (before >= loader->kind)
        return;
    PUSH(workspace->arena, workspace->loads, (struct script_load){script, before});
    script->loaded = loader->kind;
    /* A file of materials holds many that have nothing to do with particles. */
    if (!is_material_file(script->full_path))
        report_diagnostics(loader, script, depth > 0);
    struct folder *folder = script->folder;
    add_definitions(workspace->arena,
                    loader->kind == LOAD_REQUIRED ? &folder->loaded : &folder->optional, script);
    if (before == LOAD_NONE)
        list_definitions(workspace, script);

    script->loading = workspace->folders.load;
    open_imports(workspace, script);
    for (uint32_t i = 0; i < script->imports.count; i++)
        follow_import(loader, &script->imports.items[i], depth);
    script->loading = 0;
}

/* The named scripts' systems come before any that are only imported. */
static void load_gathered(const struct loader *loader)
{
    for (uint32_t i = 0; i < loader->scripts.count; i++) {
        struct script *script = loader->scripts.items[i];
        report_diagnostics(loader, script, false);
        for (uint32_t j = 0; j < script->systems.count; j++)
            add_system(loader->workspace, script->systems.items[j], loader->kind, false,
                       loader->diagnostics);
    }
    for (uint32_t i = 0; i < loader->scripts.count; i++)
        load_script(loader, loader->scripts.items[i], 0);
}

/* ---- Files and folders ---- */

static void add_script_folder(struct workspace *workspace, struct folder *folder)
{
    if (!folder->has_scripts)
        PUSH(workspace->arena, workspace->folders.with_scripts, folder);
    folder->has_scripts = true;
}

/* For a file that is too large to be read whole. */
static bool is_large_archive(const struct workspace *workspace, const char *path)
{
    uint8_t start[4];
    struct contents contents = {.bytes = start};
    if (workspace->folders.are_virtual)
        return is_foreign_file(path, FOREIGN_ARCHIVE);
    return !os_read_file(path, start, sizeof start, &contents.size) && is_zip_archive(contents);
}

static void report_unreadable(struct loader *loader, struct path path, int failure)
{
    struct diagnostics *diagnostics = loader->diagnostics;
    loader->has_failed = true;
    if (failure == EFBIG && is_large_archive(loader->workspace, path.full)) {
        refuse_archive(diagnostics, path.shown);
        return;
    }
    report(diagnostics, whole_file(diagnostics->arena, path.shown), ERROR_UNREADABLE,
           failure_text(failure));
    if (failure == ENOTDIR && strstr(path.full, ".zip/"))
        hint(diagnostics, "a path cannot lead into a zip archive: unpack it");
}

static void gather_script(struct loader *loader, struct folder *folder, const char *name)
{
    int failure;
    struct script *script = open_script(loader->workspace, folder, name, &failure);
    if (!script) {
        report_unreadable(loader, path_in(loader->diagnostics->arena, folder, name), failure);
        return;
    }
    add_script_folder(loader->workspace, folder);
    PUSH(loader->diagnostics->arena, loader->scripts, script);
}

static void gather_folder(struct loader *loader, struct folder *folder, unsigned depth)
{
    folder->are_children_used = true;
    list_folder(&loader->workspace->folders, folder);
    PUSH(loader->diagnostics->arena, loader->folders, folder);
    if (folder->listing.failure)
        report_unreadable(loader, folder->path, folder->listing.failure);
    for (uint32_t i = 0; i < folder->listing.entries.count; i++) {
        const struct folder_entry *entry = &folder->listing.entries.items[i];
        /* Editors and file managers leave hidden files with a script's extension. */
        if (entry->kind == OS_FOLDER || entry->name[0] == '.')
            continue;
        const enum load_kind kind = load_kind_of(entry->name);
        if (kind == LOAD_REQUIRED)
            gather_script(loader, folder, entry->name);
        else if (kind == LOAD_OPTIONAL)
            PUSH(loader->diagnostics->arena, loader->optional,
                 (struct folder_file){folder, entry->name});
    }
    if (depth == MAX_NESTING && folder->children.count > 0)
        report_search_limit(&loader->workspace->folders, folder, "levels of folders");
    for (uint32_t i = 0; depth < MAX_NESTING && i < folder->children.count; i++)
        gather_folder(loader, folder->children.items[i], depth + 1);
}

/* Archives and other dialects deserve a warning only where they are all that there is. */
static void report_what_is_not_read(const struct loader *loader, struct path path)
{
    static const enum foreign_kind kinds[] = {FOREIGN_ARCHIVE, FOREIGN_PARTICLE_UNIVERSE};
    struct diagnostics *diagnostics = loader->diagnostics;
    const bool is_empty =
        loader->scripts.count + loader->optional.count == 0 && !loader->has_failed;
    if (is_empty)
        report(diagnostics, whole_file(diagnostics->arena, path.shown), WARNING_NO_SCRIPTS);
    for (uint32_t i = 0; i < loader->folders.count; i++) {
        const struct folder *folder = loader->folders.items[i];
        for (size_t k = 0; k < COUNT_OF(kinds); k++)
            if (folder->foreign[kinds[k]])
                report_foreign_file(
                    diagnostics,
                    path_in(diagnostics->arena, folder, folder->foreign[kinds[k]]).shown, kinds[k],
                    is_empty ? MOTE_WARNING : MOTE_NOTE);
    }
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
    if (load_kind_of(real) == LOAD_NONE && !table_get(&workspace->reader.texts, full))
        note_sought(&workspace->reader, real);
}

/* Nothing that happens here is more than a note, a limit that a search meets included. */
static void load_optional(const struct loader *required)
{
    struct loader loader = {required->workspace, required->diagnostics, .kind = LOAD_OPTIONAL};
    workspace_report_limits(loader.workspace, loader.diagnostics);
    loader.workspace->has_optional_scripts = true;
    loader.diagnostics->demotes = true;
    for (uint32_t i = 0; i < required->optional.count; i++)
        gather_script(&loader, required->optional.items[i].folder,
                      required->optional.items[i].name);
    load_gathered(&loader);
    workspace_report_limits(loader.workspace, loader.diagnostics);
    loader.diagnostics->demotes = false;
}

bool workspace_load(struct workspace *workspace, struct path path, bool may_be_folder,
                    struct diagnostics *diagnostics)
{
    struct loader loader = {workspace, diagnostics, .kind = LOAD_REQUIRED};
    workspace->folders.load++;
    if (may_be_folder && !workspace->folders.are_virtual && os_file_status(path.full).is_folder) {
        workspace_add_path(workspace, path);
        gather_folder(&loader, folder_at(&workspace->folders, path), 0);
        report_what_is_not_read(&loader, path);
    } else {
        gather_file(&loader, path);
    }
    load_gathered(&loader);
    if (loader.optional.count > 0)
        load_optional(&loader);
    show_optional_systems(workspace);
    return !loader.has_failed;
}

/* ---- Undoing ---- */

struct workspace_mark workspace_mark(const struct workspace *workspace)
{
    const struct systems *systems = &workspace->systems;
    return (struct workspace_mark){workspace->loads.count,
                                   workspace->definitions.count,
                                   {systems->required.all.count, systems->required.usable.count},
                                   {systems->optional.all.count, systems->optional.usable.count},
                                   workspace->folders.roots.count,
                                   workspace->folders.with_scripts.count};
}

static void shorten(struct system_list *list, struct system_counts counts)
{
    list->all.count = counts.all;
    list->usable.count = counts.usable;
}

void workspace_undo(struct workspace *workspace, struct workspace_mark mark)
{
    while (workspace->loads.count > mark.loads) {
        const struct script_load load = workspace->loads.items[--workspace->loads.count];
        load.script->loaded = load.before;
    }
    while (workspace->folders.with_scripts.count > mark.script_folders)
        workspace->folders.with_scripts.items[--workspace->folders.with_scripts.count]
            ->has_scripts = false;
    for (uint32_t i = 0; i < workspace->scripts.capacity; i++) {
        struct script *script = (struct script *)workspace->scripts.entries[i].value;
        if (script) {
            script->listed = LOAD_NONE;
            script->reported =
                script->reported < script->loaded ? script->reported : script->loaded;
        }
    }
    workspace->definitions.count = mark.definitions;
    shorten(&workspace->systems.required, mark.required);
    shorten(&workspace->systems.optional, mark.optional);
    show_optional_systems(workspace);
    workspace->folders.roots.count = mark.roots;
}
