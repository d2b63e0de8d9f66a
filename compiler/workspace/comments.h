/* Reads declarations and their comments back from a script's text, for help. What is returned is
 * printable, and has one space for each run of blanks and line ends. */
#pragma once

#include "grammar/syntax.h"

/* The comment at the end of an item's line, or else those directly above it. It may be empty. */
const char *comment_on(struct arena *arena, const struct item *item);

const char *on_one_line(struct arena *arena, const char *start, const char *end);
