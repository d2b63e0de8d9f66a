/* Memory that is freed all at once.
 *
 * An allocation never returns null: it jumps to the innermost arena_try, so that the compiler has
 * one place to handle failure. Code that holds anything but arena memory (a file, a lock, an LLVM
 * object) must therefore not allocate meanwhile, or must do so inside an arena_try of its own.
 */
#pragma once

#include "base/hints.h"
#include "base/memory.h"

#include <setjmp.h>
#include <stdarg.h>

/* Start one as {.allocator = ...}. */
struct arena {
    mote_allocator allocator;
    struct arena_block *blocks;
    char *next, *end;
    size_t size; /* of all the blocks */
    /* If this arena has no arena_try of its own, failure jumps to that of `escape`. */
    struct arena *escape;
    jmp_buf *on_failure;
};

/* Runs work(context), and returns false if the arena, or one that escapes to it, ran out. */
bool arena_try(struct arena *arena, void (*work)(void *context), void *context);
_Noreturn void arena_fail(struct arena *arena);
void arena_free(struct arena *arena);

/* Zeroed. */
void *arena_allocate(struct arena *arena, size_t count, size_t size);
void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size);
/* Terminated copies, of `length` bytes and of a whole string. */
char *arena_text(struct arena *arena, const char *text, size_t length);
char *arena_string(struct arena *arena, const char *string);
PRINTF_LIKE(2, 3) char *arena_format(struct arena *arena, const char *format, ...);
PRINTF_LIKE(2, 0) char *arena_vformat(struct arena *arena, const char *format, va_list arguments);

#define NEW(arena, type) ((type *)arena_allocate(arena, 1, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_allocate(arena, count, sizeof(type)))

/* A growing array, empty when zeroed. Growing moves the items. A copy of one may be read, but only
 * the original may grow. */
#define ARRAY(type)               \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

void *arena_enlarge(struct arena *arena, const void *items, uint32_t count, uint32_t *capacity,
                    size_t size);

/* Returns `items`, or a larger copy, with room for one more. */
static inline void *arena_grow(struct arena *arena, void *items, uint32_t count, uint32_t *capacity,
                               size_t size)
{
    return count < *capacity ? items : arena_enlarge(arena, items, count, capacity, size);
}

/* The item must not itself push onto the same array. */
#define PUSH(arena, array, ...)                                                                 \
    ((array).items = arena_grow(arena, (void *)(array).items, (array).count, &(array).capacity, \
                                sizeof *(array).items),                                         \
     (array).items[(array).count] = (__VA_ARGS__), (void)(array).count++)

/* Growing text, empty when zeroed, and terminated once anything has been appended. */
struct text {
    char *bytes;
    size_t length, capacity;
};

void text_append(struct arena *arena, struct text *text, const char *bytes, size_t length);
PRINTF_LIKE(3, 4) void text_format(struct arena *arena, struct text *text, const char *format, ...);
