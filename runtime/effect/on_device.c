#include "runtime/effect/on_device.h"

#include "base/float_mode.h"
#include "runtime/effect/copies.h"
#include "runtime/simulation/step.h"

void attach_family(mote_effect *effect)
{
    mote_device *device = root_of(effect)->device;
    for (mote_effect *member = effect; device && member; member = next_in_family(effect, member))
        if (!member->simulation.on_device && !member->simulation.cpu_reason)
            device->ops->attach(device, &member->simulation);
}

bool is_ready_to_adopt(mote_effect *effect, const struct version *version)
{
    if (!effect->device)
        return true;
    take_reports(&effect->simulation, 0);
    return effect->device->ops->has_linked(effect->device, version) &&
           !effect->simulation.notifications.size;
}

/* Only a root is ever late, since copies and the systems that play them wait at each pass. */
mote_status mote_effect_wait(mote_effect *effect)
{
    ENTER_FLOAT_MODE(mote_status, mote_effect_wait(effect));
    if (!effect)
        return MOTE_ERROR_ARGUMENT;
    if (!effect->device)
        return MOTE_OK;
    if (is_in_wrong_context(effect->device))
        return MOTE_ERROR_GRAPHICS;
    struct simulation *simulation = &effect->simulation;
    const size_t size = simulation->notifications.size;
    take_reports(simulation, 0);
    simulation->late_notifications += simulation->notifications.size - size;
    return effect->account.device_fault == MOTE_ERROR_LOST ? MOTE_ERROR_LOST : MOTE_OK;
}

const char *mote_effect_cpu_reason(const mote_effect *effect)
{
    for (const mote_effect *member = effect; member; member = next_in_family(effect, member))
        if (member->simulation.cpu_reason)
            return member->simulation.cpu_reason;
    return effect && effect->device ? NULL : "it was given no device";
}
