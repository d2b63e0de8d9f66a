/* A system's settings that are written as constant expressions, such as `quota = 2 * MOST`. */
#pragma once

#include "compiler/particle/model.h"

/* Gives the present scope a system in which those settings have their values. */
void compute_constant_settings(struct model *model);
