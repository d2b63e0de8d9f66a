#include "runtime/simulation/child_switches.h"

static bool are_switches_on(const struct simulation *simulation, uint32_t index, bool awaits_time,
                            bool awaits_viewer)
{
    const struct layer_description *layers = simulation->description->layers;
    for (; index != 0; index = layers[index].outer) {
        if (layers[index].switch_address == ABSENT)
            continue;
        const scalar *child = &simulation->state[layers[index].switch_address];
        const bool is_awaited = (awaits_time && layers[index].may_open_later) ||
                                (awaits_viewer && layers[index].may_come_near);
        if (child[CHILD_SWITCH].bits == SWITCH_OFF || !(child[CHILD_CONDITION].bits || is_awaited))
            return false;
    }
    return true;
}

bool is_child_on(const struct simulation *simulation, uint32_t layer)
{
    return are_switches_on(simulation, layer, false, false);
}

bool may_layer_emit(const struct simulation *simulation, uint32_t layer, bool is_endless_source)
{
    return are_switches_on(simulation, layer, true, is_endless_source);
}
