/* Growing memory, charged to a budget. Buffers never shrink, so a steady state allocates nothing.
 */
#pragma once

#include "base/memory.h"

#include <stdatomic.h>

enum { CACHE_LINE = 64 };

/* Jobs on several threads may charge one at once. */
struct account {
    atomic_bool was_refused; /* by the allocator; the budget is no error */
    mote_allocator allocator;
    size_t budget;
    atomic_size_t bytes;
    atomic_uint_fast64_t dropped;
};

/* Null if the budget or the allocator refuses. */
void *account_resize(struct account *account, void *block, size_t old_size, size_t size);
void account_free(struct account *account, void *block, size_t size);

static inline void account_drop(struct account *account, uint64_t count)
{
    atomic_fetch_add_explicit(&account->dropped, count, memory_order_relaxed);
}

struct buffer {
    void *start;
    size_t size, capacity;
};

/* Makes room for `size` bytes in all, and gives their start, or null. */
void *buffer_reserve(struct account *account, struct buffer *buffer, size_t size);

/* Adds `size` bytes and gives their start. Gives null, and counts a drop, if the buffer would be
 * larger than `limit` or cannot grow. */
void *buffer_append(struct account *account, struct buffer *buffer, size_t size, size_t limit);

void buffer_free(struct account *account, struct buffer *buffer);
