/* Arrays that grow. */
#pragma once

#include "cli/common/heap.h"

#include <stdlib.h>
#include <string.h>

#define ARRAY_LENGTH(array) (sizeof(array) / sizeof *(array))

/* Makes room for `count` items. */
#define ARRAY_RESERVE(items, capacity, count) \
    ((items) = array_reserve(items, &(capacity), count, sizeof *(items)))

static inline void *array_reserve(void *items, size_t *capacity, size_t count, size_t size)
{
    if (items && count <= *capacity)
        return items;
    void *larger = heap_allocate(2 * count, size);
    if (items)
        memcpy(larger, items, *capacity * size);
    free(items);
    *capacity = 2 * count;
    return larger;
}
