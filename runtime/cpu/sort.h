/* A stable radix sort of numbers that each carry an index. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef uint64_t sort_entry;

static inline sort_entry make_entry(uint32_t key, size_t index)
{
    return (uint64_t)index << 32 | key;
}

static inline size_t entry_index(sort_entry entry)
{
    return (size_t)(entry >> 32);
}

static inline uint32_t entry_key(sort_entry entry)
{
    return (uint32_t)entry;
}

/* Keys have up to `bits` bits. The array has room for twice `count`: gives the sorted half. */
const sort_entry *sort_entries(sort_entry *entries, size_t count, unsigned bits);
