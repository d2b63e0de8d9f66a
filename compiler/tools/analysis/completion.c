/* The compiler is given an unknown name at the cursor, and offers what it could have meant. Only
 * keywords, which are not looked up, come from the manual. */
#include "compiler/tools/analysis/completion.h"

#include "base/characters.h"
#include "compiler/tools/analysis/probe.h"

struct completer {
    struct arena *arena;
    struct workspace *workspace;
    struct tree_place place; /* of the marker */
    struct table names;
    struct completions completions;
};

static bool is_marked(const struct tree_place *place)
{
    return place->word && strstr(place->word->text, PROBE_MARKER);
}

static bool is_import_line(const struct tree_place *place)
{
    const struct location where = place->item->where;
    return !place->block &&
           strncmp(where.source->text + where.offset, "import ", strlen("import ")) == 0;
}

/* An event that is not known is not kept in the tree, but the parser has made its offers. */
static bool has_kept_marker(const struct script *script, const struct name_index *index,
                            uint32_t offset)
{
    const struct tree_place place = place_at(script, offset);
    if (!is_marked(&place))
        return index->offers.count > 0 && index->offers.items[0].kind == SYMBOL_TRIGGER;
    /* An open quote may run on to one on a later line. */
    if (strpbrk(place.word->text, "\r\n"))
        return false;
    /* These lines mean nothing until they have a file, or a block. */
    const struct item *item = place.item;
    if (is_import_line(&place))
        return item->kind == ITEM_PROPERTY && item->words.count >= 3;
    return item->kind != ITEM_PROPERTY || place.role == ROLE_HEAD || !is_typed_part(item);
}

static bool suits(struct arena *arena, const struct tree_place *place, struct symbol symbol)
{
    /* The manual has an event only for the particles or the system that it can happen to. */
    if (symbol.kind == SYMBOL_TRIGGER)
        return is_among(manual_keywords(arena, MANUAL_HANDLERS),
                        handler_heading(arena, place->item, symbol.name));
    if (place->statement && place->statement->kind == STATEMENT_PLAY && !place->expression &&
        declaration_of_symbol(symbol).item == place->top)
        return false;
    /* Any block can be a parent, but only another of the same class is likely to be meant. */
    const struct item *parent =
        place->role == ROLE_PARENT ? declaration_of_symbol(symbol).item : NULL;
    return !strstr(symbol.name, PROBE_MARKER) &&
           (!parent || (parent->where.offset != place->item->where.offset &&
                        word_is(&parent->name, place->item->name.text)));
}

static void add(struct completer *completer, struct symbol symbol)
{
    struct arena *arena = completer->arena;
    const struct tree_place *place = &completer->place;
    if (table_get(&completer->names, symbol.name) || !suits(arena, place, symbol))
        return;
    const struct completion completion = {
        symbol.name, .text = symbol.name,
        .help = help_on_symbol(arena, completer->workspace, symbol, place)};
    table_put(arena, &completer->names, symbol.name, symbol.name);
    PUSH(arena, completer->completions.list, completion);
    if (symbol.kind <= SYMBOL_FILE && strpbrk(symbol.name, " \t:") &&
        !(place->word && place->word->is_quoted))
        completer->completions.list.items[completer->completions.list.count - 1].text =
            arena_format(arena, "\"%s\"", symbol.name);
}

/* `except` may be null. */
static void add_keywords(struct completer *completer, enum manual_part part, enum symbol_kind kind,
                         const char *const *except)
{
    for (const char *const *name = manual_keywords(completer->arena, part); *name; name++)
        if (!is_among(except, *name))
            add(completer, (struct symbol){kind, .name = *name});
}

static void add_line_starts(struct completer *completer, const struct item *block)
{
    static const char *const only_for_systems[] = {"param", "writable", NULL};
    if (!block) {
        add_keywords(completer, MANUAL_TOP_LEVEL, SYMBOL_KEYWORD, NULL);
        return;
    }
    const enum symbol_class class = class_of_item(block);
    const bool is_image = word_is(&block->name, "image");
    if (is_image || word_is(&block->name, "mesh")) {
        add_keywords(completer, is_image ? MANUAL_IMAGE_LINES : MANUAL_MESH_LINES, SYMBOL_SETTING,
                     NULL);
        add(completer, (struct symbol){SYMBOL_KEYWORD, .name = "let"});
    }
    if (class == CLASS_PART_TYPE)
        add(completer, (struct symbol){SYMBOL_KEYWORD, .name = "setting"});
    if (class == CLASS_SYSTEM || class == CLASS_PART_TYPE)
        add_keywords(completer, MANUAL_DECLARATIONS, SYMBOL_KEYWORD,
                     class == CLASS_SYSTEM ? NULL : only_for_systems);
    if (class != CLASS_ASSET)
        add_keywords(completer, MANUAL_HANDLERS, SYMBOL_KEYWORD, NULL);
}

