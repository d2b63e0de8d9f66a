/* Interval arithmetic, enough to see that a random colour needs no clamping. */
#pragma once

#include "compiler/ir/ir.h"

/* True only if the float is sure to lie between `low` and `high`. */
bool ir_is_within(const struct ir_function *function, ir_value value, float low, float high);
