/* Splits a script into tokens. scanner.l implements this. */
#pragma once

#include "grammar/parser_state.h"

/* The buffer holds `size` bytes and then two zeros, and flex writes in it. */
void scanner_start(struct parser *parser, char *buffer, size_t size);
/* Leaves the whole token in parser->scanned. */
script_token_kind_t scan(void *flex);
