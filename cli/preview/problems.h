/* The diagnostics that the preview's window lists. */
#pragma once

#include <mote_compiler.h>

struct problem {
    bool is_error;
    char *location; /* the file's name, line and column */
    char *message, *hint;
    char *source, *caret; /* the line, and what goes under it; both may be empty */
};

struct problems {
    struct problem *items; /* errors first */
    size_t count, capacity, errors;
};

/* Takes the library's diagnostics, and prints those that are not listed yet. Its errors go first,
 * as they concern what the user has just done. Warnings that are not in `known` go before the other
 * warnings; with a null `known`, none counts as new. True after an error or a new warning. */
bool problems_take(struct problems *problems, mote_library *library, const struct problems *known);

void problems_free(struct problems *problems);
