#include "compiler/tools/analysis/symbol_help.h"

#include "compiler/system/part.h"
#include "compiler/tools/analysis/forms.h"
#include "compiler/workspace/comments.h"
#include "grammar/source.h"

enum { MAX_EXCERPT_BYTES = 240 };

const char *excerpt_of_source(struct arena *arena, struct location where)
{
    const char *start = where.source->text + where.offset;
    if (where.length <= MAX_EXCERPT_BYTES)
        return on_one_line(arena, start, start + where.length);
    return arena_format(arena, "%s ...", on_one_line(arena, start, start + MAX_EXCERPT_BYTES));
}

static bool is_part_type(const struct item *item)
{
    return word_is(&item->name, "emitter_type") || word_is(&item->name, "affector_type");
}

enum symbol_class class_of_item(const struct item *item)
{
    static const enum symbol_class classes[] = {
        [ITEM_PROPERTY] = CLASS_SETTING,    [ITEM_OBJECT] = CLASS_ASSET,
        [ITEM_BINDING] = CLASS_SETTING,     [ITEM_CONST] = CLASS_CONSTANT,
        [ITEM_LET] = CLASS_LOCAL,           [ITEM_PARAM] = CLASS_PARAM,
        [ITEM_ATTRIBUTE] = CLASS_ATTRIBUTE, [ITEM_SETTING] = CLASS_SETTING,
        [ITEM_FUNCTION] = CLASS_FUNCTION,   [ITEM_HANDLER] = CLASS_EVENT};
    if (item->kind != ITEM_OBJECT)
        return is_set_line(item) ? CLASS_CONSTANT : classes[item->kind];
    if (is_typed_part(item) || word_is(&item->name, "group"))
        return CLASS_PART;
    if (word_is(&item->name, "particle_system"))
        return CLASS_SYSTEM;
    return is_part_type(item) ? CLASS_PART_TYPE : CLASS_ASSET;
}

/* ---- What is built in ---- */

static const struct manual_entry *find_in_any(const enum manual_part *parts, size_t count,
                                              const char *name)
{
    const struct manual_entry *best = NULL;
    for (size_t i = 0; i < count && !(best && is_tagged_with(best, name)); i++) {
        const struct manual_entry *entry = manual_find(parts[i], name);
        if (entry && (!best || is_tagged_with(entry, name)))
            best = entry;
    }
    return best;
}

#define FIND_IN(name, ...)                               \
    find_in_any((const enum manual_part[]){__VA_ARGS__}, \
                COUNT_OF(((const enum manual_part[]){__VA_ARGS__})), name)

static const struct manual_entry *entry_on_line(const char *name, const struct tree_place *place)
{
    const struct item *block = place->block;
    if (!block)
        return manual_find(MANUAL_TOP_LEVEL, name);
    if (word_is(&block->name, "image"))
        return manual_find(MANUAL_IMAGE_LINES, name);
    if (word_is(&block->name, "mesh"))
        return manual_find(MANUAL_MESH_LINES, name);
    if (word_is(&block->name, "preview"))
        return manual_find(MANUAL_SYSTEM_SETTINGS, "preview");
    if (class_of_item(block) == CLASS_ASSET)
        return NULL;
    return FIND_IN(name, MANUAL_SYSTEM_SETTINGS, MANUAL_DECLARATIONS, MANUAL_HANDLERS);
}

static const struct manual_entry *entry_on_keyword(const char *name, const struct tree_place *place)
{
    if (place->expression && (!strcmp(name, "self") || !strcmp(name, "parent")))
        return manual_find(*name == 's' ? MANUAL_TYPE_LINES : MANUAL_STATEMENTS, name);
    if (place->statement || strcmp(name, "let") == 0)
        return manual_find(MANUAL_STATEMENTS, name);
    if (place->block && (is_part_type(place->block) || place->item->kind == ITEM_SETTING))
        return FIND_IN(name, MANUAL_TYPE_LINES, MANUAL_DECLARATIONS, MANUAL_HANDLERS);
    if (place->block && class_of_item(place->block) != CLASS_ASSET)
        return FIND_IN(name, MANUAL_DECLARATIONS, MANUAL_HANDLERS);
    return entry_on_line(name, place);
}

const char *handler_heading(struct arena *arena, const struct item *handler, const char *event)
{
    return arena_format(arena, "%son %s", handler->is_system ? "system " : "", event);
}

