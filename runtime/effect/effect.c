#include "runtime/effect/effect.h"

#include "base/float_mode.h"
#include "runtime/effect/copies.h"
#include "runtime/effect/host_settings.h"
#include "runtime/effect/on_device.h"
#include "runtime/simulation/step.h"

static const size_t DEFAULT_BUDGET = (size_t)1 << 31;

bool are_finite(const float *values, size_t count)
{
    for (size_t i = 0; values && i < count; i++)
        if (!isfinite(values[i]))
            return false;
    return values || !count;
}

void start_anew(mote_effect *effect)
{
    retire_copies(effect);
    simulation_restart(&effect->simulation, &effect->pose);
    effect->motion = MOTION_NONE;
    effect->leftover = effect->before_jump = effect->unseen = 0;
    effect->play_count = effect->next_notification = 0;
}

void reset_effect(mote_effect *effect, uint64_t seed, const struct pose *placement)
{
    simulation_reset(&effect->simulation);
    effect->simulation.seed = seed;
    effect->speed = 1;
    effect->pose = effect->last_pose = *placement;
    effect->host = default_host_settings(placement);
    effect->is_converted = effect->is_hidden = effect->was_seen = effect->was_culled = false;
    atomic_store(&effect->account.dropped, 0);
    atomic_store(&effect->account.crowded, 0);
    effect->account.profiler = NULL;
    effect->reloads = 0;
    start_anew(effect);
}

mote_effect *mote_effect_create_sized(mote_program *program, const mote_effect_desc *desc,
                                      size_t desc_size)
{
    ENTER_FLOAT_MODE(mote_effect *, mote_effect_create_sized(program, desc, desc_size));
    mote_effect_desc ours;
    struct pose pose;
    read_desc(&ours, sizeof ours, desc, desc_size);
    if (!program || !pose_from_transform(&ours.transform, &pose))
        return NULL;
    mote_effect *effect = memory_zeroed(&ours.allocator, sizeof *effect);
    if (!effect)
        return NULL;
    effect->system = ABSENT;
    effect->jobs = ours.jobs;
    effect->account.allocator = ours.allocator;
    effect->account.budget = ours.memory_budget ? ours.memory_budget : DEFAULT_BUDGET;
    atomic_init(&effect->account.bytes, sizeof *effect);
    struct version *version = program_pin_newest(program);
    if (!simulation_begin(&effect->simulation, version, version->description, &effect->account,
                          &effect->jobs, ours.seed)) {
        version_release(version);
        memory_free(&ours.allocator, effect);
        return NULL;
    }
    effect->program = program_retain(program);
    effect->device = device_retain(ours.device);
    reset_effect(effect, ours.seed, &pose);
    attach_family(effect);
    return effect;
}

void mote_effect_destroy(mote_effect *effect)
{
    if (!effect || effect->handle)
        return;
    free_spare_copies(effect);
    end_family(effect);
    device_release(effect->device);
    program_release(effect->program);
    memory_free(&effect->account.allocator, effect);
}

/* ---- Controls ------------------------------------------------------------------------------ */

mote_status mote_effect_reseed(mote_effect *effect, uint64_t seed)
{
    if (effect && !is_in_wrong_context(effect->device))
        effect->simulation.seed = seed;
    return mote_effect_restart(effect);
}

mote_status mote_effect_set_emitting(mote_effect *effect, bool emitting)
{
    if (!effect)
        return MOTE_ERROR_ARGUMENT;
    effect->simulation.is_stopped = !emitting;
    return MOTE_OK;
}

mote_status mote_effect_set_profiler(mote_effect *effect, mote_profiler *profiler, void *context)
{
    if (!effect)
        return MOTE_ERROR_ARGUMENT;
    effect->account.profiler = profiler;
    effect->account.profiler_context = context;
    return MOTE_OK;
}

mote_status mote_effect_set_speed(mote_effect *effect, float speed)
{
    ENTER_FLOAT_MODE(mote_status, mote_effect_set_speed(effect, speed));
    if (!effect || !is_duration(speed))
        return MOTE_ERROR_ARGUMENT;
    effect->speed = speed;
    return MOTE_OK;
}
