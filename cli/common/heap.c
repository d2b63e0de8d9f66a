#include "cli/common/heap.h"

#include <stdarg.h>
#include <stdlib.h>

void *heap_allocate(size_t count, size_t size)
{
    void *block = calloc(count > 0 ? count : 1, size > 0 ? size : 1);
    if (!block) {
        print_error("out of memory");
        exit(EXIT_FAILURE);
    }
    return block;
}

void *heap_reserve(void *items, size_t *capacity, size_t count, size_t size)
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

char *heap_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *text = heap_allocate(size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}
