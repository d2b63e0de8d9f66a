#include "compiler/tools/format/spacing.h"

static bool is_sign(const struct piece *piece)
{
    return (piece->kind == '-' || piece->kind == '+') && piece->role != ROLE_OPERATOR;
}

static bool takes_no_space_before(const struct piece *piece)
{
    const script_token_kind_t kind = piece->kind;
    return kind == ',' || kind == ')' || kind == '[' || kind == ']' || kind == '.' ||
           kind == TOKEN_END || kind == TOKEN_UP_TO || kind == TOKEN_PERCENT ||
           (kind == ':' && piece->role != ROLE_OPERATOR) || piece->role == ROLE_CALL;
}

static bool takes_no_space_after(const struct piece *piece)
{
    const script_token_kind_t kind = piece->kind;
    return kind == '(' || kind == '[' || kind == '.' || kind == TOKEN_UP_TO || is_sign(piece);
}

/* As in `function f(`, `signal hit(` and `play Impact(`. */
static bool names_what_takes_arguments(script_token_kind_t keyword)
{
    return keyword == TOKEN_FUNCTION || keyword == TOKEN_SIGNAL || keyword == TOKEN_NOTIFY ||
           keyword == TOKEN_PLAY;
}

/* `+ +1`, `1 .x` and `1. ..2` would be other tokens without the space. */
static bool would_merge(const struct piece *left, const struct piece *right)
{
    if (left->kind == TOKEN_NUMBER)
        return right->kind == '.' || (right->kind == TOKEN_UP_TO && piece_end(left)[-1] == '.');
    return is_sign(left) && left->kind == right->kind;
}

static bool is_line_comment(const struct piece *piece)
{
    return piece->kind == TOKEN_COMMENT && piece->text[1] == '/';
}

/* `index` is that of `right`, which is not the first piece. */
static bool has_space(const struct piece *right, uint32_t index, bool is_in_heading)
{
    const struct piece *left = right - 1;
    if (is_line_comment(right) || would_merge(left, right))
        return true;
    /* Outside a heading, a colon is punctuation in prose, a path or an address. */
    if (!is_in_heading && (left->kind == TOKEN_INHERITS || right->kind == TOKEN_INHERITS))
        return piece_end(left) != right->text || is_close(right->kind);
    if (right->kind == '(' && index >= 2 && names_what_takes_arguments(right[-2].kind))
        return false;
    return !takes_no_space_after(left) && !takes_no_space_before(right);
}

void space_pieces(piece_array pieces)
{
    /* From the end, since only the '{' after a line shows that the line is a heading. */
    bool is_in_heading = false;
    for (uint32_t i = pieces.count; i-- > 1;) {
        struct piece *piece = &pieces.items[i];
        is_in_heading |= is_open(piece->kind);
        is_in_heading &= !piece->is_first;
        piece->spaces = has_space(piece, i, is_in_heading);
    }
}
