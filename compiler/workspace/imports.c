#include "compiler/workspace/imports.h"

#include "compiler/workspace/search.h"

#include <errno.h>

struct script *open_script(struct workspace *workspace, struct folder *folder, const char *name,
                           int *failure)
{
    const struct path path = path_in(workspace->arena, folder, name);
    struct script *script = (struct script *)table_get(&workspace->scripts, path.full);
    *failure = 0;
    if (script)
        return script;
    const struct contents contents =
        read_input(&workspace->reader, path, workspace->arena, MAX_SCRIPT_BYTES);
    *failure = contents.failure;
    if (contents.failure)
        return NULL;
    script = script_create(workspace->arena, path, contents, workspace->observer);
    script->folder = folder;
    table_put(workspace->arena, &workspace->scripts, path.full, script);
    return script;
}

void open_imports(struct workspace *workspace, struct script *script)
{
    for (uint32_t i = 0; !script->has_opened_imports && i < script->imports.count; i++) {
        struct import *import = &script->imports.items[i];
        const struct found_file file =
            find_file(&workspace->folders, &workspace->reader, script->folder, import->file->text,
                      workspace->arena);
        import->failure = ENOENT;
        if (file.folder)
            import->script = open_script(workspace, file.folder, file.name, &import->failure);
    }
    script->has_opened_imports = true;
}

void report_missing_import(struct workspace *workspace, const struct import *import,
                           struct diagnostics *diagnostics)
{
    const bool is_absent = import->failure == ENOENT;
    report(diagnostics, import->file->where, WARNING_MISSING_IMPORT, import->file->text,
           is_absent ? "it is not on the search paths" : failure_text(import->failure));
    if (!is_absent)
        return;
    workspace_offer_files(workspace, import->file, is_script_file);
    hint(diagnostics, "put it beside this script, or add its folder as a search path");
    workspace_hint_at_unread(workspace, import->file->where, false, diagnostics);
}

struct import_search {
    struct workspace *workspace;
    const char *name;
    script_visitor *visit;
    void *context;
};

static const void *search_from(const struct import_search *search, struct script *script,
                               unsigned depth)
{
    if (!script || script->visit == search->workspace->script_visit || depth > MAX_NESTING)
        return NULL;
    script->visit = search->workspace->script_visit;
    const void *answer = search->visit(script, search->context);
    if (!answer)
        open_imports(search->workspace, script);
    /* A later import hides an earlier one. */
    for (uint32_t i = script->imports.count; !answer && i-- > 0;) {
        const struct import *import = &script->imports.items[i];
        if (!search->name || word_is(import->name, "*") || word_is(import->name, search->name))
            answer = search_from(search, import->script, depth + 1);
    }
    return answer;
}

const void *search_imports(struct workspace *workspace, struct script *script, const char *name,
                           script_visitor *visit, void *context)
{
    workspace->script_visit++;
    return search_from(&(struct import_search){workspace, name, visit, context}, script, 0);
}

/* Each object is entered by its name, and again by its class and name. The last duplicate wins. */
static const struct table *objects_of(struct arena *arena, struct script *script)
{
    if (script->objects_by_name.count > 0)
        return &script->objects_by_name;
    struct table table = {0};
    for (uint32_t i = 0; i < script->objects.count; i++) {
        const struct item *object = script->objects.items[i];
        const char *name = object->words.items[0].text;
        table_put(arena, &table, name, object);
        table_put(arena, &table, arena_format(arena, "%s\n%s", object->name.text, name), object);
    }
    script->objects_by_name = table;
    return &script->objects_by_name;
}

struct object_search {
    struct workspace *workspace;
    const char *key;
    const struct item *except;
    struct suggestion *suggestion;
    bool are_objects; /* only those are suggested */
};

static const void *object_in(struct script *script, void *context)
{
    const struct object_search *search = context;
    const struct item *object =
        table_get(objects_of(search->workspace->arena, script), search->key);
    return object == search->except ? NULL : object;
}

const struct item *find_parent(struct workspace *workspace, const struct item *child,
                               const struct word *name, struct arena *scratch)
{
    /* Any class will do, but a system and its material often share a name. A child may also take
     * the name of a parent that it imports. */
    struct object_search searches[] = {
        {workspace, arena_format(scratch, "%.40s\n%s", child->name.text, name->text),
         .except = child},
        {workspace, name->text, .except = child},
        {workspace, name->text, .except = NULL},
    };
    const struct item *parent = NULL;
    for (size_t i = 0; !parent && i < COUNT_OF(searches); i++)
        parent =
            search_imports(workspace, script_of(name->where), name->text, object_in, &searches[i]);
    if (parent)
        observe_use(name, declared_symbol(name_of(parent)));
    return parent;
}

static const void *anything_in(struct script *script, void *context)
{
    const struct object_search *search = context;
    const void *found = object_in(script, context);
    for (size_t kind = 0; !found && kind < DEFINITION_KIND_COUNT; kind++) {
        const struct definition *definition =
            table_get(&script->definitions.of_kind[kind], search->key);
        found = definition ? definition->item : NULL;
    }
    return found;
}

static const void *offer_names_in(struct script *script, void *context)
{
    const struct object_search *search = context;
    for (uint32_t i = 0; i < script->objects.count && may_suggest(search->workspace); i++)
        suggestion_offer_symbol(search->suggestion,
                                declared_symbol(name_of(script->objects.items[i])));
    for (uint32_t i = 0; !search->are_objects && i < script->definition_list.count; i++) {
        const struct item *item = script->definition_list.items[i]->item;
        if (item->kind != ITEM_OBJECT && may_suggest(search->workspace))
            suggestion_offer_symbol(search->suggestion, declared_symbol(&item->name));
    }
    return NULL;
}

static bool hint_name(struct object_search search, struct script *script, const struct word *wanted,
                      struct diagnostics *diagnostics)
{
    struct suggestion suggestion = suggestion_for(wanted, SYMBOL_DECLARED);
    search.suggestion = &suggestion;
    if (diagnostics->was_listed)
        search_imports(search.workspace, script, NULL, offer_names_in, &search);
    return hint_suggestion(diagnostics, &suggestion);
}

bool hint_parent_name(struct workspace *workspace, const struct word *wanted,
                      struct diagnostics *diagnostics)
{
    return hint_name((struct object_search){workspace, .are_objects = true},
                     script_of(wanted->where), wanted, diagnostics);
}

/* A name is imported with all its meanings, as when a system and its material share it. */
static void observe_import(const struct import *import, const struct script *script)
{
    for (uint32_t i = 0; i < script->objects.count; i++)
        if (word_is(import->name, name_of(script->objects.items[i])->text))
            observe_use(import->name, declared_symbol(name_of(script->objects.items[i])));
}

void check_imported_name(struct workspace *workspace, const struct import *import,
                         struct diagnostics *diagnostics)
{
    const char *name = import->name->text;
    if (word_is(import->name, "*"))
        return;
    struct object_search search = {workspace, .key = name};
    const struct item *found =
        search_imports(workspace, import->script, name, anything_in, &search);
    if (!found) {
        report(diagnostics, import->name->where, WARNING_NOT_IMPORTED, import->file->text, name);
        hint_name(search, import->script, import->name, diagnostics);
    } else if (observer_of(import->name->where)) {
        observe_use(import->name, declared_symbol(name_of(found)));
        observe_import(import, script_of(found->where));
    }
}
