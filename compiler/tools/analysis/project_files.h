/* Finds the scripts of a project, open or not. */
#pragma once

#include "compiler/tools/analysis/editor_project.h"

/* The paths of the project's scripts that hold the text as a word, or all for an empty text. The
 * document's own comes first, unless that is null. */
name_array scripts_mentioning(struct editor_project *project, const struct document *document,
                              const char *text);
