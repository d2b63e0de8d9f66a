#include "compiler/tools/format/indentation.h"

/* No line starts further right than this to be under a value, as it would have no room left. */
enum { MAX_ALIGNED_COLUMN = 100 };

/* Where a statement, or a bracket in it, puts the lines that continue it. */
struct margin {
    uint32_t column;
    uint32_t closing_column; /* for a line that starts with the closing bracket */
};

struct indenter {
    struct margin margins[MAX_NESTING + 1]; /* the statement's, and then each open bracket's */
    uint32_t brackets;
    uint32_t line_start; /* the column at which this line starts */
};

static bool opens_bracket(script_token_kind_t kind)
{
    return kind == '(' || kind == '[';
}

static bool closes_bracket(script_token_kind_t kind)
{
    return kind == ')' || kind == ']';
}

static bool introduces_value(script_token_kind_t kind)
{
    return kind == '=' || (kind >= TOKEN_ADD_TO && kind <= TOKEN_REMAINDER_BY) ||
           kind == TOKEN_RETURN || kind == TOKEN_IF || kind == TOKEN_WHEN || kind == TOKEN_ON;
}

/* `token` is the piece itself, or the token that a comment stands before. It may be null. */
static uint32_t indentation_of(const struct indenter *indenter, const struct piece *piece,
                               const struct piece *token)
{
    if (!token || token->is_first || is_open(token->kind) || token->kind == TOKEN_IF)
        return piece->depth * INDENT;
    const struct margin *margin = &indenter->margins[indenter->brackets];
    return closes_bracket(piece->kind) ? margin->closing_column : margin->column;
}

/* Later lines start under what follows the token, or else one step in from the token's line. */
static struct margin margin_after(const struct indenter *indenter, const struct piece *token,
                                  const struct piece *next)
{
    const uint32_t column = column_after(token, token->column) + next->spaces;
    if (next->breaks == 0 && next->kind != TOKEN_COMMENT && column <= MAX_ALIGNED_COLUMN)
        return (struct margin){column, token->column};
    return (struct margin){indenter->line_start + INDENT, indenter->line_start};
}

static void follow_token(struct indenter *indenter, const struct piece *token)
{
    if (token->is_first)
        indenter->margins[0] = (struct margin){.column = (token->depth + 1) * INDENT};
    if (closes_bracket(token->kind) && indenter->brackets > 0)
        indenter->brackets--;
    else if (opens_bracket(token->kind))
        indenter->margins[++indenter->brackets] = margin_after(indenter, token, token + 1);
    else if (indenter->brackets == 0 && introduces_value(token->kind))
        indenter->margins[0] = margin_after(indenter, token, token + 1);
}

void indent_lines(piece_array pieces)
{
    struct indenter indenter = {0};
    uint32_t column = 0, token = 0;
    for (uint32_t i = 0; i < pieces.count; i++) {
        struct piece *piece = &pieces.items[i];
        while (token < i || (token < pieces.count && pieces.items[token].kind == TOKEN_COMMENT))
            token++;
        if (piece->breaks > 0) {
            piece->spaces = indenter.line_start = indentation_of(
                &indenter, piece, token < pieces.count ? &pieces.items[token] : NULL);
            column = 0;
        }
        piece->column = column + piece->spaces;
        column = column_after(piece, piece->column);
        if (token == i && i + 1 < pieces.count)
            follow_token(&indenter, piece);
    }
}
