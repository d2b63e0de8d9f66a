/* A scaled effect is simulated at the script's size, and enlarged as it is drawn. */
#include "runtime/effect/host_settings.h"

#include "base/float_mode.h"
#include "base/vec3.h"
#include "runtime/effect/pacing.h"

#include <float.h>

static const float LEAST_SCALE = 1e-6F, MOST_SCALE = 1e6F;

struct host_settings default_host_settings(const struct pose *placement)
{
    return (struct host_settings){*placement, .scale = 1, .density = 1, .tint = {1, 1, 1, 1},
                                  .space = plain_space};
}

void publish_host_settings(mote_effect *effect)
{
    struct host_settings *host = &effect->host;
    memcpy(host->space.viewer, host->viewer, sizeof host->viewer);
    map_point(&host->space, true, host->space.viewer);
    effect->is_converted =
        host->scale != 1 || !has_plain_size(&host->space) || !has_plain_axes(&host->space);
    for (size_t i = 0; i < COUNT_OF(host->tint); i++)
        effect->is_converted |= host->tint[i] != 1;
    for (mote_effect *member = effect; member; member = next_in_family(effect, member)) {
        simulation_set_space(&member->simulation, &host->space);
        member->simulation.density = host->density;
    }
}

/* Chooses the offset that puts this point of the script's space at the host's position. */
static void pin_to_placement(struct host_settings *host, const float origin[3])
{
    float place[3];
    memcpy(place, &host->placement.fields[POSE_POSITION], sizeof place);
    swap_axes(&host->space, true, place);
    for (size_t i = 0; i < 3; i++)
        host->space.offset[i] = place[i] - host->space.scale * (origin ? origin[i] : place[i]);
}

void anchor_effect(mote_effect *effect)
{
    pin_to_placement(&effect->host, NULL);
    effect->pose = pose_from_host(&effect->host.space, &effect->host.placement);
    publish_host_settings(effect);
}

mote_status mote_effect_set_viewer(mote_effect *effect, const float position[3])
{
    ENTER_FLOAT_MODE(mote_status, mote_effect_set_viewer(effect, position));
    if (!effect || !are_finite(position, 3))
        return MOTE_ERROR_ARGUMENT;
    memcpy(effect->host.viewer, position, sizeof effect->host.viewer);
    publish_host_settings(effect);
    return MOTE_OK;
}

mote_status mote_effect_set_density(mote_effect *effect, float density)
{
    ENTER_FLOAT_MODE(mote_status, mote_effect_set_density(effect, density));
    if (!effect || !(density >= 0 && density <= FLT_MAX))
        return MOTE_ERROR_ARGUMENT;
    effect->host.density = density;
    publish_host_settings(effect);
    return MOTE_OK;
}

mote_status mote_effect_set_scale(mote_effect *effect, float scale)
{
    ENTER_FLOAT_MODE(mote_status, mote_effect_set_scale(effect, scale));
    if (!effect || !(scale == 0 || (scale >= LEAST_SCALE && scale <= MOST_SCALE)))
        return MOTE_ERROR_ARGUMENT;
    effect->host.scale = scale;
    if (scale > 0 && scale != effect->host.space.scale) {
        effect->host.space.scale = scale;
        pin_to_placement(&effect->host, &effect->pose.fields[POSE_POSITION]);
    }
    publish_host_settings(effect);
    return MOTE_OK;
}

mote_status mote_effect_set_tint(mote_effect *effect, const float colour[4])
{
    ENTER_FLOAT_MODE(mote_status, mote_effect_set_tint(effect, colour));
    if (!effect || !are_finite(colour, 4) ||
        fminf(fminf(colour[0], colour[1]), fminf(colour[2], colour[3])) < 0)
        return MOTE_ERROR_ARGUMENT;
    memcpy(effect->host.tint, colour, sizeof effect->host.tint);
    publish_host_settings(effect);
    return MOTE_OK;
}

mote_status mote_effect_set_conventions_sized(mote_effect *effect,
                                              const mote_conventions *conventions,
                                              size_t conventions_size)
{
    ENTER_FLOAT_MODE(mote_status,
                     mote_effect_set_conventions_sized(effect, conventions, conventions_size));
    if (!effect)
        return MOTE_ERROR_ARGUMENT;
    const struct host_space old = effect->host.space;
    if (!read_axes(&effect->host.space, conventions, conventions_size))
        return MOTE_ERROR_ARGUMENT;
    if (vec3_dot(vec3_at(old.axes[2]), vec3_at(effect->host.space.axes[2])) != 1) {
        anchor_effect(effect);
        jump_to_pose(effect);
    }
    return MOTE_OK;
}
