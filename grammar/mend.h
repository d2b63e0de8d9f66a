/* Makes a tree that has syntax errors fit for the later stages, for the sake of an editor. */
#pragma once

#include "grammar/parser_state.h"

/* Fills in or drops what the parser left half built in a top-level item. False if the item itself
 * is such a thing. */
bool mend_item(struct parser *parser, struct item *item);