static const struct manual_entry *entry_on(struct arena *arena, struct symbol symbol,
                                           const struct tree_place *place)
{
    const char *name = symbol.name;
    const bool is_in_asset =
        place->top && place->top->kind == ITEM_OBJECT && class_of_item(place->top) == CLASS_ASSET;
    switch (symbol.kind) {
    case SYMBOL_VARIABLE:
        if (is_in_asset)
            return manual_find(
                word_is(&place->top->name, "mesh") ? MANUAL_MESH_LINES : MANUAL_IMAGE_LINES, name);
        return manual_find(MANUAL_VARIABLES, name);
    case SYMBOL_FUNCTION:
        return manual_find(MANUAL_FUNCTIONS, name);
    case SYMBOL_TYPE:
        return manual_find(MANUAL_VALUES, name);
    case SYMBOL_SETTING:
        return entry_on_line(name, place);
    case SYMBOL_BLOCK:
        if (!place->block)
            return manual_find(MANUAL_TOP_LEVEL, name);
        return is_in_asset ? NULL : manual_find(MANUAL_BLOCKS, name);
    case SYMBOL_TRIGGER:
        return manual_find(MANUAL_HANDLERS, handler_heading(arena, place->item, name));
    case SYMBOL_KEYWORD:
        return entry_on_keyword(name, place);
    default:
        return NULL;
    }
}

/* The manual only lists the functions that GLSL has too, under a heading that says so. */
static const char *meaning_of_function(struct arena *arena, const char *name, const char *comment)
{
    const struct manual_entry *entry = manual_find(MANUAL_FUNCTIONS, name);
    if (entry && is_tagged_with(entry, name))
        return entry->text;
    if (!entry || strncmp(entry->topic, "FUNCTIONS/", strlen("FUNCTIONS/")) != 0)
        return *comment || !entry ? comment : entry->text;
    return arena_format(arena, "%s.%s%s", strchr(entry->topic, '/') + 1, *comment ? " " : "",
                        comment);
}

static const char *forms_of_function(struct arena *arena, struct workspace *workspace,
                                     const struct item *function, const char *name)
{
    const name_array forms = function_forms(arena, workspace, function, name);
    struct text text = {0};
    for (uint32_t i = 0; i < forms.count; i++)
        text_format(arena, &text, "%sfunction %s", i ? "\n" : "", forms.items[i]);
    return text.bytes;
}

static struct symbol_help help_on_built_in(struct arena *arena, struct workspace *workspace,
                                           struct symbol symbol, const struct tree_place *place)
{
    static const enum symbol_class classes[] = {
        [SYMBOL_DECLARED] = CLASS_LOCAL,     [SYMBOL_FILE] = CLASS_FILE,
        [SYMBOL_VARIABLE] = CLASS_ATTRIBUTE, [SYMBOL_FUNCTION] = CLASS_FUNCTION,
        [SYMBOL_TYPE] = CLASS_VALUE_TYPE,    [SYMBOL_SETTING] = CLASS_SETTING,
        [SYMBOL_CHOICE] = CLASS_CHOICE,      [SYMBOL_BLOCK] = CLASS_KEYWORD,
        [SYMBOL_TRIGGER] = CLASS_EVENT,      [SYMBOL_KEYWORD] = CLASS_KEYWORD};
    const struct manual_entry *entry = entry_on(arena, symbol, place);
    struct symbol_help help = {classes[symbol.kind], .meaning = entry ? entry->text : NULL};
    if (symbol.kind == SYMBOL_FILE) {
        help.meaning = symbol.detail;
    } else if (symbol.kind == SYMBOL_FUNCTION) {
        help.declaration = forms_of_function(arena, workspace, NULL, symbol.name);
        help.meaning = meaning_of_function(arena, symbol.name, "");
    } else if (symbol.kind == SYMBOL_VARIABLE) {
        help.declaration =
            symbol.detail ? arena_format(arena, "%s %s", symbol.detail, symbol.name) : symbol.name;
    } else if (entry && *entry->tag) {
        help.declaration = without_backticks(arena, entry->tag);
        if (symbol.kind == SYMBOL_SETTING)
            help.default_value = manual_default(arena, entry, symbol.name);
    }
    return help;
}

/* ---- What scripts declare ---- */

struct tree_place declaration_of_symbol(struct symbol symbol)
{
    const struct script *script = script_of(symbol.declared_at);
    return script ? place_at(script, symbol.declared_at.offset) : (struct tree_place){0};
}

