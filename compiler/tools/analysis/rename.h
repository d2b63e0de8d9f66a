/* Renames a name everywhere, or says why that would change what a script does. */
#pragma once

#include "compiler/tools/analysis/occurrences.h"

/* Why these could not be renamed to anything, or null. */
const char *objection_to_renaming(struct arena *arena, const struct occurrences *occurrences);

struct renaming {
    struct occurrences occurrences; /* each is to be replaced by `text` */
    const char *text;
    const char *refusal; /* null if it can be done */
};

struct renaming plan_renaming(struct editor_project *project, struct document *document,
                              uint32_t offset, const char *new_name);
