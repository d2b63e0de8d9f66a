/* Makes a tree that has syntax errors fit for the later stages. */
#pragma once

#include "grammar/parser_state.h"

/* Takes a top-level item that holds an error, and marks it as broken. For an observer that mends,
 * it drops only the parts that are half built. */
void deal_with_error(struct parser *parser, struct item *item);
