/* The runtime's own random numbers, each a function of a key and a counter. */
#pragma once

#include "runtime/program/kernel.h"

/* SplitMix64. */
static inline uint64_t random_bits(uint64_t key, uint64_t counter)
{
    uint64_t bits = key + (counter + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

/* From 0 up to, but not including, 1. */
static inline double random_fraction(uint64_t key, uint64_t counter)
{
    return (double)(random_bits(key, counter) >> 11) * 0x1p-53;
}

/* Selection sampling: keeps `wanted` of the flags that are set, each with the same chance. */
static inline void sample_flags(scalar *flags, uint32_t count, double wanted, uint64_t key)
{
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++)
        left += flags[i].bits;
    for (uint32_t i = 0; i < count; i++) {
        if (!flags[i].bits)
            continue;
        flags[i].bits = random_fraction(key, i) * left-- < wanted;
        wanted -= flags[i].bits;
    }
}
