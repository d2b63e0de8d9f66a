/* Stands between the scanner and the grammar, and decides which line ends matter. */
#pragma once

#include "grammar/parser_state.h"

struct listed_token {
    script_token_kind_t kind;
    struct location where;
    bool is_first; /* of an item or a statement, or it is the '}' or 'else' after one */
};

/* What a tool needs to write a script out again. It is whole only if the script has no error. */
struct token_list {
    ARRAY(struct listed_token) tokens; /* those that are spelt in the text, so no line ends */
    ARRAY(struct location) comments;
    expression_array expressions; /* all of them, operands too */
};

void list_comment(struct parser *parser, struct location where);

int script_lex(SCRIPT_STYPE *value, struct location *where, struct parser *parser);
/* Skips the rest of the top-level item. False at the end of the text. */
bool skip_item(struct parser *parser);
