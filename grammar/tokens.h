/* Stands between the scanner and the grammar, and decides which line ends matter. */
#pragma once

#include "grammar/parser_state.h"

int script_lex(SCRIPT_STYPE *value, struct location *where, struct parser *parser);
/* Skips the rest of the top-level item. False at the end of the text. */
bool skip_item(struct parser *parser);
