#include "runtime/world/world.h"

#include "base/float_mode.h"
#include "runtime/cpu/sort.h"
#include "runtime/effect/copies.h"
#include "runtime/effect/host_settings.h"
#include "runtime/program/random.h"
#include "runtime/simulation/device.h"
#include "runtime/simulation/level.h"
#include "runtime/simulation/shift.h"
#include "runtime/simulation/step.h"
#include "runtime/world/budget.h"
#include "runtime/world/events.h"

#include <float.h>

/* ---- Effects to use again ------------------------------------------------------------------ */

/* The effects are linked through `next_copy`, and keep their program alive. */
struct spare_list {
    const mote_program *program;
    mote_effect *first;
};

/* An empty list may be given to another program. Null if a new one was needed, and did not fit. */
static struct spare_list *spares_for(mote_world *world, const mote_program *program)
{
    struct spare_list *lists = world->spares.start, *vacant = NULL;
    for (size_t i = 0; i < world->spares.size / sizeof *lists; i++) {
        if (lists[i].program == program)
            return &lists[i];
        vacant = lists[i].first ? vacant : &lists[i];
    }
    if (!vacant)
        vacant = buffer_append(&world->account, &world->spares, sizeof *vacant, SIZE_MAX);
    if (vacant)
        *vacant = (struct spare_list){program, NULL};
    return vacant;
}

mote_effect *take_effect(mote_world *world, mote_program *program)
{
    struct spare_list *list = spares_for(world, program);
    mote_effect *effect = list ? list->first : NULL;
    if (!effect)
        return mote_effect_create(program,
                                  &(mote_effect_desc){.memory_budget = world->desc.memory_budget,
                                                      .allocator = world->desc.allocator,
                                                      .jobs = world->desc.jobs,
                                                      .device = world->desc.device});
    list->first = effect->next_copy;
    effect->next_copy = NULL;
    return effect;
}

/* Keeps an effect for reuse. The caller takes it out of the world's list. */
static void retire_effect(mote_world *world, mote_effect *effect)
{
    struct spare_list *list = spares_for(world, effect->program);
    effect->handle = 0;
    if (!list) {
        mote_effect_destroy(effect);
        return;
    }
    retire_copies(effect);
    simulation_set_level(&effect->simulation, NULL);
    effect->next_copy = list->first;
    list->first = effect;
}

/* ---- Lifetime ------------------------------------------------------------------------------ */

mote_world *mote_world_create_sized(const mote_world_desc *desc, size_t desc_size)
{
    mote_world_desc ours;
    read_desc(&ours, sizeof ours, desc, desc_size);
    mote_world *world = memory_zeroed(&ours.allocator, sizeof *world);
    if (!world)
        return NULL;
    world->desc = ours;
    device_retain(ours.device);
    world->account.allocator = ours.allocator;
    world->account.budget = SIZE_MAX;
    world->host = default_host_settings(&(struct pose){0});
    return world;
}

mote_status mote_world_clear(mote_world *world)
{
    if (!world)
        return MOTE_ERROR_ARGUMENT;
    for (size_t i = 0; i < effect_count(world); i++) {
        effects_of(world)[i]->handle = 0;
        mote_effect_destroy(effects_of(world)[i]);
    }
    struct spare_list *lists = world->spares.start;
    for (size_t i = 0; i < world->spares.size / sizeof *lists; i++)
        for (mote_effect *effect; (effect = lists[i].first); mote_effect_destroy(effect))
            lists[i].first = effect->next_copy;
    struct buffer *buffers[] = {&world->effects, &world->spares, &world->ranking, &world->events};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(&world->account, buffers[i]);
    world->next_event = world->late_events = 0;
    return MOTE_OK;
}

void mote_world_destroy(mote_world *world)
{
    if (mote_world_clear(world) != MOTE_OK)
        return;
    level_release(world->level);
    device_release(world->desc.device);
    memory_free(&world->account.allocator, world);
}

/* ---- Playing and finding ------------------------------------------------------------------- */

bool reserve_effects(mote_world *world, size_t count)
{
    return buffer_reserve(&world->account, &world->effects, count * sizeof(mote_effect *)) &&
           (!world->desc.particle_budget ||
            buffer_reserve(&world->account, &world->ranking, 2 * count * sizeof(sort_entry)));
}

mote_handle mote_world_play(mote_world *world, mote_program *program, const mote_transform *where)
{
    ENTER_FLOAT_MODE(mote_handle, mote_world_play(world, program, where));
    struct pose placement;
    if (!world || !program ||
        !pose_from_transform(where ? where : &(mote_transform){0}, &placement))
        return 0;
    mote_effect *effect =
        reserve_effects(world, effect_count(world) + 1) ? take_effect(world, program) : NULL;
    if (!effect)
        return 0;
    effect->handle = ++world->last_handle;
    reset_effect(effect, random_bits(world->desc.seed, ++world->play_count), &placement);
    simulation_set_level(&effect->simulation, world->level);
    effect->host = world->host;
    effect->host.placement = placement;
    effect->residence = (struct residence){.priority = 1};
    effect->account.births = 0;
    /* If a newer version does not fit now, the next step says so. */
    mote_effect_restart(effect);
    effects_of(world)[effect_count(world)] = effect;
    world->effects.size += sizeof(mote_effect *);
    return effect->handle;
}

static int compare_handles(const void *wanted, const void *place)
{
    const mote_handle a = *(const mote_handle *)wanted, b = (*(mote_effect *const *)place)->handle;
    return (a > b) - (a < b);
}

/* The place in the list of the effect with that handle, or null. */
static mote_effect **find_handle(const mote_world *world, mote_handle handle)
{
    if (!world || !effect_count(world))
        return NULL;
    return (mote_effect **)bsearch(&handle, (const void *)effects_of(world), effect_count(world),
                                   sizeof(mote_effect *), compare_handles);
}

