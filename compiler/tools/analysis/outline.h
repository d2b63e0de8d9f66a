/* The blocks and declarations of a script, as a tree. */
#pragma once

#include "compiler/tools/analysis/symbol_help.h"

typedef ARRAY(struct outline_entry) outline_array;

struct outline_entry {
    const char *name, *detail;
    enum symbol_class class;
    struct location whole, heading; /* the second lies within the first */
    outline_array children;
};

outline_array outline_of(struct arena *arena, const struct script *script);
