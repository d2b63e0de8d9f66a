#include "tests/support/outline.h"

#include "base/number.h"
#include "grammar/diagnostic_text.h"
#include "grammar/source.h"

#include <locale.h>

static struct arena arena;

struct arena *outline_arena(void)
{
    return &arena;
}

int outline_leave(void **state)
{
    (void)setlocale(LC_ALL, "C");
    arena_free(&arena);
    return scratch_leave(state);
}

bool enter_german_locale(void)
{
    if (!scratch_exists("/usr/share/i18n/locales/de_DE"))
        return false;
    assert_exit(run_shell("localedef -i de_DE -f ISO-8859-1 ./de_DE"), 0);
    setenv("LOCPATH", path_resolved(&arena, "."), 1);
    assert_non_null(setlocale(LC_NUMERIC, "de_DE"));
    assert_string_equal(scratch_format("%g", 0.5), "0,5");
    return true;
}

#define PUT(...) text_format(&arena, out, __VA_ARGS__)

static const char *const operators[] = {
#define X(name, spelling) spelling,
    OPERATORS(X)
#undef X
};

static const char *spell(const struct expression *expression);

static const char *spell_all(expression_array expressions)
{
    struct text text = {0}, *out = &text;
    for (uint32_t i = 0; i < expressions.count; i++)
        PUT("%s%s", i ? ", " : "", spell(expressions.items[i]));
    return text.bytes ? text.bytes : "";
}

static const char *spell(const struct expression *expression)
{
    const struct expression *const *operands = expression->operands.items;
    const char *name = expression->name.text, *op = operators[expression->op];
    switch (expression->kind) {
    case EXPRESSION_NUMBER:
        return number_spell(&arena, (float)expression->number);
    case EXPRESSION_STRING:
        return arena_format(&arena, "\"%s\"", name);
    case EXPRESSION_NAME:
        return name;
    case EXPRESSION_UNARY:
        return arena_format(&arena, "(%s %s)", op, spell(operands[0]));
    case EXPRESSION_BINARY:
        return arena_format(&arena, "(%s %s %s)", spell(operands[0]), op, spell(operands[1]));
    case EXPRESSION_CHOICE:
        return arena_format(&arena, "(%s ? %s : %s)", spell(operands[0]), spell(operands[1]),
                            spell(operands[2]));
    case EXPRESSION_CALL:
        return arena_format(&arena, "%s(%s)", name, spell_all(expression->operands));
    case EXPRESSION_PAIR:
        return arena_format(&arena, "%s: %s", spell(operands[0]), spell(operands[1]));
    case EXPRESSION_MEMBER:
        return arena_format(&arena, "%s.%s", spell(operands[0]), name);
    case EXPRESSION_INDEX:
        return arena_format(&arena, "%s[%s]", spell(operands[0]), spell(operands[1]));
    }
    return "?";
}

static void put_name(struct text *out, const struct word *type, const struct word *name)
{
    if (type->text)
        PUT(" <%s>", type->text);
    if (name->text)
        PUT(" %s", name->text);
}

static void put_block(struct text *out, statement_array block);

static void put_statement(struct text *out, const struct statement *statement)
{
    static const char *const keywords[] = {
        [STATEMENT_LET] = "LET",         [STATEMENT_IF] = "IF",
        [STATEMENT_FOR_RANGE] = "FOR",   [STATEMENT_FOR_EACH] = "EACH",
        [STATEMENT_BREAK] = "BREAK",     [STATEMENT_RETURN] = "RETURN",
        [STATEMENT_CALL] = "CALL",       [STATEMENT_KILL] = "KILL",
        [STATEMENT_ENABLE] = "ENABLE",   [STATEMENT_DISABLE] = "DISABLE",
        [STATEMENT_SIGNAL] = "SIGNAL",   [STATEMENT_NOTIFY] = "NOTIFY",
        [STATEMENT_EMIT] = "EMIT",       [STATEMENT_START] = "START",
        [STATEMENT_DISCARD] = "DISCARD", [STATEMENT_PLAY] = "PLAY",
    };
    if (statement->kind == STATEMENT_ASSIGN)
        PUT("%s %s=", spell(statement->target), statement->op ? operators[statement->op] : "");
    else
        PUT("%s", keywords[statement->kind]);
    put_name(out, &statement->type, &statement->name);
    if (statement->value)
        PUT(" %s", spell(statement->value));
    if (statement->limit)
        PUT(" TO %s", spell(statement->limit));
    for (uint32_t i = 0; i < statement->params.count; i++)
        PUT(" %s", statement->params.items[i].text);
    if (statement->arguments.count)
        PUT("(%s)", spell_all(statement->arguments));
    if (statement->at)
        PUT(" AT %s", spell(statement->at));
    if (statement->towards)
        PUT(" TOWARDS %s", spell(statement->towards));
    if (statement->is_attached)
        PUT(" ATTACHED");
    if (statement->body.count)
        put_block(out, statement->body);
    if (statement->otherwise.count) {
        PUT(" ELSE");
        put_block(out, statement->otherwise);
    }
}

