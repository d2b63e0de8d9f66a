/* A 64-bit hash for tables, random sites and cache keys. It is the same on every machine. */
#ifndef MOTE_HASH_H
#define MOTE_HASH_H

#include <stdint.h>
#include <string.h>

static inline uint64_t hash_number(uint64_t hash, uint64_t number)
{
    hash = (hash ^ number) * 0x9e3779b97f4a7c15U + 0x632be59bd9b4e019U;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93U;
    return hash ^ hash >> 29;
}

static inline uint64_t hash_bytes(uint64_t hash, const void *start, size_t size)
{
    const unsigned char *bytes = start;
    uint64_t word;
    hash = hash_number(hash, size);
    for (; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = hash_number(hash, word);
    }
    for (word = 0; size > 0; size--)
        word = word << 8 | bytes[size - 1];
    return hash_number(hash, word);
}

static inline uint64_t hash_text(uint64_t hash, const char *text)
{
    return hash_bytes(hash, text, strlen(text));
}

#endif
