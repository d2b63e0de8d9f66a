#include "compiler/tools/format/pieces.h"

#include "base/characters.h"

enum { TAB_WIDTH = 4 };

/* Text that was converted to Windows' line ends twice has "\r\r\n". */
size_t line_end_length(const char *text)
{
    const size_t returns = text[0] != '\r' ? 0 : text[1] != '\r' ? 1 : 2;
    return text[returns] == '\n' ? returns + 1 : returns > 0;
}

static uint32_t advance_column(uint32_t column, const char *text, const char *end)
{
    for (; text < end; text += character_at(text).size)
        column = is_line_end(*text) ? 0
                 : *text == '\t'    ? column + TAB_WIDTH - column % TAB_WIDTH
                                    : column + 1;
    return column;
}

uint32_t column_after(const struct piece *piece, uint32_t column)
{
    return advance_column(column, piece->text, piece_end(piece));
}

static struct piece piece_at(script_token_kind_t kind, struct location where)
{
    return (struct piece){kind, .text = where.source->text + where.offset, .length = where.length};
}

/* An array that grew to this size would leave as much again behind in the arena. */
static piece_array room_for(struct arena *arena, uint32_t count)
{
    return (piece_array){NEW_ARRAY(arena, struct piece, count), 0, count};
}

/* ---- Tokens -------------------------------------------------------------------------------- */

/* The scanner reads a typographic minus sign as two spaces and a '-'. */
static struct piece token_piece(const struct listed_token *token)
{
    struct piece piece = piece_at(token->kind, token->where);
    if (token->where.offset >= 2 && memcmp(piece.text - 2, "\xe2\x88\x92", 3) == 0) {
        piece.text -= 2;
        piece.length += 2;
    }
    piece.is_first = token->is_first;
    return piece;
}

/* The name of a system with no keyword is its whole heading, spaces and all, so it is one piece. */
static piece_array read_tokens(struct arena *arena, const struct token_list *list,
                               name_span_array names)
{
    piece_array tokens = room_for(arena, list->tokens.count);
    uint32_t name = 0;
    for (uint32_t i = 0; i < list->tokens.count; i++) {
        const struct listed_token *token = &list->tokens.items[i];
        while (name < names.count && names.items[name].end <= token->where.offset)
            name++;
        const struct piece piece = token_piece(token);
        if (tokens.count > 0 && name < names.count &&
            names.items[name].start < token->where.offset) {
            struct piece *joined = &tokens.items[tokens.count - 1];
            joined->length = (uint32_t)(piece_end(&piece) - joined->text);
        } else {
            PUSH(arena, tokens, piece);
        }
    }
    return tokens;
}

/* The role goes to the first token after `where` that is not a ')'. */
static void give_role(piece_array tokens, struct location where, enum role role)
{
    const char *end = where.source->text + location_end(where);
    uint32_t low = 0, high = tokens.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (tokens.items[middle].text < end)
            low = middle + 1;
        else
            high = middle;
    }
    while (low < tokens.count && tokens.items[low].kind == ')')
        low++;
    if (low < tokens.count)
        tokens.items[low].role = role;
}

static void give_roles(piece_array tokens, expression_array expressions)
{
    for (uint32_t i = 0; i < expressions.count; i++) {
        const struct expression *expression = expressions.items[i];
        if (expression->kind == EXPRESSION_CALL)
            give_role(tokens, expression->name.where, ROLE_CALL);
        else if (expression->kind == EXPRESSION_BINARY)
            give_role(tokens, expression->operands.items[0]->where, ROLE_OPERATOR);
        else if (expression->kind == EXPRESSION_CHOICE)
            give_role(tokens, expression->operands.items[1]->where, ROLE_OPERATOR);
    }
}

/* ---- Comments, and what lay between pieces ------------------------------------------------- */

static struct piece comment_piece(struct location where)
{
    struct piece comment = piece_at(TOKEN_COMMENT, where);
    while (is_blank(comment.text[comment.length - 1]))
        comment.length--;
    return comment;
}

static piece_array with_comments(struct arena *arena, piece_array tokens,
                                 const struct token_list *list)
{
    piece_array pieces = room_for(arena, tokens.count + list->comments.count);
    uint32_t next = 0;
    for (uint32_t i = 0; i < list->comments.count; i++) {
        struct piece comment = comment_piece(list->comments.items[i]);
        while (next < tokens.count && tokens.items[next].text < comment.text)
            PUSH(arena, pieces, tokens.items[next++]);
        comment.is_first = next == tokens.count || tokens.items[next].is_first;
        /* A system's name may hold a comment. */
        if (next == 0 || piece_end(&tokens.items[next - 1]) <= comment.text)
            PUSH(arena, pieces, comment);
    }
    while (next < tokens.count)
        PUSH(arena, pieces, tokens.items[next++]);
    return pieces;
}

static uint32_t count_breaks(const char *text, const char *end)
{
    uint32_t count = 0;
    while (text < end && count < 2) {
        const size_t length = line_end_length(text);
        count += length > 0;
        text += length ? length : 1;
    }
    return count;
}

piece_array read_pieces(struct arena *arena, const struct source *source,
                        const struct token_list *list, name_span_array names)
{
    const piece_array tokens = read_tokens(arena, list, names);
    give_roles(tokens, list->expressions);
    const piece_array pieces = with_comments(arena, tokens, list);

    const char *gap = source->text + (starts_with_mark(source->text) ? sizeof UTF8_MARK - 1 : 0);
    uint32_t column = 0;
    for (uint32_t i = 0; i < pieces.count; i++) {
        struct piece *piece = &pieces.items[i];
        piece->breaks = i == 0 ? 1 : count_breaks(gap, piece->text);
        piece->source_column = advance_column(column, gap, piece->text);
        column = column_after(piece, piece->source_column);
        gap = piece_end(piece);
    }
    return pieces;
}
