/* What the scanner, the grammar and their helpers share. The rest of Mote needs only parse.h.
 *
 *   scanner.l ─▶ tokens.c ─▶ rules.y ─▶ nodes.c
 *   blocks.c                 mistakes.c
 */
#pragma once

#include "grammar/parse.h"
#include "grammar/rules.h"
#include "grammar/source.h"

struct token {
    script_token_kind_t kind;
    struct word word; /* with text only if it is a word, name, number or string */
};

/* What a block holds, which decides how its lines are read. */
enum block_kind {
    BLOCK_FILE,
    BLOCK_PLAIN,  /* Ogre words alone */
    BLOCK_OBJECT, /* words, declarations and handlers */
    BLOCK_MEMBER, /* the same, in an emitter or an affector */
    BLOCK_TYPE,   /* the same, and settings */
    BLOCK_CODE
};

struct block {
    enum block_kind kind;
    struct location brace;
};

struct parser {
    struct arena *arena;
    const struct source *source;
    struct syntax_tree tree;
    ARRAY(uint32_t) error_offsets;
    size_t memory_limit;
    bool is_giving_up; /* on this top-level item, which went past a limit */
    bool has_stopped;
    bool is_skipping_line; /* after an error, so that it is the line's only one */

    /* Scanning. */
    void *flex;
    const char *buffer; /* flex's copy of the text */
    struct token scanned;
    struct block blocks[MAX_NESTING + 1];
    uint32_t depth;             /* may pass MAX_NESTING while giving up */
    enum block_kind next_block; /* what a '{' would open here */
    struct location brackets[MAX_NESTING];
    uint32_t bracket_count;
    struct location comment;
    int state_around_comment;

    /* Missing braces. */
    uint32_t unclosed;        /* blocks left open at the end */
    uint32_t braces_to_place; /* as many as an earlier attempt left open */
    uint32_t braces_due;      /* to be supplied before the next line */
    struct location braces_due_at;

    /* The tokens that the grammar sees. */
    struct token ahead, current, previous, line_start;
    struct location before_previous;
    bool has_ahead;
    uint32_t token_count;
    uint32_t open_blocks;
    /* What last carried a line on past its end, and where that end was. */
    struct location carried_by;
    uint32_t carried_from;

    /* The tree. */
    struct item *objects[MAX_NESTING + 1]; /* the open ones */
    uint32_t object_count;
    ARRAY(struct item *) top_items;
    struct item *top_item; /* the one that tokens are being read for, if any */
};

/* ---- scanner.l ---- */

void scanner_start(struct parser *parser, char *buffer, size_t size);
script_token_kind_t scan(void *flex);

/* ---- blocks.c: the scanner's grasp of nesting ---- */

enum block_kind current_block(const struct parser *parser);
void note_class(struct parser *parser, const struct word *class);
script_token_kind_t open_block(struct parser *parser, struct location brace);
script_token_kind_t close_block(struct parser *parser, struct location brace);
void place_missing_braces(struct parser *parser, uint32_t line);
/* Closes a block whose '}' is missing before `where`. */
script_token_kind_t supply_brace(struct parser *parser, struct location where);
void open_bracket(struct parser *parser, struct location bracket);

/* ---- tokens.c ---- */

const char *unquoted_text(struct arena *arena, const char *text, size_t length);
bool ends_operand(script_token_kind_t kind);
/* Called at a line end in code; true if it ends nothing. */
bool carry_line_on(struct parser *parser);
int script_lex(SCRIPT_STYPE *value, struct location *where, struct parser *parser);
/* Skips the rest of the top-level item. False at the end of the text. */
bool skip_item(struct parser *parser);

/* ---- mistakes.c ---- */

void syntax_error(struct parser *parser, struct location where, const char *message,
                  const char *advice);
/* The names of the tokens that could have come end at a null. */
void unexpected_token(struct parser *parser, const char *const *expected);
void unexpected_character(struct parser *parser, struct location where);
void foreign_operator(struct parser *parser, struct location where, const char *advice);
void warn_of_curly_quotes(struct parser *parser, struct location where);
void expect_word(struct parser *parser, const struct word *word, const char *expected,
                 const char *advice);
void too_deep(struct parser *parser, struct location where, const char *what, int limit);
/* Gives up on the rest of a script that is too large, or has too many errors to be one. */
bool must_stop(struct parser *parser);
/* Warns if an Ogre word or a comment touches the brace or colon before it. */
void check_spacing(struct parser *parser, struct location where);

/* ---- nodes.c ---- */

const struct expression *new_leaf(struct parser *parser, enum expression_kind kind,
                                  struct word word);
const struct expression *new_call(struct parser *parser, struct location where, struct word name,
                                  expression_array arguments);
const struct expression *new_member(struct parser *parser, struct location where,
                                    const struct expression *owner, struct word name);
/* The operands end at the first null. */
const struct expression *new_operation(struct parser *parser, enum expression_kind kind,
                                       enum operator_kind op, struct location where,
                                       const struct expression *const operands[3]);
const struct statement *new_statement(struct parser *parser, struct statement statement);
const struct statement *new_call_statement(struct parser *parser, const struct expression *call);
struct word signed_word(struct parser *parser, struct location sign, struct word word);

/* Joins the open object, or the file, at once, so that even a broken item is known by name. */
struct item *begin_item(struct parser *parser, enum item_kind kind, struct location where);
struct item *begin_declaration(struct parser *parser, enum item_kind kind, struct location where,
                               struct parameter declared);
struct item *begin_signal(struct parser *parser, struct location where, struct word name,
                          parameter_array parameters);
void end_property(struct parser *parser, struct item *item, struct location where);
/* With a null `item`, the block is parsed and dropped; with a warning, if there is a `where`. */
void open_object(struct parser *parser, struct item *item, struct location where);
void split_setting(struct item *setting, word_array words);
void refuse_qualifiers(struct parser *parser, const struct item *setting);
/* Turns the name after `on` into a trigger. */
void set_trigger(struct parser *parser, struct item *handler);
