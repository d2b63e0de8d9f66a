/* The prelude's definitions. Scripts use few of its files, so each is parsed on first use. */
#pragma once

#include "compiler/workspace/script.h"

struct stock {
    struct arena *arena;
    struct script **scripts; /* for each of the prelude's files; null until it is parsed */
};

struct stock stock_create(struct arena *arena);

/* Null past the last. */
const struct script *stock_script(const struct stock *stock, size_t index);

/* Null if there is none. */
const struct definition *stock_find(const struct stock *stock, enum definition_kind kind,
                                    const char *name);
