/* Memory for the program's own needs. Running out of it ends the program, with a message. */
#pragma once

#include "base/memory.h"
#include "cli/common/terminal.h"

/* All of these are released with free. New memory is zeroed. */
__attribute__((returns_nonnull)) void *heap_allocate(size_t count, size_t size);
__attribute__((returns_nonnull)) void *heap_reserve(void *items, size_t *capacity, size_t count,
                                                    size_t size);
__attribute__((returns_nonnull)) PRINTF_LIKE(1, 2) char *heap_format(const char *format, ...);

/* Makes room for `count` items in an array that grows. */
#define HEAP_RESERVE(items, capacity, count) \
    ((items) = heap_reserve(items, &(capacity), count, sizeof *(items)))
