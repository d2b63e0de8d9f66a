#include "grammar/tree_builder.h"

#include "base/number.h"
#include "grammar/foreign_words.h"
#include "grammar/syntax_errors.h"
#include "grammar/tokens.h"

static uint32_t depth_with(uint32_t depth, uint32_t child_depth)
{
    return depth > child_depth ? depth : child_depth + 1;
}

static uint32_t depth_with_expressions(uint32_t depth, const struct expression *const *children,
                                       size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (children[i])
            depth = depth_with(depth, children[i]->depth);
    return depth;
}

static uint32_t depth_with_statements(uint32_t depth, statement_array children)
{
    for (uint32_t i = 0; i < children.count; i++)
        depth = depth_with(depth, children.items[i]->depth);
    return depth;
}

static void limit_depth(struct parser *parser, struct location where, uint32_t depth)
{
    if (depth >= MAX_TREE_DEPTH)
        too_deep(parser, where, "this code is chained or nested", MAX_TREE_DEPTH);
}

const struct expression *new_expression(struct parser *parser, struct expression expression)
{
    expression.depth =
        depth_with_expressions(0, expression.operands.items, expression.operands.count);
    limit_depth(parser, expression.where, expression.depth);
    const struct expression *made = arena_copy(parser->arena, &expression, 1, sizeof expression);
    if (parser->list)
        PUSH(parser->arena, parser->list->expressions, made);
    return made;
}

const struct expression *new_leaf(struct parser *parser, enum expression_kind kind,
                                  struct word word)
{
    struct expression leaf = {kind, .where = word.where, .name = word};
    if (kind == EXPRESSION_NUMBER)
        number_read(word.text, &leaf.number);
    return new_expression(parser, leaf);
}

expression_array new_operands(struct parser *parser, const struct expression *const operands[3])
{
    expression_array array = {0};
    for (size_t i = 0; i < 3 && operands[i]; i++)
        PUSH(parser->arena, array, operands[i]);
    return array;
}

const struct statement *new_statement(struct parser *parser, struct statement statement)
{
    const struct expression *const parts[] = {statement.target, statement.value, statement.limit,
                                              statement.at, statement.towards};
    uint32_t depth = depth_with_expressions(0, parts, COUNT_OF(parts));
    depth = depth_with_expressions(depth, statement.arguments.items, statement.arguments.count);
    depth = depth_with_statements(depth, statement.body);
    statement.depth = depth_with_statements(depth, statement.otherwise);
    limit_depth(parser, statement.where, statement.depth);
    return arena_copy(parser->arena, &statement, 1, sizeof statement);
}

static const char *advice_on_unused(struct parser *parser, const struct expression *value)
{
    const struct foreign_word *foreign =
        value->kind == EXPRESSION_NAME
            ? find_foreign_word(FOREIGN_STATEMENT, NULL, value->name.text)
            : NULL;
    if (foreign)
        return foreign_advice(parser->arena, foreign);
    if (value->kind == EXPRESSION_NAME && word_is(&value->name, "continue"))
        return "there is no 'continue'; put the rest of the loop in an 'if'";
    if (value->op == OPERATOR_EQUAL)
        return "assign with '='";
    if (value->op == OPERATOR_NEGATE)
        return "to carry a line on, end it with the operator";
    return "a statement assigns, calls, or starts with a keyword such as 'let' or 'kill'";
}

const struct statement *new_call_statement(struct parser *parser, const struct expression *call)
{
    if (call->kind != EXPRESSION_CALL)
        syntax_error(parser, call->where, "nothing is done with this value",
                     advice_on_unused(parser, call));
    return new_statement(parser,
                         (struct statement){STATEMENT_CALL, .where = call->where, .value = call});
}

static void refuse_repeat(struct parser *parser, struct location keyword)
{
    syntax_error(parser, keyword, "this is given twice", "remove one of them");
}

void set_clause(struct parser *parser, const struct expression **clause, struct location keyword,
                const struct expression *value)
{
    if (*clause)
        refuse_repeat(parser, keyword);
    *clause = value;
}

void set_attached(struct parser *parser, struct statement *statement, struct location keyword)
{
    if (statement->kind == STATEMENT_EMIT)
        syntax_error(parser, keyword, "what 'emit' makes cannot be attached",
                     "write: start CHILD attached, or: play SYSTEM attached");
    else if (statement->is_attached)
        refuse_repeat(parser, keyword);
    statement->is_attached = true;
}

struct word signed_word(struct parser *parser, struct location sign, struct word word)
{
    return (struct word){.text = arena_format(parser->arena, "-%s", word.text),
                         .where = location_span(sign, word.where)};
}

struct item *begin_item(struct parser *parser, enum item_kind kind, struct location where,
                        struct parameter declared)
{
    struct item *item = NEW(parser->arena, struct item);
    *item = (struct item){kind, where, .type = declared.type, .name = declared.name};
    if (parser->object_count > 0) {
        PUSH(parser->arena, parser->objects[parser->object_count - 1]->items, item);
        return item;
    }
    item->end = location_end(parser->current.word.where);
    parser->top_item = item;
    PUSH(parser->arena, parser->top_items, item);
    return item;
}

void end_property(struct parser *parser, struct item *item, struct location where)
{
    item->where = where;
    /* Prose and unknown lines hold colons too, and get a warning of their own. */
    if (item->parents.count > 0 && item->words.count > 0 && parser->object_count > 0) {
        const struct word *last = &item->parents.items[item->parents.count - 1];
        report(&parser->tree.diagnostics, location_span(item->parents.items[0].where, last->where),
               WARNING_COLON);
        hint(&parser->tree.diagnostics, "put a name that has a colon in quotes");
    }
    item->parents = (word_array){0};
}

static word_array words_from(word_array words, uint32_t first)
{
    return (word_array){words.items + first, words.count - first, 0};
}

void open_object(struct parser *parser, struct item *item, struct location where)
{
    if (!item && where.source) {
        report(&parser->tree.diagnostics, where, WARNING_HEADLESS_BLOCK);
        hint(&parser->tree.diagnostics, "say what it is, as in: emitter Point");
    }
    if (!item)
        item = NEW(parser->arena, struct item);
    item->kind = ITEM_OBJECT;
    item->where = where;
    if (word_is(&item->name, "abstract") && !item->name.is_quoted && item->words.count > 0) {
        item->is_abstract = true;
        item->name = item->words.items[0];
        item->words = words_from(item->words, 1);
    }
    parser->objects[parser->object_count++] = item;
}

void split_setting(struct item *setting, word_array words)
{
    static const char *const with_values[] = {"range", "sets", "one_of", "resets", NULL};
    const bool is_qualified = words.count > 2 && is_among(with_values, words.items[1].text);
    const bool has_type = words.count > 1 && !is_qualified;
    if (has_type)
        setting->type = words.items[0];
    setting->name = words.items[has_type];
    setting->words = words_from(words, has_type + 1U);
}

void refuse_qualifiers(struct parser *parser, const struct item *setting)
{
    if (setting->words.count > 0)
        syntax_error(parser, setting->words.items[0].where, "this must come after the value",
                     "write: setting NAME = VALUE range LOW HIGH");
}
