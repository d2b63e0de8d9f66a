#include "base/arena.h"

#include <stdalign.h>
#include <stdio.h>

#ifdef HAS_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
enum { GUARD_BYTES = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { GUARD_BYTES = 0 };
#endif

enum { SMALLEST_BLOCK = 8 << 10, LARGEST_SHARED_BLOCK = 1 << 20, LARGEST_ARENA = 1 << 30 };

struct arena_block {
    struct arena_block *previous;
    size_t size;
    alignas(max_align_t) char bytes[];
};

bool arena_try(struct arena *arena, void (*work)(void *context), void *context)
{
    jmp_buf here;
    jmp_buf *const outer = arena->on_failure;
    arena->on_failure = &here;
    if (setjmp(here)) {
        arena->on_failure = outer;
        return false;
    }
    work(context);
    arena->on_failure = outer;
    return true;
}

_Noreturn void arena_fail(struct arena *arena)
{
    while (!arena->on_failure)
        arena = arena->escape;
    longjmp(*arena->on_failure, 1);
}

void arena_free(struct arena *arena)
{
    /* The arena may live in one of its own blocks. */
    const mote_allocator allocator = arena->allocator;
    struct arena_block *block = arena->blocks;
    arena->blocks = NULL;
    arena->next = arena->end = NULL;
    arena->size = 0;
    while (block) {
        struct arena_block *previous = block->previous;
        ASAN_UNPOISON_MEMORY_REGION(block->bytes, block->size);
        memory_free(&allocator, block);
        block = previous;
    }
}

static void add_block(struct arena *arena, size_t needed)
{
    size_t size = arena->size < LARGEST_SHARED_BLOCK ? arena->size : LARGEST_SHARED_BLOCK;
    if (size < SMALLEST_BLOCK)
        size = SMALLEST_BLOCK;
    if (size < needed)
        size = needed;
    if (arena->size + size > LARGEST_ARENA)
        arena_fail(arena);
    struct arena_block *block = memory_resize(&arena->allocator, NULL, sizeof *block + size);
    if (!block)
        arena_fail(arena);
    block->previous = arena->blocks;
    block->size = size;
    ASAN_POISON_MEMORY_REGION(block->bytes, size);
    arena->blocks = block;
    arena->next = block->bytes;
    arena->end = block->bytes + size;
    arena->size += size;
}

static void *take(struct arena *arena, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > LARGEST_ARENA)
        arena_fail(arena);
    const size_t spaced = (bytes + GUARD_BYTES + alignof(max_align_t) - 1) & -alignof(max_align_t);
    if (!arena->next || spaced > (size_t)(arena->end - arena->next))
        add_block(arena, spaced);
    char *start = arena->next;
    arena->next += spaced;
    ASAN_UNPOISON_MEMORY_REGION(start, bytes);
    return start;
}

void *arena_allocate(struct arena *arena, size_t count, size_t size)
{
    return memset(take(arena, count, size), 0, count * size);
}

void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = take(arena, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

char *arena_text(struct arena *arena, const char *text, size_t length)
{
    char *copy = take(arena, length + 1, 1);
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *arena_string(struct arena *arena, const char *string)
{
    return arena_text(arena, string, strlen(string));
}

char *arena_vformat(struct arena *arena, const char *format, va_list arguments)
{
    va_list measuring;
    va_copy(measuring, arguments);
    const int length = vsnprintf(NULL, 0, format, measuring);
    va_end(measuring);
    if (length < 0)
        arena_fail(arena);
    char *text = take(arena, (size_t)length + 1, 1);
    (void)vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *arena_format(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void *arena_enlarge(struct arena *arena, const void *items, uint32_t count, uint32_t *capacity,
                    size_t size)
{
    const uint32_t larger = count ? count * 2 : 4;
    void *moved = take(arena, larger, size);
    if (count)
        memcpy(moved, items, count * size);
    *capacity = larger;
    return moved;
}

void text_append(struct arena *arena, struct text *text, const char *bytes, size_t length)
{
    if (text->length + length >= text->capacity) {
        const size_t capacity = 2 * (text->length + length) + 64;
        char *moved = take(arena, capacity, 1);
        if (text->length)
            memcpy(moved, text->bytes, text->length);
        text->bytes = moved;
        text->capacity = capacity;
    }
    if (length)
        memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_format(struct arena *arena, struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *formatted = arena_vformat(arena, format, arguments);
    va_end(arguments);
    text_append(arena, text, formatted, strlen(formatted));
}