/* Puts in the type that the compiler found, where the script states none. */
static const char *with_type(struct arena *arena, struct location whole, const struct word *stated,
                             const struct word *name, const char *type)
{
    if (stated->text || !type || name->where.offset <= whole.offset ||
        name->where.offset > location_end(whole))
        return excerpt_of_source(arena, whole);
    const uint32_t before = name->where.offset - whole.offset;
    return arena_format(
        arena, "%s %s %s",
        excerpt_of_source(arena, (struct location){whole.source, whole.offset, before}), type,
        excerpt_of_source(
            arena, (struct location){whole.source, name->where.offset, whole.length - before}));
}

static const struct item *setting_in(const struct item *type, const char *name)
{
    for (uint32_t i = 0; i < type->items.count; i++)
        if (type->items.items[i]->kind == ITEM_SETTING &&
            word_is(&type->items.items[i]->name, name))
            return type->items.items[i];
    return NULL;
}

static const char *default_of(struct arena *arena, const struct item *type,
                              const struct item *setting)
{
    word_array words;
    if (find_modifier(setting, "sets", &words) && words.count)
        setting = setting_in(type, words.items[0].text);
    if (setting && setting->value)
        return excerpt_of_source(arena, setting->value->where);
    return setting && find_modifier(setting, "one_of", &words) && words.count ? words.items[0].text
                                                                              : NULL;
}

/* A type that gives an inherited setting another default need not explain it again. */
static const char *meaning_of_setting(struct arena *arena, struct workspace *workspace,
                                      const struct item *type, const char *name)
{
    const enum definition_kind kind =
        word_is(&type->name, "emitter_type") ? DEFINITION_EMITTER_TYPE : DEFINITION_AFFECTOR_TYPE;
    for (unsigned depth = 0; type && depth < MAX_NESTING; depth++) {
        const struct item *setting = setting_in(type, name);
        const char *meaning = setting ? comment_on(arena, setting) : "";
        if (*meaning)
            return meaning;
        type = workspace_find_base(workspace, kind, type);
    }
    return NULL;
}

static const char *heading_of(struct arena *arena, const struct item *object)
{
    if (object->words.count == 0)
        return object->name.text;
    const struct location name = name_of(object)->where;
    const struct location rest = {name.source, name.offset,
                                  location_end(object->where) - name.offset};
    struct text text = {0};
    text_format(arena, &text, "%s%s %s", object->is_abstract ? "abstract " : "", object->name.text,
                excerpt_of_source(arena, rest));
    for (uint32_t i = 0; i < object->items.count; i++) {
        const struct item *item = object->items.items[i];
        const bool is_private =
            item->where.source->is_prelude && item->name.text && item->name.text[0] == '_';
        if ((item->kind == ITEM_SETTING || item->kind == ITEM_PARAM) && !is_private)
            text_format(arena, &text, "\n    %s", excerpt_of_source(arena, item->where));
    }
    return text.bytes;
}

static struct symbol_help help_on_item(struct arena *arena, struct workspace *workspace,
                                       struct symbol symbol, const struct tree_place *declared)
{
    const bool names_part = declared->item->kind == ITEM_PROPERTY && !is_set_line(declared->item);
    const struct item *item = names_part && declared->block ? declared->block : declared->item;
    struct symbol_help help = {class_of_item(item), .meaning = comment_on(arena, item)};
    if (item->kind == ITEM_OBJECT) {
        help.declaration = heading_of(arena, item);
    } else if (item->kind == ITEM_FUNCTION) {
        help.declaration = forms_of_function(arena, workspace, item, item->name.text);
        if (item->where.source->is_prelude)
            help.meaning = meaning_of_function(arena, item->name.text, help.meaning);
    } else {
        help.declaration = with_type(arena, item->where, &item->type, &item->name, symbol.detail);
    }
    if (item->kind == ITEM_SETTING && declared->block && is_part_type(declared->block)) {
        help.meaning = meaning_of_setting(arena, workspace, declared->block, item->name.text);
        help.default_value = default_of(arena, declared->block, item);
    }
    return help;
}

struct symbol_help help_on_symbol(struct arena *arena, struct workspace *workspace,
                                  struct symbol symbol, const struct tree_place *place)
{
    const struct tree_place declared = declaration_of_symbol(symbol);
    const struct statement *statement = declared.statement;
    if (!declared.item)
        return help_on_built_in(arena, workspace, symbol, place);
    if (declared.parameter)
        return (struct symbol_help){
            CLASS_LOCAL, .declaration = arena_format(arena, "%s %s", declared.parameter->type.text,
                                                     symbol.name)};
    if (statement)
        return (struct symbol_help){
            CLASS_LOCAL, .declaration = with_type(arena, statement->where, &statement->type,
                                                  &statement->name, symbol.detail)};
    return help_on_item(arena, workspace, symbol, &declared);
}
