/* While a child is off, neither it nor any child within it has births. */
#pragma once

#include "runtime/simulation/simulation.h"

bool is_child_on(const struct simulation *simulation, uint32_t layer);

static inline bool is_layer_on(const struct simulation *simulation, uint32_t layer)
{
    return layer == 0 || is_child_on(simulation, layer);
}

/* Whether the layer is on, or may come on as time passes. For an endless source, a viewer who may
 * come near counts too, or a world would retire a torch for being far away. */
bool may_layer_emit(const struct simulation *simulation, uint32_t layer, bool is_endless_source);
