#include "compiler/tools/format/alignment.h"

/* A name or a line that is longer than these sticks out, and does not move its neighbours. */
enum { MAX_NAME_WIDTH = 40, MAX_CODE_WIDTH = 44 };

enum { COMMENT_GAP = 2 };

struct line {
    struct piece *first;
    uint32_t count;
};

struct cell {
    struct piece *piece;
    uint32_t start; /* the column at which the spaces before it start */
    uint32_t least; /* the column that it would take if it were alone */
};

/* Pieces of neighbouring lines that are to start in one column. */
struct run {
    struct arena *arena;
    ARRAY(struct cell) cells;
    uint32_t column;
};

static struct line line_at(piece_array pieces, uint32_t start)
{
    uint32_t end = start + 1;
    while (end < pieces.count && pieces.items[end].breaks == 0)
        end++;
    return (struct line){&pieces.items[start], end - start};
}

static void add_cell(struct run *run, struct cell cell, bool sticks_out)
{
    PUSH(run->arena, run->cells, cell);
    if (!sticks_out && cell.least > run->column)
        run->column = cell.least;
}

static void end_run(struct run *run)
{
    for (uint32_t i = 0; i < run->cells.count; i++) {
        const struct cell *cell = &run->cells.items[i];
        cell->piece->spaces = (cell->least > run->column ? cell->least : run->column) - cell->start;
    }
    run->cells.count = run->column = 0;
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
    struct run run = {.arena = arena};
    uint32_t words_in_run = 0;
    for (uint32_t start = 0; start < pieces.count;) {
        const struct line line = line_at(pieces, start);
        start += line.count;
        const bool is_block = has_brace(line) || is_continued(pieces, line);
        const uint32_t words = is_block ? 0 : name_words(line);
        if (is_block || line.first->breaks > 1 || (words > 0 && words != words_in_run))
            end_run(&run);
        if (words == 0)
            continue;
        words_in_run = words;
        const uint32_t width = column_after(&line.first[words - 1], 0);
        add_cell(&run, (struct cell){&line.first[words], width, width + 1}, width > MAX_NAME_WIDTH);
    }
    end_run(&run);
}

/* ---- Comments ------------------------------------------------------------------------------ */

/* Stopping at a multiple of the indent leaves room for most edits to move nothing else. */
static void add_trailing_comment(struct run *run, struct piece *comment, uint32_t depth)
{
    const uint32_t start = comment->column - comment->spaces;
    const uint32_t least = (start + COMMENT_GAP + INDENT - 1) / INDENT * INDENT;
    add_cell(run, (struct cell){comment, start, least}, start > depth * INDENT + MAX_CODE_WIDTH);
}

/* A comment that is alone on its line carries on the trailing one above, if it was put under it. */
static void add_lone_comment(struct run *run, struct piece *comment)
{
    const struct cell *above = run->cells.count ? &run->cells.items[run->cells.count - 1] : NULL;
    if (above && comment->is_first && comment->source_column == above->piece->source_column)
        add_cell(run, (struct cell){comment, 0, above->least}, true);
    else
        end_run(run);
}

void align_comments(struct arena *arena, piece_array pieces)
{
    struct run run = {.arena = arena};
    uint32_t depth = 0;
    for (uint32_t start = 0; start < pieces.count;) {
        const struct line line = line_at(pieces, start);
        start += line.count;
        struct piece *last = &line.first[line.count - 1];
        if (last->kind != TOKEN_COMMENT || line.first->breaks > 1 || line.first->depth != depth)
            end_run(&run);
        depth = line.first->depth;
        if (last->kind == TOKEN_COMMENT && line.count > 1)
            add_trailing_comment(&run, last, depth);
        else if (last->kind == TOKEN_COMMENT)
            add_lone_comment(&run, last);
    }
    end_run(&run);
}
