/* Nesting, as the scanner follows it: what each block holds, and where a missing brace belongs. */
#pragma once

#include "grammar/parser_state.h"

enum block_kind current_block(const struct parser *parser);
/* A line's first word decides what a '{' after it opens. */
void note_class(struct parser *parser, const char *class);
script_token_kind_t open_block(struct parser *parser, struct location brace);
script_token_kind_t close_block(struct parser *parser, struct location brace);
/* Decides how many missing braces belong before the line that starts at that offset. */
void place_missing_braces(struct parser *parser, uint32_t line);
/* Closes a block whose '}' is missing before `where`. */
script_token_kind_t supply_brace(struct parser *parser, struct location where);
void open_bracket(struct parser *parser, struct location bracket);
/* Called at a line end in code. True if an open bracket or an operator continues the line. */
bool continue_line(struct parser *parser);
