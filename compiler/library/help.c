/* Describes emitter and affector types, from their declarations and the comments on them. */
#include "compiler/library/library.h"
#include "compiler/workspace/comments.h"
#include "grammar/source.h"

typedef ARRAY(const mote_setting_help *) setting_help_array;

static const char *declaration_of(struct arena *arena, const struct item *setting)
{
    const char *text = setting->where.source->text;
    return on_one_line(arena, text + location_end(setting->name.where),
                       text + location_end(setting->where));
}

static bool is_private(const struct word *name)
{
    return name->where.source->is_prelude && name->text[0] == '_';
}

/* A type's own settings come first, and hide those of its bases. */
static setting_help_array settings_of(struct task *task, const struct definition *definition)
{
    struct arena *arena = &task->generation->arena;
    setting_help_array settings = {0};
    struct table names = {0};
    const struct item *type = definition->item;
    for (unsigned depth = 0; type && depth < MAX_NESTING; depth++) {
        for (uint32_t i = 0; i < type->items.count; i++) {
            const struct item *item = type->items.items[i];
            if (item->kind != ITEM_SETTING || is_private(&item->name))
                continue;
            mote_setting_help *setting = (mote_setting_help *)table_get(&names, item->name.text);
            if (!setting) {
                setting = NEW(arena, mote_setting_help);
                *setting = (mote_setting_help){item->name.text, declaration_of(arena, item), "",
                                               type->words.items[0].text};
                table_put(&task->arena, &names, setting->name, setting);
                PUSH(arena, settings, setting);
            }
            if (!*setting->meaning)
                setting->meaning = comment_on(arena, item);
        }
        type = workspace_find_base(task->generation->workspace, definition->kind, type);
    }
    return settings;
}

static mote_type_help describe_type(struct task *task, const struct definition *definition)
{
    const struct item *base =
        workspace_find_base(task->generation->workspace, definition->kind, definition->item);
    const setting_help_array settings = settings_of(task, definition);
    return (mote_type_help){
        .name = definition->name,
        .base = base ? base->words.items[0].text : "",
        .meaning = comment_on(&task->generation->arena, definition->item),
        .is_emitter = definition->kind == DEFINITION_EMITTER_TYPE,
        .is_abstract = definition->item->is_abstract,
        .settings = settings.items,
        .setting_count = settings.count,
    };
}

static bool is_public_type(const struct definition *definition)
{
    return (definition->kind == DEFINITION_EMITTER_TYPE ||
            definition->kind == DEFINITION_AFFECTOR_TYPE) &&
           !is_private(&definition->item->words.items[0]);
}

static void add_if_public(struct task *task, const struct definition *definition)
{
    struct generation *generation = task->generation;
    if (is_public_type(definition))
        PUSH(&generation->arena, generation->types, describe_type(task, definition));
}

static void describe_types(struct task *task)
{
    const struct workspace *workspace = task->generation->workspace;
    const struct definition *definition;
    for (size_t i = 0; (definition = workspace_stock_definition(workspace, i)); i++)
        add_if_public(task, definition);
    for (size_t i = 0; (definition = workspace_definition(workspace, i)); i++)
        add_if_public(task, definition);
}

const mote_type_help *mote_library_type(mote_library *library, size_t index)
{
    if (!library)
        return NULL;
    struct generation *generation = library->current;
    if (generation->types.count == 0 && library_run(library, describe_types, NULL) != MOTE_OK)
        generation->types.count = 0;
    return index < generation->types.count ? &generation->types.items[index] : NULL;
}
