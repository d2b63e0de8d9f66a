/* What a host does to an effect in each frame: moving it, and taking its time forwards or back to
 * 0. */
#include "base/float_mode.h"
#include "runtime/effect/host_settings.h"
#include "runtime/effect/pacing.h"
#include "runtime/effect/versions.h"
#include "runtime/simulation/device.h"

enum { MAX_PREWARM_SECONDS = 3600, EFFECTS_PER_JOB = 32 };

/* Late events, which a wait brought in after the last step, stay unless the host has taken them.
 * Gives their size in bytes. */
COLD NOINLINE static size_t discard_events(mote_effect *effect)
{
    struct simulation *simulation = &effect->simulation;
    buffer_keep_late(&simulation->notifications, &effect->next_notification,
                     simulation->late_notifications);
    simulation->late_notifications = 0;
    return simulation->notifications.size;
}

static inline void begin_call(mote_effect *effect)
{
    if (effect->simulation.notifications.size)
        discard_events(effect);
    if (has_newer_version(effect))
        follow_edits(effect);
    /* Each step does this too, but a paused effect takes none, and is still drawn. */
    if (effect->simulation.is_interpreted)
        simulation_change_tier(&effect->simulation);
}

static mote_status end_call(mote_effect *effect)
{
    /* So that a reload that is waiting finds no late events in its way. */
    if (effect->device && has_newer_version(effect))
        take_reports(&effect->simulation, 0);
    const mote_status fault = effect->account.device_fault;
    if (fault != MOTE_OK) {
        effect->account.device_fault = MOTE_OK;
        return fault;
    }
    if (!atomic_load_explicit(&effect->account.was_refused, memory_order_relaxed))
        return MOTE_OK;
    atomic_store(&effect->account.was_refused, false);
    return MOTE_ERROR_MEMORY;
}

static bool times_out(mote_effect *effect, float dt)
{
    if (effect->was_seen || effect->was_culled)
        effect->is_hidden = !effect->was_seen;
    effect->was_seen = effect->was_culled = false;
    const float timeout = effect->simulation.description->unseen_timeout;
    const bool is_out = effect->is_hidden && effect->unseen + dt >= timeout;
    if (!is_out)
        effect->unseen = effect->is_hidden ? effect->unseen + dt : 0;
    return is_out;
}

bool has_timed_out(const mote_effect *effect)
{
    return effect->is_hidden && effect->unseen >= effect->simulation.description->unseen_timeout;
}

/* Of a long step, the part before the timeout is still played. */
static void sleep_through(mote_effect *effect, float dt)
{
    const double awake = effect->simulation.description->unseen_timeout - effect->unseen;
    const float played = (float)awake * effect->speed;
    effect->unseen += dt;
    jump_to_pose(effect);
    if (dt * effect->speed > LONGEST_STEP && played > 0)
        advance_effect(effect, played);
}

/* No later step may come to bring in what is late. */
static void pause_effect(mote_effect *effect, float dt)
{
    take_reports(&effect->simulation, 0);
    if (dt > 0)
        stand_still(effect);
}

static mote_status step_effect(mote_effect *effect, float dt)
{
    if (!effect || !is_duration(dt) || !is_duration(dt * effect->speed))
        return MOTE_ERROR_ARGUMENT;
    if (is_in_wrong_context(effect->device))
        return MOTE_ERROR_GRAPHICS;
    begin_call(effect);
    if (effect->simulation.description->unseen_timeout > 0 && dt > 0 && times_out(effect, dt))
        sleep_through(effect, dt);
    else if (dt * effect->speed > 0)
        advance_effect(effect, dt * effect->speed);
    else
        pause_effect(effect, dt);
    return end_call(effect);
}

mote_status mote_effect_step(mote_effect *effect, float dt)
{
    ENTER_FLOAT_MODE(mote_status, mote_effect_step(effect, dt));
    return step_effect(effect, dt);
}

/* What each step touches of a small effect's struct, and of its simulation's block. */
enum {
    HOT_EFFECT_BYTES = offsetof(mote_effect, simulation.deaths),
    HOT_BLOCK_BYTES = 10 * CACHE_LINE
};

struct step_jobs {
    mote_effect *const *effects;
    size_t count;
    float dt;
    bool takes_devices; /* it steps only the effects that have one, or else only the others */
    atomic_bool has_passed_over;
    atomic_uint status;
};

