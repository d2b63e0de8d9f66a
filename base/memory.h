/* The host's allocator, and reading its description structs, whichever release they are from. */
#pragma once

#include "mote.h"

#include <stdlib.h>
#include <string.h>

/* `size` is above 0. */
static inline void *memory_resize(const mote_allocator *allocator, void *block, size_t size)
{
    if (allocator->reallocate)
        return allocator->reallocate(allocator->context, block, size);
    return realloc(block, size);
}

static inline void *memory_zeroed(const mote_allocator *allocator, size_t size)
{
    void *block = memory_resize(allocator, NULL, size);
    return block ? memset(block, 0, size) : NULL;
}

/* The allocator may be stored inside the block. */
static inline void memory_free(const mote_allocator *allocator, void *block)
{
    if (!allocator->reallocate)
        free(block);
    else if (block)
        allocator->reallocate(allocator->context, block, 0);
}

/* Members that the host's older headers lack are zeroed, which means their defaults. */
static inline void read_desc(void *ours, size_t our_size, const void *theirs, size_t their_size)
{
    memset(ours, 0, our_size);
    if (theirs)
        memcpy(ours, theirs, their_size < our_size ? their_size : our_size);
}

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
