/* What the word under the cursor is. */
#pragma once

#include "compiler/tools/analysis/symbol_help.h"

struct hover {
    struct location where; /* nowhere, if there is nothing to say */
    struct symbol_help help;
};

struct hover find_hover(struct arena *arena, const struct analysis *analysis, uint32_t offset);
