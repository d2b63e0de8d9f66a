#include "compiler/tools/format/line_breaks.h"

static bool spans_lines(const struct piece *piece)
{
    return memchr(piece->text, '\n', piece->length) || memchr(piece->text, '\r', piece->length);
}

/* Sets each depth. The result tells, for each brace, whether its block has more than one line. */
static const bool *measure_blocks(struct arena *arena, piece_array pieces)
{
    bool *is_tall = NEW_ARRAY(arena, bool, pieces.count);
    uint32_t open_braces[MAX_NESTING] = {0}, depth = 0, last_break = 0;
    for (uint32_t i = 0; i < pieces.count; i++) {
        struct piece *piece = &pieces.items[i];
        if (piece->breaks > 0 || spans_lines(piece))
            last_break = i;
        if (is_close(piece->kind) && depth > 0) {
            const uint32_t open = open_braces[--depth];
            is_tall[i] = is_tall[open] = last_break > open;
        }
        piece->depth = depth;
        if (is_open(piece->kind))
            open_braces[depth++] = i;
    }
    return is_tall;
}

void break_lines(struct arena *arena, piece_array pieces)
{
    const bool *is_tall = measure_blocks(arena, pieces);
    uint32_t short_blocks = 0; /* the open ones that stay on one line */
    bool is_due = false;       /* the next token starts a line, though a comment may come first */
    bool follows_short_block = false;
    for (uint32_t i = 0; i < pieces.count; i++) {
        struct piece *piece = &pieces.items[i];
        const bool follows_open = i > 0 && is_open(piece[-1].kind);
        if (piece->breaks > 0)
            is_due = follows_short_block = false;
        if (piece->breaks > 0 && (follows_open || is_open(piece->kind)))
            piece->breaks = 1;
        if (piece->kind == TOKEN_COMMENT)
            continue;

        const bool starts_item = follows_short_block && piece->kind != TOKEN_ELSE;
        if (is_tall[i] || is_due || starts_item)
            piece->breaks = 1;
        is_due = is_tall[i];
        if (!is_tall[i]) {
            short_blocks += is_open(piece->kind);
            short_blocks -= is_close(piece->kind);
        }
        follows_short_block = is_close(piece->kind) && !is_tall[i] && short_blocks == 0;
    }
}