mote_effect *mote_world_get(mote_world *world, mote_handle handle)
{
    mote_effect **place = find_handle(world, handle);
    return place ? *place : NULL;
}

mote_effect *const *mote_world_effects(mote_world *world, size_t *count)
{
    if (count)
        *count = world ? effect_count(world) : 0;
    return world ? effects_of(world) : NULL;
}

static mote_status no_such_effect(const mote_world *world)
{
    return world ? MOTE_ERROR_NOT_FOUND : MOTE_ERROR_ARGUMENT;
}

mote_status mote_world_set_priority(mote_world *world, mote_handle handle, float priority)
{
    ENTER_FLOAT_MODE(mote_status, mote_world_set_priority(world, handle, priority));
    mote_effect *effect = mote_world_get(world, handle);
    if (!(priority > 0 && priority <= FLT_MAX))
        return MOTE_ERROR_ARGUMENT;
    if (!effect)
        return no_such_effect(world);
    effect->residence.priority = priority;
    return MOTE_OK;
}

mote_status mote_world_keep(mote_world *world, mote_handle handle, bool keep)
{
    mote_effect *effect = mote_world_get(world, handle);
    if (!effect)
        return no_such_effect(world);
    effect->residence.is_kept = keep;
    return MOTE_OK;
}

mote_status mote_world_remove(mote_world *world, mote_handle handle)
{
    mote_effect **place = find_handle(world, handle);
    if (!place)
        return no_such_effect(world);
    if (gather_late_events(world, *place) == MOTE_ERROR_GRAPHICS)
        return MOTE_ERROR_GRAPHICS;
    retire_effect(world, *place);
    world->effects.size -= sizeof(mote_effect *);
    const size_t later = effect_count(world) - (size_t)(place - effects_of(world));
    memmove((void *)place, (void *)(place + 1), later * sizeof(mote_effect *));
    return MOTE_OK;
}

/* ---- Stepping ------------------------------------------------------------------------------ */

static bool is_over(const mote_effect *effect)
{
    return !effect->residence.is_kept &&
           (mote_effect_finished(effect) || (has_timed_out(effect) && !is_family_endless(effect)));
}

static void retire_those_over(mote_world *world)
{
    mote_effect **effects = effects_of(world);
    size_t kept = 0;
    for (size_t i = 0; i < effect_count(world); i++) {
        if (is_over(effects[i]))
            retire_effect(world, effects[i]);
        else
            effects[kept++] = effects[i];
    }
    world->effects.size = kept * sizeof(mote_effect *);
}

mote_status mote_world_step(mote_world *world, float dt)
{
    ENTER_FLOAT_MODE(mote_status, mote_world_step(world, dt));
    if (!world || !is_duration(dt))
        return MOTE_ERROR_ARGUMENT;
    if (is_in_wrong_context(world->desc.device))
        return MOTE_ERROR_GRAPHICS;
    if (world->desc.particle_budget)
        thin_effects(world);
    const mote_status status =
        mote_effect_step_many(effects_of(world), effect_count(world), dt, &world->desc.jobs);
    /* The budget goes by exact counts. */
    for (size_t i = 0; world->desc.device && world->desc.particle_budget && i < effect_count(world);
         i++)
        take_reports(&effects_of(world)[i]->simulation, 0);
    const bool has_all_events = gather_events(world);
    if (world->desc.particle_budget)
        enforce_budget(world, dt);
    retire_those_over(world);
    return has_all_events ? status : MOTE_ERROR_MEMORY;
}

/* ---- For all the effects ------------------------------------------------------------------- */

mote_status mote_world_set_viewer(mote_world *world, const float position[3])
{
    ENTER_FLOAT_MODE(mote_status, mote_world_set_viewer(world, position));
    if (!world || !are_finite(position, 3))
        return MOTE_ERROR_ARGUMENT;
    memcpy(world->host.viewer, position, sizeof world->host.viewer);
    for (size_t i = 0; i < effect_count(world); i++)
        mote_effect_set_viewer(effects_of(world)[i], position);
    return MOTE_OK;
}

mote_status mote_world_shift(mote_world *world, const float offset[3])
{
    ENTER_FLOAT_MODE(mote_status, mote_world_shift(world, offset));
    mote_status status =
        world && offset && can_shift(&world->host, offset) ? MOTE_OK : MOTE_ERROR_ARGUMENT;
    for (size_t i = 0; status == MOTE_OK && i < effect_count(world); i++)
        status = prepare_shift(effects_of(world)[i], offset);
    if (status != MOTE_OK)
        return status;
    for (size_t i = 0; i < effect_count(world); i++)
        shift_effect(effects_of(world)[i], offset);
    shift_surroundings(&world->host, offset);
    return MOTE_OK;
}

mote_status mote_world_set_level(mote_world *world, mote_level *level)
{
    if (!world)
        return MOTE_ERROR_ARGUMENT;
    mote_level *old = world->level;
    world->level = level_retain(level);
    level_release(old);
    memset(world->host.space.level_shifted, 0, sizeof world->host.space.level_shifted);
    for (size_t i = 0; i < effect_count(world); i++)
        mote_effect_set_level(effects_of(world)[i], level);
    return MOTE_OK;
}

mote_status mote_world_set_conventions_sized(mote_world *world, const mote_conventions *conventions,
                                             size_t conventions_size)
{
    if (!world || !read_axes(&world->host.space, conventions, conventions_size))
        return MOTE_ERROR_ARGUMENT;
    for (size_t i = 0; i < effect_count(world); i++)
        mote_effect_set_conventions_sized(effects_of(world)[i], conventions, conventions_size);
    return MOTE_OK;
}
