/* The state of one parse, which each stage on the way to the tree reads and advances:
 *
 *   scanner.l ─▶ tokens.c ─▶ rules.y ─▶ tree_builder.c
 *   blocks.c                 syntax_errors.c
 */
#pragma once

#include "base/characters.h"
#include "grammar/parse.h"
#include "grammar/rules.h"
#include "grammar/source.h"

struct token {
    script_token_kind_t kind;
    struct word word; /* with text only if it is a word, name, number or string */
};

static inline bool ends_operand(script_token_kind_t kind)
{
    return kind == TOKEN_NAME || kind == TOKEN_NUMBER || kind == TOKEN_STRING || kind == ')' ||
           kind == ']';
}

static inline bool is_open(script_token_kind_t kind)
{
    return kind == TOKEN_OPEN_ITEMS || kind == TOKEN_OPEN_CODE;
}

static inline bool is_close(script_token_kind_t kind)
{
    return kind == TOKEN_CLOSE_ITEMS || kind == TOKEN_CLOSE_CODE;
}

/* What a block holds, which decides how its lines are read. */
enum block_kind {
    BLOCK_FILE,
    BLOCK_PLAIN,  /* Ogre words alone */
    BLOCK_OBJECT, /* words, declarations and handlers */
    BLOCK_MEMBER, /* the same, in an emitter or an affector */
    BLOCK_TYPE,   /* the same, and settings */
    BLOCK_CODE
};

struct parser {
    struct arena *arena;
    const struct source *source;
    struct syntax_tree tree;
    struct token_list *list; /* null unless a tool wants it */
    ARRAY(uint32_t) error_offsets;
    size_t memory_limit;
    bool is_giving_up; /* on this top-level item, which went past a limit */
    bool has_met_limit, has_stopped;
    bool is_skipping_line; /* after an error, so that a line gets only one */

    /* Scanning. */
    void *flex;
    const char *buffer; /* flex's copy of the text */
    struct token scanned;
    struct open_block {
        enum block_kind kind;
        struct location brace;
    } blocks[MAX_NESTING + 1];
    uint32_t depth;             /* may pass MAX_NESTING while giving up */
    enum block_kind next_block; /* what a '{' would open here */
    struct location brackets[MAX_NESTING];
    uint32_t bracket_count;
    struct location comment;
    int state_around_comment;

    /* Missing braces. */
    uint32_t unclosed;        /* blocks left open at the end */
    uint32_t braces_to_place; /* as many as the first parse left open */
    uint32_t braces_due;      /* to be supplied before the next line */
    struct location braces_due_at;

    /* The tokens that the grammar sees. */
    struct token current, previous, line_start;
    struct location before_previous;
    bool has_ahead; /* `scanned` has not been taken yet */
    uint32_t token_count;
    uint32_t open_blocks;
    /* The last operator or bracket to continue a line, and the offset of that line's end. */
    struct location continued_by;
    uint32_t continued_from;

    /* The tree. */
    struct item *objects[MAX_NESTING + 1]; /* the open ones */
    uint32_t object_count;
    ARRAY(struct item *) top_items;
    struct item *top_item; /* the top-level item being read, if any */
};
