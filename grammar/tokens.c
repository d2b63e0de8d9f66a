#include "grammar/tokens.h"

#include "grammar/scanner.h"
#include "grammar/syntax_errors.h"

static const struct token *peek(struct parser *parser)
{
    if (!parser->has_ahead) {
        scan(parser->flex);
        parser->has_ahead = true;
        parser->token_count++;
    }
    return &parser->scanned;
}

static struct token take(struct parser *parser)
{
    const struct token token = *peek(parser);
    parser->has_ahead = false;
    return token;
}

static struct token end_of_line(const struct parser *parser)
{
    const struct location where = {parser->source, location_end(parser->current.word.where), 0};
    return (struct token){TOKEN_END, {.where = where}};
}

/* The count of an `emit` comes before any clause, and may be a variable called `at`. */
static bool may_begin_clause(const struct parser *parser)
{
    const script_token_kind_t first = parser->line_start.kind, last = parser->current.kind;
    return (first == TOKEN_PLAY || (first == TOKEN_EMIT && parser->previous.kind != TOKEN_EMIT)) &&
           (ends_operand(last) || last == TOKEN_ATTACHED);
}

static script_token_kind_t clause_named(const struct word *name)
{
    if (word_is(name, "at"))
        return TOKEN_AT;
    if (word_is(name, "towards"))
        return TOKEN_TOWARDS;
    return word_is(name, "attached") ? TOKEN_ATTACHED : TOKEN_NAME;
}

static struct token next_token(struct parser *parser)
{
    bool has_ended = false;
    for (; peek(parser)->kind == TOKEN_NEWLINE || peek(parser)->kind == TOKEN_SURPLUS_BRACE;
         take(parser))
        has_ended = true;

    const script_token_kind_t kind = peek(parser)->kind;
    if (is_open(kind) || kind == TOKEN_ELSE || kind == TOKEN_INHERITS ||
        (parser->current.kind == TOKEN_ELSE && kind == TOKEN_IF))
        return take(parser);
    if ((has_ended || is_close(kind) || kind == TOKEN_YYEOF) && parser->current.kind != TOKEN_END)
        return end_of_line(parser);

    struct token token = take(parser);
    if (kind == '%' && (peek(parser)->kind == TOKEN_OPEN_CODE ||
                        (peek(parser)->kind == ',' && !parser->bracket_count)))
        token.kind = TOKEN_PERCENT;
    else if (kind == TOKEN_NAME && may_begin_clause(parser))
        token.kind = clause_named(&token.word);
    return token;
}

static void advance(struct parser *parser)
{
    const struct token token = next_token(parser);
    const script_token_kind_t last = parser->current.kind;
    const bool is_first = last == TOKEN_END || is_open(last) || is_close(last);
    if (parser->list && token.word.where.length > 0)
        PUSH(parser->arena, parser->list->tokens,
             (struct listed_token){token.kind, token.word.where, is_first});
    if (is_first) {
        parser->line_start = token;
        if (parser->open_blocks == 0)
            parser->top_item = NULL;
    }
    if (parser->top_item)
        parser->top_item->end = location_end(token.word.where);
    if (token.kind == TOKEN_END || is_open(token.kind))
        parser->is_skipping_line = false;
    parser->open_blocks += is_open(token.kind);
    parser->open_blocks -= is_close(token.kind);
    parser->before_previous = parser->previous.word.where;
    parser->previous = parser->current;
    parser->current = token;
}

void list_comment(struct parser *parser, struct location where)
{
    if (parser->list)
        PUSH(parser->arena, parser->list->comments, where);
}

int script_lex(SCRIPT_STYPE *value, struct location *where, struct parser *parser)
{
    if (!parser->is_giving_up)
        advance(parser);
    value->TOKEN_WORD = parser->current.word;
    *where = parser->current.word.where;
    return parser->is_giving_up || must_stop(parser) ? TOKEN_YYEOF : parser->current.kind;
}

bool skip_item(struct parser *parser)
{
    while (parser->current.kind != TOKEN_YYEOF && !must_stop(parser)) {
        if (parser->open_blocks == 0 && parser->current.kind == TOKEN_END)
            return true;
        advance(parser);
    }
    return false;
}
