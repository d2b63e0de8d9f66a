/* A script as a row of tokens and comments. Formatting decides only the white space between them:
 *
 *   pieces.c ─▶ line_breaks.c ─▶ spacing.c ─▶ alignment.c and indentation.c ─▶ format.c
 */
#pragma once

#include "grammar/tokens.h"

enum { INDENT = 4 };

/* What only the tree can tell about a token. */
enum role {
    ROLE_NONE,
    ROLE_OPERATOR, /* it stands between operands: '-' is no sign, and ':' is a choice's */
    ROLE_CALL      /* the '(' of a call */
};

struct piece {
    script_token_kind_t kind;
    enum role role;
    const char *text; /* in the source, and not terminated */
    uint32_t length;
    bool is_first; /* as in struct listed_token; a comment takes it from the next token */
    uint32_t source_column;

    uint32_t breaks; /* the line ends before it: 0, 1, or 2 for a blank line */
    uint32_t spaces; /* before it, after any line end */
    uint32_t depth;  /* the blocks around it; a brace is outside its own */
    uint32_t column; /* from 0 */
};

typedef ARRAY(struct piece) piece_array;

struct name_span {
    uint32_t start, end; /* offsets */
};

typedef ARRAY(struct name_span) name_span_array;

/* The script has no errors, and `names` are those of its systems. Each piece has the `breaks` of
 * the source, and the first has 1. */
piece_array read_pieces(struct arena *arena, const struct source *source,
                        const struct token_list *list, name_span_array names);

/* The column at which the piece ends, if it starts at that one. */
uint32_t column_after(const struct piece *piece, uint32_t column);

static inline const char *piece_end(const struct piece *piece)
{
    return piece->text + piece->length;
}

/* The length of the line end that starts the text, or 0. */
size_t line_end_length(const char *text);

static inline bool piece_is(const struct piece *piece, const char *text)
{
    return piece->length == strlen(text) && memcmp(piece->text, text, piece->length) == 0;
}