static void put_block(struct text *out, statement_array block)
{
    PUT(" {");
    for (uint32_t i = 0; i < block.count; i++) {
        PUT("%s", i ? "; " : "");
        put_statement(out, block.items[i]);
    }
    PUT("}");
}

static void put_words(struct text *out, word_array words)
{
    for (uint32_t i = 0; i < words.count; i++)
        PUT(words.items[i].is_quoted ? " \"%s\"" : " %s", words.items[i].text);
}

/* Each item's outline starts with a space. */
static void put_item(struct text *out, const struct item *item)
{
    static const char *const keywords[] = {
        [ITEM_CONST] = " CONST",         [ITEM_LET] = " LET",         [ITEM_PARAM] = " PARAM",
        [ITEM_ATTRIBUTE] = " ATTRIBUTE", [ITEM_SETTING] = " SETTING", [ITEM_FUNCTION] = " FUNCTION",
        [ITEM_HANDLER] = " ON",
    };
    static const char *const triggers[] = {"SPAWN", "UPDATE", "AGE",  "EVERY",  "WHEN",   "SIGNAL",
                                           "DEATH", "START",  "TIME", "FINISH", "VERTEX", "PIXEL"};
    _Static_assert(sizeof triggers / sizeof *triggers == TRIGGER_PIXEL + 1,
                   "a trigger has no name");
    PUT("%s%s%s%s", item->is_broken ? " BROKEN" : "", item->is_abstract ? " ABSTRACT" : "",
        item->is_system ? " SYSTEM" : "", keywords[item->kind] ? keywords[item->kind] : "");
    if (item->kind == ITEM_HANDLER)
        PUT(" %s", triggers[item->trigger]);
    put_name(out, &item->type, &item->name);
    for (uint32_t i = 0; i < item->parameters.count; i++)
        put_name(out, &item->parameters.items[i].type, &item->parameters.items[i].name);
    if (item->value)
        PUT(" = %s%s", spell(item->value), item->is_percent ? " PERCENT" : "");
    if (item->condition)
        PUT(" WHERE %s", spell(item->condition));
    put_words(out, item->words);
    PUT("%s", item->parents.count ? " :" : "");
    put_words(out, item->parents);
    if (item->kind == ITEM_OBJECT)
        PUT(" {%s}", outline_items(item->items));
    if (item->kind == ITEM_HANDLER || item->kind == ITEM_FUNCTION)
        put_block(out, item->code);
}

const char *outline_items(item_array items)
{
    struct text text = {0}, *out = &text;
    for (uint32_t i = 0; i < items.count; i++) {
        PUT("%s", i ? ";" : "");
        put_item(out, items.items[i]);
    }
    return text.bytes ? text.bytes + 1 : "";
}

const char *outline_diagnostics(const struct diagnostics *diagnostics)
{
    struct text text = {0}, *out = &text;
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        const mote_diagnostic diagnostic = format_diagnostic(&arena, &diagnostics->list.items[i]);
        PUT("%s%u:%u %s", i ? "; " : "", diagnostic.line, diagnostic.column, diagnostic.id);
    }
    return text.bytes ? text.bytes : "";
}

const char *full_diagnostics(const struct diagnostics *diagnostics)
{
    struct text text = {0}, *out = &text;
    for (uint32_t i = 0; i < diagnostics->list.count; i++)
        PUT("%s", format_diagnostic(&arena, &diagnostics->list.items[i]).text);
    return text.bytes ? text.bytes : "";
}

static struct path path_of(const char *path)
{
    return (struct path){path, path_join(&arena, path_resolved(&arena, "."), path)};
}

struct loaded load_path(const char *path, const char *search_path)
{
    const struct loaded loaded = {workspace_create(&arena, &(mote_files){0}),
                                  NEW(&arena, struct diagnostics)};
    loaded.diagnostics->arena = &arena;
    if (search_path)
        workspace_add_path(loaded.workspace, path_of(search_path));
    workspace_load(loaded.workspace, path_of(path), true, loaded.diagnostics);
    return loaded;
}

struct loaded load_script(const char *text)
{
    scratch_write("main.particle", text);
    return load_path("main.particle", NULL);
}

const char *outline_systems(struct loaded loaded)
{
    struct text text = {0}, *out = &text;
    const struct item *system;
    for (size_t i = 0; (system = workspace_system(loaded.workspace, i)); i++)
        PUT("%s%s", i ? ", " : "", system->words.items[0].text);
    return text.bytes ? text.bytes : "";
}

struct word name_in(struct loaded loaded, const char *system, const char *name)
{
    const struct item *item = workspace_system_named(loaded.workspace, system);
    assert_non_null(item);
    return (struct word){.text = name, .where = item->where};
}
