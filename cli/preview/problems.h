/* The diagnostics that the preview's window lists. */
#pragma once

#include <mote_compiler.h>

struct problem {
    mote_severity severity;
    char *location; /* the file's name, line and column */
    char *message, *hint;
    char *source, *caret; /* the line, and what goes under it; both may be empty */
};

struct problems {
    struct problem *items; /* errors, then warnings, then notes */
    size_t count, capacity, errors, notes;
};

/* Takes the library's diagnostics, and prints those that are not listed yet. Its errors go first,
 * as they concern what the user has just done. A warning or note that is not in `known` goes before
 * the others of its severity; with a null `known`, none counts as new. True after an error or
 * anything new. */
bool problems_take(struct problems *problems, mote_library *library, const struct problems *known);

void problems_free(struct problems *problems);
