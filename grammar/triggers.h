/* Builds the heads of handlers: what follows `on`, which may be a list. */
#pragma once

#include "grammar/parser_state.h"

/* Turns the item's name into a trigger. */
void set_trigger(struct parser *parser, struct item *handler);
/* Refuses one that cannot share its code with those before it. */
void add_trigger(struct parser *parser, handler_array *list, struct item *handler,
                 struct location where);

/* The first item's head starts at the keyword. */
void begin_handler(handler_array list, struct location keyword);
void end_handler(handler_array list, statement_array code, struct location block, bool is_system);
