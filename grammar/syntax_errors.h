/* Says what is wrong with a script's syntax, and what its author probably meant. */
#pragma once

#include "grammar/parser_state.h"

void syntax_error(struct parser *parser, struct location where, const char *message,
                  const char *advice);
/* `expected` names the tokens that could have come, and ends with a null. */
void unexpected_token(struct parser *parser, const char *const *expected);
void unexpected_character(struct parser *parser, struct location where);
void foreign_operator(struct parser *parser, struct location where, const char *advice);
/* The same for an operator that Mote has, and spells as `ours`. */
void foreign_spelling(struct parser *parser, struct location where, const char *ours);
void expect_word(struct parser *parser, const struct word *word, const char *expected,
                 const char *advice);
void too_deep(struct parser *parser, struct location where, const char *what, int limit);
/* Gives up on the rest of a file that is too large, or has too many errors to be a script. */
bool must_stop(struct parser *parser);
void warn_of_curly_quotes(struct parser *parser, struct location where);
/* Warns if an Ogre word or a comment touches the brace or colon before it. */
void check_spacing(struct parser *parser, struct location where);
