/* Finds the work in a shader that need not be done for each pixel or vertex, and copies it to the
 * functions that do it once for each particle or for the whole system. */
#pragma once

#include "compiler/ir/ir.h"

/* What a value depends on. Each includes those before it. */
enum frequency { PER_PROGRAM, PER_SYSTEM, PER_PARTICLE, PER_PIXEL };

struct hoisting_rules {
    /* For the system and the particle: only what is stored travels, and nothing made from it. That
     * can take fewer floats. */
    bool leaves_only[PER_PIXEL];
    /* Along a ribbon, where a function of interpolated floats is not the interpolated function. */
    bool interpolates;
    /* The script has filled the uniforms, so the host's space travels with each particle. */
    bool space_in_extras;
};

/* For each value of a finished function. */
const enum frequency *find_frequencies(const struct ir_function *function,
                                       struct hoisting_rules rules);

/* Appends to `to` the values of at most that frequency, with no branch around them, and gives the
 * copy of each. */
const ir_value *hoist(const struct ir_function *function, const enum frequency *frequencies,
                      enum frequency most, struct ir_function *to);
