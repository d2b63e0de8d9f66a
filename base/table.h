/* A hash table from names to pointers, in an arena. It is empty when zeroed. */
#pragma once

#include "base/arena.h"

struct table_entry {
    const char *name; /* null in an unused entry */
    const void *value;
};

struct table {
    struct table_entry *entries;
    uint32_t count, capacity;
};

/* Null if the name is absent. */
const void *table_get(const struct table *table, const char *name);

/* Adds or replaces. The name is not copied. */
void table_put(struct arena *arena, struct table *table, const char *name, const void *value);
