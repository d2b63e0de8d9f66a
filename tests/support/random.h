/* Seeds and random numbers for tests. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A random test loops over its seeds, and start_seed prints each:
 *
 *     for (uint64_t seed = first_seed(); start_seed(seed, usual_count); seed++)
 *
 * They run from 0 to `usual_count - 1`, unless MOTE_SEEDS is SEED, or FIRST..END without END. */
uint64_t first_seed(void);
bool start_seed(uint64_t seed, uint64_t usual_count);

/* SplitMix64. The state starts as a seed. */
static inline uint32_t random_below(uint64_t *state, uint32_t limit)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return (uint32_t)((bits ^ bits >> 31) % limit);
}