static void step_some(void *data, size_t job)
{
    ENTER_FLOAT_MODE_VOID(step_some(data, job));
    struct step_jobs *work = data;
    const size_t end =
        (job + 1) * EFFECTS_PER_JOB < work->count ? (job + 1) * EFFECTS_PER_JOB : work->count;
    for (size_t i = job * EFFECTS_PER_JOB; i < end; i++) {
        /* A small effect would otherwise spend much of its step on these two cache misses. */
        if (i + 2 < end) {
            prefetch_bytes(work->effects[i + 2], 0, HOT_EFFECT_BYTES);
            prefetch_bytes(work->effects[i + 1]->simulation.layers, 0, HOT_BLOCK_BYTES);
        }
        if ((work->effects[i]->device != NULL) != work->takes_devices) {
            atomic_store_explicit(&work->has_passed_over, true, memory_order_relaxed);
            continue;
        }
        const mote_status status = step_effect(work->effects[i], work->dt);
        if (status != MOTE_OK)
            atomic_store(&work->status, status);
    }
}

mote_status mote_effect_step_many(mote_effect *const *effects, size_t count, float dt,
                                  const mote_jobs *jobs)
{
    ENTER_FLOAT_MODE(mote_status, mote_effect_step_many(effects, count, dt, jobs));
    if ((count && !effects) || !is_duration(dt))
        return MOTE_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++)
        if (!effects[i])
            return MOTE_ERROR_ARGUMENT;
    struct step_jobs work = {.effects = effects, .count = count, .dt = dt};
    atomic_init(&work.has_passed_over, false);
    atomic_init(&work.status, MOTE_OK);
    const size_t job_count = (count + EFFECTS_PER_JOB - 1) / EFFECTS_PER_JOB;
    if (jobs && jobs->run && job_count > 1)
        jobs->run(jobs->context, step_some, &work, job_count);
    else
        for (size_t job = 0; job < job_count; job++)
            step_some(&work, job);
    /* A device's context is current only on this thread. */
    work.takes_devices = atomic_load(&work.has_passed_over);
    for (size_t job = 0; work.takes_devices && job < job_count; job++)
        step_some(&work, job);
    return (mote_status)atomic_load(&work.status);
}

COLD mote_status mote_effect_prewarm(mote_effect *effect, float seconds)
{
    ENTER_FLOAT_MODE(mote_status, mote_effect_prewarm(effect, seconds));
    if (!effect || !(seconds >= 0 && seconds <= MAX_PREWARM_SECONDS))
        return MOTE_ERROR_ARGUMENT;
    if (mote_effect_wait(effect) == MOTE_ERROR_GRAPHICS)
        return MOTE_ERROR_GRAPHICS;
    begin_call(effect);
    run_unseen(effect, seconds, advance_effect);
    effect->simulation.late_notifications = effect->simulation.notifications.size;
    return end_call(effect);
}

mote_status mote_effect_restart(mote_effect *effect)
{
    ENTER_FLOAT_MODE(mote_status, mote_effect_restart(effect));
    if (!effect)
        return MOTE_ERROR_ARGUMENT;
    if (mote_effect_wait(effect) == MOTE_ERROR_GRAPHICS)
        return MOTE_ERROR_GRAPHICS;
    size_t late = discard_events(effect);
    if (has_newer_version(effect)) {
        /* The events go with the version that names them. */
        late = 0;
        start_anew(effect);
        renew_version(effect);
    }
    anchor_effect(effect);
    start_anew(effect);
    effect->simulation.notifications.size = effect->simulation.late_notifications = late;
    return end_call(effect);
}

/* ---- Moving -------------------------------------------------------------------------------- */

mote_status mote_effect_move(mote_effect *effect, const mote_transform *transform)
{
    ENTER_FLOAT_MODE(mote_status, mote_effect_move(effect, transform));
    struct pose pose;
    if (!effect || !transform || !pose_from_transform(transform, &pose))
        return MOTE_ERROR_ARGUMENT;
    effect->host.placement = pose;
    if (effect->is_converted)
        pose = pose_from_host(&effect->host.space, &pose);
    move_origin(effect, &pose);
    return MOTE_OK;
}

mote_status mote_effect_teleport(mote_effect *effect, const mote_transform *transform)
{
    ENTER_FLOAT_MODE(mote_status, mote_effect_teleport(effect, transform));
    const mote_status status = mote_effect_move(effect, transform);
    if (status != MOTE_OK)
        return status;
    if (effect->is_converted && !effect->simulation.steps)
        anchor_effect(effect);
    jump_to_pose(effect);
    return MOTE_OK;
}
