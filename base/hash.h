/* A 64-bit hash for tables, random sites and cache keys. It is the same on every machine. */
#pragma once

#include <stdint.h>
#include <string.h>

static inline uint64_t hash_number(uint64_t hash, uint64_t number)
{
    hash = (hash ^ number) * 0x9e3779b97f4a7c15U + 0x632be59bd9b4e019U;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93U;
    return hash ^ hash >> 29;
}

static inline uint64_t word_at(const unsigned char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

enum { HASH_STRIDE = 32 };

/* Four independent chains, which a CPU can run in parallel. */
static inline uint64_t hash_strides(uint64_t hash, const unsigned char *bytes, size_t count)
{
    uint64_t a = hash, b = hash, c = hash, d = hash;
    for (; count > 0; count--, bytes += HASH_STRIDE) {
        a = hash_number(a, word_at(bytes));
        b = hash_number(b, word_at(bytes + 8));
        c = hash_number(c, word_at(bytes + 16));
        d = hash_number(d, word_at(bytes + 24));
    }
    return hash_number(hash_number(hash_number(hash_number(hash, a), b), c), d);
}

static inline uint64_t hash_bytes(uint64_t hash, const void *start, size_t size)
{
    const unsigned char *bytes = start;
    uint64_t word;
    hash = hash_number(hash, size);
    if (size >= (size_t)4 * HASH_STRIDE) {
        hash = hash_strides(hash, bytes, size / HASH_STRIDE);
        bytes += size - size % HASH_STRIDE;
        size %= HASH_STRIDE;
    }
    for (; size >= sizeof word; bytes += sizeof word, size -= sizeof word)
        hash = hash_number(hash, word_at(bytes));
    for (word = 0; size > 0; size--)
        word = word << 8 | bytes[size - 1];
    return hash_number(hash, word);
}

static inline uint64_t hash_text(uint64_t hash, const char *text)
{
    return hash_bytes(hash, text, strlen(text));
}