/* The rest of each keyword that starts with this word, as "on start" is of "system on start". */
static void add_continuations(struct completer *completer, enum manual_part part, const char *first)
{
    const size_t length = strlen(first);
    for (const char *const *name = manual_keywords(completer->arena, part); *name; name++)
        if (strncmp(*name, first, length) == 0 && (*name)[length] == ' ')
            add(completer, (struct symbol){SYMBOL_CHOICE, .name = *name + length + 1});
}

static void add_fitting_keywords(struct completer *completer)
{
    const struct tree_place *place = &completer->place;
    const struct item *item = place->item;
    const uint32_t offset = place->word->where.offset;
    const bool is_after_value =
        item->words.count > 0 && offset >= item->words.items[0].where.offset;
    if (place->statement) {
        if (offset == place->statement->where.offset)
            add_keywords(completer, MANUAL_STATEMENTS, SYMBOL_KEYWORD, NULL);
    } else if (is_import_line(place) && place->role == ROLE_OTHER) {
        const bool is_first = place->word == item->words.items;
        if (is_first || (!word_is(place->word - 1, "from") && !strchr(place->word[-1].text, ',')))
            add(completer, (struct symbol){SYMBOL_CHOICE, .name = is_first ? "*" : "from"});
    } else if (offset == item->where.offset) {
        add_line_starts(completer, place->block);
    } else if (item->kind == ITEM_PROPERTY && place->word == item->words.items && place->block) {
        add_continuations(completer, MANUAL_HANDLERS, item->name.text);
        add_continuations(completer, MANUAL_DECLARATIONS, item->name.text);
    } else if (item->kind == ITEM_SETTING && is_after_value) {
        add_keywords(completer, MANUAL_TYPE_LINES, SYMBOL_KEYWORD,
                     (const char *const[]){"setting", NULL});
    } else if (item->kind == ITEM_PARAM && place->word == item->words.items) {
        add(completer, (struct symbol){SYMBOL_KEYWORD, .name = "range"});
    }
}

/* ---- Where the tree keeps no word ---- */

static const char *start_of_statement(const char *text, uint32_t offset)
{
    while (offset > 0 && !strchr("\r\n{};", text[offset - 1]))
        offset--;
    return text + offset + strspn(text + offset, " \t");
}

static uint32_t start_of_name(const char *text, uint32_t offset)
{
    while (offset > 0 && is_name_character(text[offset - 1]))
        offset--;
    return offset;
}

/* A stand-in that tells whose handler an event is. */
static struct tree_place place_of_event(struct arena *arena, const char *line)
{
    struct item *handler = NEW(arena, struct item);
    handler->is_system = strncmp(line, "system", strlen("system")) == 0;
    return (struct tree_place){.item = handler};
}

/* After a whole `emit`, `start` or `play`, only its clauses can follow. */
static struct completions find_clauses(struct arena *arena, const char *text, uint32_t offset)
{
    struct completions completions = {.start = start_of_name(text, offset)};
    const char *line = start_of_statement(text, offset), *comment = strstr(line, "//");
    if (line >= text + completions.start || !is_blank(text[completions.start - 1]) ||
        (comment && comment < text + offset))
        return completions;
    const char *keyword = arena_text(arena, line, strcspn(line, " \t"));
    for (const char *const *name = manual_clauses(arena, keyword); *name; name++)
        PUSH(arena, completions.list, (struct completion){*name, *name, {.class = CLASS_KEYWORD}});
    return completions;
}

struct completions find_completions(struct editor_project *project, const struct document *document,
                                    uint32_t offset)
{
    struct arena *arena = &project->scratch;
    const char *text = document->script.text;
    const struct analysis *analysis =
        analyse_probe(project, document, offset, has_kept_marker, false);
    if (!analysis)
        return find_clauses(arena, text, offset);
    struct completer completer = {arena, analysis->workspace,
                                  place_at(analysis->roots.items[0], offset),
                                  .completions.start = start_of_name(text, offset)};
    const struct word *word = completer.place.word;
    if (is_marked(&completer.place))
        completer.completions.start =
            word->where.offset + (word->is_quoted && word->where.offset < offset);
    else
        completer.place = place_of_event(arena, start_of_statement(text, offset));

    /* A call that lacks arguments does not get as far as looking for the file. */
    const struct expression *expression = completer.place.expression;
    if (expression && expression->kind == EXPRESSION_STRING && analysis->index.offers.count == 0)
        workspace_offer_files(analysis->workspace, &expression->name, is_image_file);
    for (uint32_t i = 0; i < analysis->index.offers.count; i++)
        add(&completer, analysis->index.offers.items[i]);
    if (completer.place.word)
        add_fitting_keywords(&completer);
    return completer.completions;
}
