#include "base/float_mode.h"
#include "runtime/effect/host_settings.h"
#include "runtime/simulation/level.h"

mote_status mote_effect_set_level(mote_effect *effect, mote_level *level)
{
    ENTER_FLOAT_MODE(mote_status, mote_effect_set_level(effect, level));
    if (!effect)
        return MOTE_ERROR_ARGUMENT;
    for (mote_effect *member = effect; member; member = next_in_family(effect, member))
        simulation_set_level(&member->simulation, level);
    memset(effect->host.space.level_shifted, 0, sizeof effect->host.space.level_shifted);
    publish_host_settings(effect);
    return MOTE_OK;
}
