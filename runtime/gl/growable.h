/* A block of the host's memory that only grows, so that a steady state allocates nothing. */
#pragma once

#include "base/memory.h"

struct growable {
    void *start;
    size_t capacity; /* in bytes */
};

/* Makes room for `count` items in all. False, with the block as it was, if memory ran out. */
static inline bool make_room(const mote_allocator *allocator, struct growable *block, size_t count,
                             size_t item_size)
{
    if (count > SIZE_MAX / 2 / item_size)
        return false;
    const size_t size = count * item_size, capacity = size + size / 2;
    if (size <= block->capacity)
        return true;
    void *start = memory_resize(allocator, block->start, capacity);
    if (start)
        *block = (struct growable){start, capacity};
    return start != NULL;
}
