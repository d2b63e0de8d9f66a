/* An allocator that counts, and can be made to fail. */
#pragma once

#include "mote.h"

#include <stdatomic.h>

struct heap {
    atomic_size_t requests, blocks, bytes;
    bool is_full; /* every request fails */
};

mote_allocator heap_allocator(struct heap *heap);
