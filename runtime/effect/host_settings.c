/* A scaled effect is simulated at the script's size, and enlarged as it is drawn. */
#include "runtime/effect/host_settings.h"

#include "base/float_mode.h"
#include "base/vec3.h"
#include "runtime/effect/pacing.h"
#include "runtime/simulation/level.h"
#include "runtime/simulation/shift.h"

#include <float.h>

static const float LEAST_SCALE = 1e-6F, MOST_SCALE = 1e6F;

struct host_settings default_host_settings(const struct pose *placement)
{
    return (struct host_settings){*placement,           .scale = 1,    .density = 1,
                                  .tint = {1, 1, 1, 1}, .thinning = 1, .space = plain_space};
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
        member->simulation.density = host->density * host->thinning;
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

bool can_shift(const struct host_settings *host, const float offset[3])
{
    float sums[2][3];
    memcpy(sums[0], &host->placement.fields[POSE_POSITION], sizeof sums[0]);
    memcpy(sums[1], host->viewer, sizeof sums[1]);
    add_offset(sums[0], offset);
    add_offset(sums[1], offset);
    return are_finite(sums[0], 3) && are_finite(sums[1], 3);
}

mote_status prepare_shift(mote_effect *effect, const float offset[3])
{
    if (!can_shift(&effect->host, offset))
        return MOTE_ERROR_ARGUMENT;
    /* A late report would have the bounds where they were. */
    if (mote_effect_wait(effect) == MOTE_ERROR_GRAPHICS)
        return MOTE_ERROR_GRAPHICS;
    /* An effect that has used up its budget must still follow the world. */
    const size_t budget = account_lift_budget(&effect->account);
    bool has_room = true;
    for (mote_effect *member = effect; member; member = next_in_family(effect, member))
        has_room &= reserve_shift(&member->simulation);
    effect->account.budget = budget;
    atomic_store(&effect->account.was_refused, false);
    return has_room ? MOTE_OK : MOTE_ERROR_MEMORY;
}

void shift_surroundings(struct host_settings *host, const float offset[3])
{
    float within[3] = {offset[0], offset[1], offset[2]};
    swap_axes(&host->space, true, within);
    add_offset(host->viewer, offset);
    add_offset(host->space.shifted, within);
    add_offset(host->space.level_shifted, within);
}

/* The script's space moves by the same numbers whatever the scale, so that they stay small. */
void shift_effect(mote_effect *effect, const float offset[3])
{
    struct host_settings *host = &effect->host;
    float within[3] = {offset[0], offset[1], offset[2]};
    swap_axes(&host->space, true, within);
    add_offset(&host->placement.fields[POSE_POSITION], offset);
    shift_surroundings(host, offset);
    for (size_t i = 0; i < 3; i++)
        host->space.offset[i] += within[i] * (1 - host->space.scale);
    for (mote_effect *member = effect; member; member = next_in_family(effect, member)) {
        add_offset(&member->pose.fields[POSE_POSITION], within);
        add_offset(&member->last_pose.fields[POSE_POSITION], within);
        simulation_shift(&member->simulation, within);
    }
    publish_host_settings(effect);
}

mote_status mote_effect_shift(mote_effect *effect, const float offset[3])
{
    ENTER_FLOAT_MODE(mote_status, mote_effect_shift(effect, offset));
    const mote_status status =
        effect && offset ? prepare_shift(effect, offset) : MOTE_ERROR_ARGUMENT;
    if (status == MOTE_OK)
        shift_effect(effect, offset);
    return status;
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
