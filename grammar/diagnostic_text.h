/* Diagnostics as people read them. */
#pragma once

#include "grammar/diagnostics.h"

/* The result's strings are in the arena, or constant, so they outlive the source. A source with no
 * text stands for a whole file. */
mote_diagnostic format_diagnostic(struct arena *arena, const struct diagnostic *diagnostic);

/* A copy that is valid UTF-8, and holds nothing that a terminal would obey. */
const char *printable_text(struct arena *arena, const char *text);
