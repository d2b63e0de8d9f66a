#include "tests/support/heap.h"

#include <stdlib.h>

/* What goes before each block. */
union header {
    size_t size;
    max_align_t alignment;
};

static void *reallocate(void *context, void *block, size_t size)
{
    struct heap *heap = context;
    union header *header = block ? (union header *)block - 1 : NULL;
    heap->requests += size > 0;
    if (size && heap->is_full)
        return NULL;
    heap->blocks += (size_t)(size > 0) - (block != NULL);
    heap->bytes += size - (header ? header->size : 0);
    if (!size) {
        free(header);
        return NULL;
    }
    union header *resized = realloc(header, sizeof *header + size);
    if (!resized)
        abort();
    resized->size = size;
    return resized + 1;
}

mote_allocator heap_allocator(struct heap *heap)
{
    return (mote_allocator){reallocate, heap};
}
