/* The arguments that functions, signals and played systems take. */
#pragma once

#include "compiler/tools/analysis/editor_project.h"

struct label_span {
    uint32_t start, end;
};

struct call_signature {
    const char *label;
    ARRAY(struct label_span) parameters;
};

struct signature_help {
    ARRAY(struct call_signature) signatures; /* none, if the cursor is in no call */
    const char *meaning;                     /* may be null */
    uint32_t active_signature, active_parameter;
};

struct signature_help find_signatures(struct editor_project *project,
                                      const struct document *document, uint32_t offset);
