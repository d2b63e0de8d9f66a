/* All the places that have one name in one meaning.
 *
 * Code that systems share may read a name that each of them declares. Those declarations then count
 * as one, since none could be renamed alone.
 */
#pragma once

#include "compiler/tools/analysis/editor_project.h"

struct name_occurrence {
    struct location where;
    bool is_declaration;
};

struct occurrences {
    const struct analysis *analysis;    /* that they are in */
    const struct reference *reference;  /* at the cursor; null if there is no name there */
    ARRAY(struct name_occurrence) list; /* by file, and then in order */
};

/* Of the name that touches the place, as far as this analysis knows. */
struct occurrences occurrences_in(struct arena *arena, const struct analysis *analysis,
                                  struct location where);

/* The same for the whole project, unless the name is one of Mote's own. `roots` is given the paths
 * of the scripts that were checked. */
struct occurrences occurrences_in_project(struct editor_project *project, struct document *document,
                                          uint32_t offset, name_array *roots);
