/* The entries of a trace: each lookup that a compilation made, and a hash of its answer. */
#pragma once

#include "compiler/workspace/workspace_state.h"

enum { LOOKUP_FILE = DEFINITION_KIND_COUNT };

struct traced_lookup {
    int kind;         /* a definition_kind, or LOOKUP_FILE */
    const char *from; /* a script's full path, or empty */
    const char *name;
    const char *side; /* of the file with that name; null for the file itself */
    uint64_t answer;
};

/* Does nothing unless the workspace is tracing. */
void trace_lookup(struct workspace *workspace, int kind, const struct word *name, const char *side,
                  uint64_t answer);
