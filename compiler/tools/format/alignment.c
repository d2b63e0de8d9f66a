#include "compiler/tools/format/alignment.h"

/* A name or a line that is longer than these does not push its neighbours to the right. */
enum { MAX_NAME_WIDTH = 40, MAX_CODE_WIDTH = 56 };

enum { COMMENT_GAP = 2 };

struct line {
    struct piece *first;
    uint32_t count;
};

/* Pieces that are to start in one column, each with the column at which the text before it ends. */
struct run {
    struct arena *arena;
    ARRAY(struct cell {
        struct piece *piece;
        uint32_t start;
    })
    cells;
    uint32_t widest;
};

static struct line line_at(piece_array pieces, uint32_t start)
{
    uint32_t end = start + 1;
    while (end < pieces.count && pieces.items[end].breaks == 0)
        end++;
    return (struct line){&pieces.items[start], end - start};
}

static void add_cell(struct run *run, struct piece *piece, uint32_t start)
{
    PUSH(run->arena, run->cells, (struct cell){piece, start});
    if (start > run->widest)
        run->widest = start;
}

static void end_run(struct run *run, uint32_t column)
{
    for (uint32_t i = 0; i < run->cells.count; i++)
        run->cells.items[i].piece->spaces = column - run->cells.items[i].start;
    run->cells.count = run->widest = 0;
}

/* ---- Values -------------------------------------------------------------------------------- */

static bool has_brace(struct line line)
{
    for (uint32_t i = 0; i < line.count; i++)
        if (is_open(line.first[i].kind) || is_close(line.first[i].kind))
            return true;
    return false;
}

/* Whether the line is a block's heading, or part of one. */
static bool is_continued(piece_array pieces, struct line line)
{
    const struct piece *next = line.first + line.count;
    return next < pieces.items + pieces.count && !next->is_first;
}

/* How many words of an Ogre line come before its value: 2 in `set $name value`, 1 in a setting,
 * and 0 in any other line. Outside every block, only `set` has a value. */
static uint32_t name_words(struct line line)
{
    const uint32_t count = piece_is(line.first, "set") ? 2 : line.first->depth > 0;
    if (line.count <= count || !line.first->is_first)
        return 0;
    for (uint32_t i = 0; i <= count; i++)
        if (line.first[i].kind != TOKEN_WORD)
            return 0;
    return count;
}

void align_values(struct arena *arena, piece_array pieces)
{
    struct run run = {arena, .widest = 0};
    uint32_t words_in_run = 0;
    for (uint32_t start = 0; start < pieces.count;) {
        const struct line line = line_at(pieces, start);
        start += line.count;
        const bool is_block = has_brace(line) || is_continued(pieces, line);
        const uint32_t words = is_block ? 0 : name_words(line);
        if (is_block || line.first->breaks > 1 || (words > 0 && words != words_in_run))
            end_run(&run, run.widest + 1);
        if (words == 0)
            continue;
        words_in_run = words;
        const uint32_t width = column_after(&line.first[words - 1], 0);
        if (width <= MAX_NAME_WIDTH)
            add_cell(&run, &line.first[words], width);
    }
    end_run(&run, run.widest + 1);
}

/* ---- Comments ------------------------------------------------------------------------------ */

/* Stopping at a multiple of the indent leaves room for most edits to move nothing else. */
static void end_comments(struct run *run)
{
    end_run(run, (run->widest + COMMENT_GAP + INDENT - 1) / INDENT * INDENT);
}

/* A comment that is alone on its line carries on the trailing one above, if it was put under it. */
static bool carries_on(const struct run *run, struct line line)
{
    if (line.count > 1 || run->cells.count == 0 || !line.first->is_first)
        return false;
    return line.first->source_column == run->cells.items[run->cells.count - 1].piece->source_column;
}

void align_comments(struct arena *arena, piece_array pieces)
{
    struct run run = {arena, .widest = 0};
    uint32_t depth = 0;
    bool was_long = false;
    for (uint32_t start = 0; start < pieces.count;) {
        const struct line line = line_at(pieces, start);
        start += line.count;
        struct piece *last = &line.first[line.count - 1];
        const bool has_comment = last->kind == TOKEN_COMMENT;
        if (!has_comment || line.first->breaks > 1 || line.first->depth != depth)
            end_comments(&run);
        depth = line.first->depth;
        if (has_comment && line.count > 1) {
            const uint32_t width = last->column - last->spaces;
            const bool is_long = width > depth * INDENT + MAX_CODE_WIDTH;
            if (is_long || was_long)
                end_comments(&run);
            was_long = is_long;
            add_cell(&run, last, width);
        } else if (carries_on(&run, line)) {
            add_cell(&run, last, 0);
        } else {
            end_comments(&run);
        }
    }
    end_comments(&run);
}
