/* What could be written at the cursor. */
#pragma once

#include "compiler/tools/analysis/symbol_help.h"

struct completion {
    const char *name;
    const char *text; /* to write: the name, in quotes if it needs them */
    struct symbol_help help;
};

struct completions {
    uint32_t start; /* of the text before the cursor that each replaces */
    ARRAY(struct completion) list;
};

struct completions find_completions(struct editor_project *project, const struct document *document,
                                    uint32_t offset);
