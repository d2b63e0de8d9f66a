/* Telling the host's profiler what a step does. All but profile_layer is inline, so that libmote-gl
 * can use this header too. */
#pragma once

#include "runtime/simulation/simulation.h"

static inline mote_layer layer_for_host(const struct description *description,
                                        const struct layer_description *layer, uint32_t count)
{
    return (mote_layer){description->name, layer->name, count, layer->quota};
}

static inline void tell_profiler(const struct account *account, mote_profile_event event,
                                 mote_layer layer, uint64_t count)
{
    if (account->profiler)
        account->profiler(account->profiler_context, event, &layer, count);
}

COLD void profile_layer(const struct simulation *simulation, uint32_t index,
                        mote_profile_event event, uint64_t count);

/* A step without a profiler pays only for this test. */
static inline void profile(const struct simulation *simulation, uint32_t index,
                           mote_profile_event event, uint64_t count)
{
    if (simulation->account->profiler)
        profile_layer(simulation, index, event, count);
}
