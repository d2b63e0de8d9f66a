/* curve(t, key: value, ...), as a chain of selects. */
#pragma once

#include "compiler/language/lowering.h"

struct value lower_curve(struct lowering *lowering, const struct expression *expression);
