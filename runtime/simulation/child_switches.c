#include "runtime/simulation/child_switches.h"

static bool are_switches_on(const struct simulation *simulation, uint32_t index, bool looks_ahead)
{
    const struct layer_description *layers = simulation->description->layers;
    for (; index != 0; index = layers[index].outer) {
        if (layers[index].switch_address == ABSENT)
            continue;
        const scalar *child = &simulation->state[layers[index].switch_address];
        if (child[CHILD_SWITCH].bits == SWITCH_OFF ||
            !(child[CHILD_CONDITION].bits || (looks_ahead && layers[index].may_open_later)))
            return false;
    }
    return true;
}

bool is_child_on(const struct simulation *simulation, uint32_t layer)
{
    return are_switches_on(simulation, layer, false);
}

bool may_layer_emit(const struct simulation *simulation, uint32_t layer)
{
    return are_switches_on(simulation, layer, true);
}
