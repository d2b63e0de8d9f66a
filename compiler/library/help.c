/* Describes emitter and affector types, from their declarations and the comments on them. */
#include "base/characters.h"
#include "compiler/library/library.h"
#include "grammar/diagnostic_text.h"
#include "grammar/source.h"

typedef ARRAY(const mote_setting_help *) setting_help_array;

static const char *line_start(const char *text, const char *place)
{
    while (place > text && !is_line_end(place[-1]))
        place--;
    return place;
}

static const char *line_above(const char *text, const char *line)
{
    const bool is_crlf = line - text >= 2 && line[-1] == '\n' && line[-2] == '\r';
    return line_start(text, line - 1 - is_crlf);
}

/* What follows the slashes, if only blanks come before them. */
static const char *comment_at(const char *place)
{
    place += strspn(place, " \t");
    return strncmp(place, "//", 2) == 0 ? place + strspn(place, "/") : NULL;
}

/* Each run of blanks and line ends becomes one space. */
static void append_words(struct arena *arena, struct text *text, const char *start, const char *end)
{
    while ((start += strspn(start, " \t\r\n")) < end) {
        const size_t length = strcspn(start, " \t\r\n");
        text_append(arena, text, " ", text->length > 0);
        text_append(arena, text, start, start + length < end ? length : (size_t)(end - start));
        start += length;
    }
}

static const char *finished(struct arena *arena, const struct text *text)
{
    return printable_text(arena, text->bytes ? text->bytes : "");
}

/* The comment at the end of an item's line, or else those directly above it. */
static const char *meaning_of(struct arena *arena, const struct item *item)
{
    const char *text = item->where.source->text;
    struct text meaning = {0};
    const char *trailing = comment_at(text + location_end(item->where));
    if (trailing) {
        append_words(arena, &meaning, trailing, trailing + strcspn(trailing, "\r\n"));
        return finished(arena, &meaning);
    }
    const char *line = line_start(text, text + item->where.offset);
    if (line + strspn(line, " \t") != text + item->where.offset)
        return "";
    while (line > text && comment_at(line_above(text, line)))
        line = line_above(text, line);
    for (const char *comment; (comment = comment_at(line)); line += strspn(line, "\r\n")) {
        line = comment + strcspn(comment, "\r\n");
        append_words(arena, &meaning, comment, line);
    }
    return finished(arena, &meaning);
}

static const char *declaration_of(struct arena *arena, const struct item *setting)
{
    const char *text = setting->where.source->text;
    struct text declaration = {0};
    append_words(arena, &declaration, text + location_end(setting->name.where),
                 text + location_end(setting->where));
    return finished(arena, &declaration);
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
                setting->meaning = meaning_of(arena, item);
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
        .meaning = meaning_of(&task->generation->arena, definition->item),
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
