/* Memory charged to a budget. Buffers never shrink, so a steady state allocates nothing. */
#pragma once

#include "base/atomic.h"
#include "base/hints.h"
#include "base/memory.h"
#include "runtime/program/kernel.h"

/* Jobs on several threads may charge an account at once. */
struct account {
    atomic_bool was_refused;  /* by the allocator; reaching the budget is no error */
    mote_status device_fault; /* what went wrong on the GPU, until a call returns it */
    mote_profiler *profiler;  /* or null; see profile.h */
    void *profiler_context;
    mote_allocator allocator;
    size_t budget;
    atomic_size_t bytes;
    size_t births; /* since a world last asked; only the thread that steps the effect counts them */
    atomic_uint_fast64_t dropped; /* births and events */
    atomic_uint_fast64_t crowded; /* searches for neighbours that met the cap */
};

/* Sizes that grow with the particles are worked out in 64 bits, since in wasm a size_t has 32. */
static inline bool is_addressable(uint64_t size)
{
    return size == (size_t)size;
}

/* Null if the budget or the allocator refuses, or if the size is not addressable. */
void *account_resize(struct account *account, void *block, size_t old_size, uint64_t size);
void account_free(struct account *account, void *block, size_t size);

/* For memory that the budget need not cover. Gives the budget, for the caller to put back. */
static inline size_t account_lift_budget(struct account *account)
{
    const size_t budget = account->budget;
    account->budget = SIZE_MAX;
    return budget;
}

static inline void account_drop(struct account *account, uint64_t count)
{
    atomic_fetch_add_explicit(&account->dropped, count, memory_order_relaxed);
}

struct buffer {
    void *start;
    size_t size, capacity;
};

/* Makes room for `size` bytes in all, and gives their start, or null. */
void *buffer_reserve(struct account *account, struct buffer *buffer, uint64_t size);

/* Gives a buffer that has no memory yet `size` zeroed bytes, with no spare room. */
bool buffer_begin(struct account *account, struct buffer *buffer, uint64_t size);

/* Adds `size` bytes and gives their start. Gives null, and counts a drop, if the buffer would be
 * larger than `limit` or cannot grow. */
void *buffer_append(struct account *account, struct buffer *buffer, size_t size, size_t limit);

/* Of a queue that has been read up to *taken, keeps only what is unread among its last `late`
 * bytes. */
void buffer_keep_late(struct buffer *queue, size_t *taken, size_t late);

static inline size_t padded(size_t count)
{
    return (count + MAX_LANES - 1) / MAX_LANES * MAX_LANES;
}

/* Room for a kernel's inputs or outputs for `count` particles. The start is null on failure. */
struct planes buffer_planes(struct account *account, struct buffer *buffer, size_t fields,
                            size_t count);

/* Like buffer_reserve, but the start is that of a cache line. */
void *buffer_reserve_aligned(struct account *account, struct buffer *buffer, uint64_t size);

void buffer_free(struct account *account, struct buffer *buffer);
