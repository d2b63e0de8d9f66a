/* Builds the syntax tree for the grammar's rules. */
#pragma once

#include "grammar/parser_state.h"

/* These copy their argument into the arena, and work out its depth. */
const struct expression *new_expression(struct parser *parser, struct expression expression);
const struct statement *new_statement(struct parser *parser, struct statement statement);

const struct expression *new_leaf(struct parser *parser, enum expression_kind kind,
                                  struct word word);
/* The operands end at the first null. */
expression_array new_operands(struct parser *parser, const struct expression *const operands[3]);
const struct statement *new_call_statement(struct parser *parser, const struct expression *call);
/* For the `at`, `towards` and `attached` of `emit` and `play`. */
void set_clause(struct parser *parser, const struct expression **clause, struct location keyword,
                const struct expression *value);
void set_attached(struct parser *parser, struct statement *statement, struct location keyword);
struct word signed_word(struct parser *parser, struct location sign, struct word word);

/* The item joins the open object, or the file, at once, so that even a broken one has a name. */
struct item *begin_item(struct parser *parser, enum item_kind kind, struct location where,
                        struct parameter declared);
void end_property(struct parser *parser, struct item *item, struct location where);
/* With a null `item`, the block is parsed and dropped; with a warning, if there is a `where`. */
void open_object(struct parser *parser, struct item *item, struct location where);
/* Divides the words after `setting` into its type, name and qualifiers. */
void split_setting(struct item *setting, word_array words);
void refuse_qualifiers(struct parser *parser, const struct item *setting);
