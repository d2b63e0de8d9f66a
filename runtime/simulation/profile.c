#include "runtime/simulation/profile.h"

NOINLINE void profile_layer(const struct simulation *simulation, uint32_t index,
                            mote_profile_event event, uint64_t count)
{
    const struct executor *executor = simulation->layers[index].executor;
    tell_profiler(simulation->account, event,
                  layer_for_host(simulation->description, executor->layer, executor->count), count);
}
