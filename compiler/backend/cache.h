/* Machine code kept on disk between runs. A cache that cannot be used is simply empty. */
#pragma once

#include "base/arena.h"

struct cache_key {
    uint64_t halves[2];
};

/* False if the entry is absent or damaged. */
bool cache_read(const char *folder, struct cache_key key, struct arena *arena, struct text *object);

/* Makes the folder if need be, writes atomically, and drops old entries to bound its size. */
void cache_write(const char *folder, struct cache_key key, struct arena *arena,
                 const struct text *object);
