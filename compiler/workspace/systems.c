#include "compiler/workspace/systems.h"

#include "compiler/workspace/loading.h"
#include "compiler/workspace/workspace_state.h"
#include "grammar/source.h"

struct listed_system {
    const struct item *item;
    uint32_t index; /* in its list's `all`, unless its load was undone */
};

static const struct item *find_listed(const struct system_list *list, const char *name)
{
    const struct listed_system *system = table_get(&list->names, name);
    const bool was_undone =
        system && (system->index >= list->all.count || list->all.items[system->index] != system);
    return system && !was_undone ? system->item : NULL;
}

static void append(struct arena *arena, struct system_list *list, const struct item *item)
{
    struct listed_system *system = NEW(arena, struct listed_system);
    *system = (struct listed_system){item, list->all.count};
    table_put(arena, &list->names, name_of(item)->text, system);
    PUSH(arena, list->all, system);
    if (!item->is_broken)
        PUSH(arena, list->usable, item);
}

static void report_hidden(struct diagnostics *diagnostics, const struct item *hidden,
                          const struct item *required)
{
    report(diagnostics, hidden->words.items[0].where, NOTE_SYSTEM_HIDDEN, name_of(hidden)->text);
    if (diagnostics->was_listed)
        hint(diagnostics, "that is at %s:%u; rename one to have both", required->where.source->path,
             position_of(required->where).line);
}

void add_system(struct workspace *workspace, const struct item *item, enum load_kind kind,
                bool is_imported, struct diagnostics *diagnostics)
{
    struct systems *systems = &workspace->systems;
    const struct item *required = find_listed(&systems->required, name_of(item)->text);
    const struct item *optional = find_listed(&systems->optional, name_of(item)->text);
    const struct item *first = required || kind == LOAD_REQUIRED ? required : optional;
    if (first) {
        /* A script may give its own system the name of one that it imports. */
        if (first == item || is_imported)
            return;
        if (required && kind == LOAD_OPTIONAL)
            report_hidden(diagnostics, item, required);
        else
            report_duplicate(diagnostics, first, item);
        return;
    }
    append(workspace->arena, kind == LOAD_REQUIRED ? &systems->required : &systems->optional, item);
    if (optional && optional != item) {
        report_hidden(diagnostics, optional, item);
        systems->displaced++;
    }
}

void show_optional_systems(struct workspace *workspace)
{
    struct systems *systems = &workspace->systems;
    systems->shown_optional.count = 0;
    for (uint32_t i = 0; i < systems->optional.usable.count; i++) {
        const struct item *system = systems->optional.usable.items[i];
        if (workspace_system_is_optional(workspace, system))
            PUSH(workspace->arena, systems->shown_optional, system);
    }
}

const struct item *workspace_system(const struct workspace *workspace, size_t index)
{
    const item_array *required = &workspace->systems.required.usable;
    const item_array *optional = &workspace->systems.shown_optional;
    if (index < required->count)
        return required->items[index];
    index -= required->count;
    return index < optional->count ? optional->items[index] : NULL;
}

const struct item *workspace_system_named(const struct workspace *workspace, const char *name)
{
    const struct item *required = find_listed(&workspace->systems.required, name);
    return required ? required : find_listed(&workspace->systems.optional, name);
}

bool workspace_system_is_optional(const struct workspace *workspace, const struct item *system)
{
    return !find_listed(&workspace->systems.required, name_of(system)->text);
}

uint32_t workspace_displaced_systems(const struct workspace *workspace)
{
    return workspace->systems.displaced;
}
