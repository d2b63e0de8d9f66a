/* Random scripts, which are well typed unless they are meant not to be. */
#pragma once

#include <stdint.h>

enum script_style {
    STYLE_WILD,   /* all of the language, with infinities, NaNs and overflow */
    STYLE_CROWD,  /* the same, with particles enough for several blocks */
    STYLE_SMOOTH, /* only code in which a rounding error stays small */
    STYLE_STORED, /* that seed's smooth script, with its attributes `writable` */
    STYLE_BROKEN  /* a wild one with mistakes of type and of place */
};

/* A script with one system, "Random". Free it. Null if memory ran out. */
char *generate_script(uint64_t seed, enum script_style style);

/* SplitMix64. */
static inline uint32_t random_below(uint64_t *state, uint32_t limit)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return (uint32_t)((bits ^ bits >> 31) % limit);
}
