/* Carrying a running effect over to a newer version of its script. All is matched up by name. */
#pragma once

#include "runtime/simulation/simulation.h"

/* `to` has just begun. False if memory ran out. */
bool carry_over(struct simulation *to, const struct simulation *from);

/* ABSENT if no layer has the name. */
uint32_t layer_named(const struct description *description, const char *name);
