/* Opens scripts and those that they import, and looks through them. */
#pragma once

#include "compiler/workspace/workspace_state.h"

/* Reads and parses the script, the first time. Null, with an errno, if it cannot be read. */
struct script *open_script(struct workspace *workspace, struct folder *folder, const char *name,
                           int *failure);
void open_imports(struct workspace *workspace, struct script *script);
void report_missing_import(struct workspace *workspace, const struct import *import,
                           struct diagnostics *diagnostics);
void check_imported_name(struct workspace *workspace, const struct import *import,
                         struct diagnostics *diagnostics);

typedef const void *script_visitor(struct script *script, void *context);

/* Visits a script, and then those from which it imports `name` (or anything, if that is null),
 * directly or not, until a visit gives an answer. */
const void *search_imports(struct workspace *workspace, struct script *script, const char *name,
                           script_visitor *visit, void *context);
/* The top-level object that a name after `child`'s colon means, or null. */
const struct item *find_parent(struct workspace *workspace, const struct item *child,
                               const struct word *name, struct arena *scratch);
/* As hint_suggestion, among the objects of the word's script and its imports. */
bool hint_parent_name(struct workspace *workspace, const struct word *wanted,
                      struct diagnostics *diagnostics);
