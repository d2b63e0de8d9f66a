#include "runtime/program/buffer.h"

void *account_resize(struct account *account, void *block, size_t old_size, uint64_t size)
{
    if (!is_addressable(size))
        return NULL;
    const size_t more = (size_t)size - old_size;
    void *resized = NULL;
    if (atomic_fetch_add_explicit(&account->bytes, more, memory_order_relaxed) + (uint64_t)more <=
        account->budget) {
        resized = memory_resize(&account->allocator, block, (size_t)size);
        if (!resized)
            atomic_store_explicit(&account->was_refused, true, memory_order_relaxed);
    }
    if (!resized)
        atomic_fetch_sub_explicit(&account->bytes, more, memory_order_relaxed);
    return resized;
}

void account_free(struct account *account, void *block, size_t size)
{
    atomic_fetch_sub_explicit(&account->bytes, size, memory_order_relaxed);
    memory_free(&account->allocator, block);
}

void *buffer_reserve(struct account *account, struct buffer *buffer, uint64_t size)
{
    enum { SMALLEST = 64 };
    if (buffer->start && size <= buffer->capacity)
        return buffer->start;
    const uint64_t capacity = size + size / 4 + SMALLEST;
    void *start = account_resize(account, buffer->start, buffer->capacity, capacity);
    if (start) {
        buffer->start = start;
        buffer->capacity = (size_t)capacity;
    }
    return start;
}

bool buffer_begin(struct account *account, struct buffer *buffer, uint64_t size)
{
    void *start = account_resize(account, NULL, 0, size);
    if (start)
        *buffer = (struct buffer){memset(start, 0, (size_t)size), (size_t)size, (size_t)size};
    return start != NULL;
}

void *buffer_append(struct account *account, struct buffer *buffer, size_t size, size_t limit)
{
    const uint64_t total = (uint64_t)buffer->size + size;
    char *start = total <= limit ? buffer_reserve(account, buffer, total) : NULL;
    if (!start) {
        account_drop(account, 1);
        return NULL;
    }
    buffer->size += size;
    return start + buffer->size - size;
}

COLD void buffer_keep_late(struct buffer *queue, size_t *taken, size_t late)
{
    const size_t unread = queue->size - *taken, kept = late < unread ? late : unread;
    if (kept)
        memmove(queue->start, (char *)queue->start + queue->size - kept, kept);
    queue->size = kept;
    *taken = 0;
}

struct planes buffer_planes(struct account *account, struct buffer *buffer, size_t fields,
                            size_t count)
{
    const size_t stride = padded(count) | MAX_LANES;
    const uint64_t size = (uint64_t)fields * stride * sizeof(scalar);
    return (struct planes){buffer_reserve(account, buffer, size), stride};
}

void *buffer_reserve_aligned(struct account *account, struct buffer *buffer, uint64_t size)
{
    char *start = buffer_reserve(account, buffer, size + CACHE_LINE);
    return start ? start + (CACHE_LINE - (uintptr_t)start % CACHE_LINE) : NULL;
}

void buffer_free(struct account *account, struct buffer *buffer)
{
    account_free(account, buffer->start, buffer->capacity);
    *buffer = (struct buffer){0};
}
