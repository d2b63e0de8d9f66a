/* How a function is called, as help shows it. */
#pragma once

#include "compiler/tools/analysis/analysis.h"

/* Each form of a function, as "mix(float a, float b, float t)". `function` is null for one that is
 * built in. */
name_array function_forms(struct arena *arena, struct workspace *workspace,
                          const struct item *function, const char *name);
