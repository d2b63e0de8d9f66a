/* The colours that a script writes as numbers. */
#pragma once

#include "compiler/tools/analysis/analysis.h"

struct swatch {
    struct location where;
    float rgba[4];   /* from 0 to 1 */
    float intensity; /* what the written colour is brighter by; 1 unless it exceeds white */
    bool has_alpha, is_code;
    bool may_gain_alpha; /* it is read as a colour, and not as a vec3 */
};

typedef ARRAY(struct swatch) swatch_array;

/* Those of the analysis's first root. */
swatch_array find_swatches(struct arena *arena, const struct analysis *analysis);

/* How to write another colour in a swatch's place, in the same form and with its intensity. */
const char *spell_colour(struct arena *arena, const struct swatch *swatch, const float rgba[4]);
