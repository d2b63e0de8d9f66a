/* Finding and counting the bits that are set in a word. A word that is searched is not 0. */
#pragma once

#include <stdint.h>

#if defined(_MSC_VER) && !defined(__clang__)

#include <intrin.h>

static inline unsigned lowest_bit(uint64_t word)
{
    unsigned long place;
    _BitScanForward64(&place, word);
    return place;
}

static inline unsigned highest_bit(uint64_t word)
{
    unsigned long place;
    _BitScanReverse64(&place, word);
    return place;
}

/* MSVC's own count is an instruction that the oldest CPUs lack. */
static inline unsigned count_bits(uint32_t word)
{
    const uint32_t twos = word - (word >> 1 & 0x55555555);
    const uint32_t fours = (twos & 0x33333333) + (twos >> 2 & 0x33333333);
    return ((fours + (fours >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
}

#else

static inline unsigned lowest_bit(uint64_t word)
{
    return (unsigned)__builtin_ctzll(word);
}

static inline unsigned highest_bit(uint64_t word)
{
    return 63 - (unsigned)__builtin_clzll(word);
}

static inline unsigned count_bits(uint32_t word)
{
    return (unsigned)__builtin_popcount(word);
}

#endif
