#include "runtime/gl/compute/spawning.h"

#include "runtime/gl/compute/kernels.h"
#include "runtime/gl/compute/pages.h"
#include "runtime/gl/compute/reports.h"
#include "runtime/gl/compute/scan.h"
#include "runtime/program/random.h"
#include "runtime/simulation/profile.h"

/* One layer's births in this step. */
struct birth_plan {
    struct gpu_layer *layer;
    const struct simulation *simulation;
    uint32_t index; /* of the layer */
    uint32_t batch_count;
    uint32_t most; /* births */
    bool may_compact;
};

/* ---- Before the plan ----------------------------------------------------------------------- */

static void send_spells(struct gpu_device *device, const struct buffer *spells)
{
    _Static_assert(sizeof(struct spell) == 3 * sizeof(scalar), "shaders read spells as they are");
    if (reserve_scratch(device, SCRATCH_SPELLS, spells->size / sizeof(scalar)))
        gpu_write(&device->driver, part_of(scratch_view(device, SCRATCH_SPELLS), 0, spells->size),
                  spells->start);
}

static void tally_orders(struct gpu_system *system)
{
    struct gpu_dispatch dispatch = system_dispatch(system);
    dispatch.views[BIND_ORDERS] = scratch_view(system->device, SCRATCH_ORDERS);
    dispatch.given.x = system->tallies_at;
    dispatch.groups = groups_over(gpu_order_capacity(system));
    run_gpu_pass(system->device, PASS_TALLY_ORDERS, &dispatch);
}

/* Each emitter has up to two batches, in this order. Null for a batch with no births now. */
static const struct gpu_kernel *kernel_of_batch(const struct birth_plan *plan, uint32_t emitter,
                                                bool is_ordered)
{
    const struct gpu_system *system = plan->layer->system;
    const struct emitter_description *description = &system->description->emitters[emitter];
    const uint32_t kernel = is_ordered ? description->spawn_ordered : description->spawn;
    const bool is_wanted =
        is_ordered ? system->most_ordered[emitter] && plan->simulation->layers[plan->index].is_on
                   : plan->simulation->emitters[emitter].wanted > 0;
    return description->layer == plan->index && kernel != ABSENT && is_wanted
               ? &system->kernels[kernel]
               : NULL;
}

/* Fills in the plan's count of batches and its most births, and gives the most that are wanted. The
 * `tallies` may be null. */
static uint64_t list_batches(struct birth_plan *plan, struct birth_batch *batches,
                             const uint32_t *tallies)
{
    const struct gpu_system *system = plan->layer->system;
    const struct executor *executor = &plan->layer->base;
    uint64_t wanted = 0;
    for (uint32_t i = 0; i < 2 * system->description->emitter_count; i++) {
        const uint32_t emitter = i / 2, tally_at = system->tallies_at + 2 * emitter;
        const struct emitter_state *state = &plan->simulation->emitters[emitter];
        const bool is_ordered = i % 2;
        if (!kernel_of_batch(plan, emitter, is_ordered))
            continue;
        batches[plan->batch_count++] = (struct birth_batch){.is_ordered = is_ordered,
                                                            .tally_at = tally_at,
                                                            .wanted = state->wanted,
                                                            .first_spell = state->schedule.first,
                                                            .end_spell = state->schedule.end};
        if (is_ordered)
            wanted += tallies ? wide_number(&tallies[tally_at]) : system->most_ordered[emitter];
        else
            wanted += state->wanted;
    }
    const uint32_t least_count = is_in_lockstep(system) ? executor->count : 0;
    plan->most = plan->batch_count ? at_most(wanted, executor->layer->quota - least_count) : 0;
    return wanted;
}

static bool may_need_compacting(const struct gpu_layer *layer, uint32_t births)
{
    return most_slots(layer) + births > slot_capacity(layer) || layer->base.count < layer->tail / 2;
}

/* ---- The plan, and the spawns -------------------------------------------------------------- */

static struct gpu_dispatch plan_dispatch(const struct gpu_layer *layer)
{
    const struct gpu_device *device = layer->system->device;
    struct gpu_dispatch dispatch = layer_dispatch(layer);
    dispatch.views[BIND_PLAN] = scratch_view(device, SCRATCH_PLAN);
    dispatch.views[BIND_ORDERS] = scratch_view(device, SCRATCH_ORDERS);
    dispatch.views[BIND_GRANTS] = scratch_view(device, SCRATCH_GRANTS);
    return dispatch;
}

static void make_plan(const struct birth_plan *plan)
{
    struct gpu_layer *layer = plan->layer;
    const uint64_t random = random_bits(plan->simulation->state[STATE_STEP_KEY].bits, plan->index);
    struct gpu_dispatch dispatch = plan_dispatch(layer);
    dispatch.given = (struct parameters){.x = (uint32_t)random,
                                         .y = (uint32_t)(random >> 32),
                                         .batch_count = plan->batch_count,
                                         .capacity = slot_capacity(layer),
                                         .may_compact = plan->may_compact,
                                         .promised = layer->promised += plan->most};
    run_gpu_pass(layer->system->device, PASS_PLAN_BIRTHS, &dispatch);
    if (plan->may_compact)
        gpu_compact(layer);
    set_unreported(layer, layer->unreported_slots + plan->most);
}

/* Finds where each order's births start within the batch. */
static void grant_orders(const struct gpu_layer *layer, uint32_t batch, uint32_t emitter)
{
    struct gpu_device *device = layer->system->device;
    const uint32_t most = gpu_order_capacity(layer->system);
    reserve_scratch(device, SCRATCH_COUNTS, paired_words(most));
    reserve_scratch(device, SCRATCH_GRANTS, scanned_words(most));
    struct gpu_dispatch dispatch = plan_dispatch(layer);
    dispatch.views[BIND_ITEMS] = scratch_view(device, SCRATCH_COUNTS);
    dispatch.given.batch = batch;
    dispatch.given.emitter = emitter;
    dispatch.groups = groups_over(most);
    run_gpu_pass(device, PASS_WEIGH_ORDERS, &dispatch);
    gpu_scan_pairs(device, dispatch.views[BIND_ITEMS], most);
    run_gpu_pass(device, PASS_GRANT_ORDERS, &dispatch);
}

static void spawn_batches(const struct birth_plan *plan)
{
    const struct gpu_layer *layer = plan->layer;
    const struct gpu_device *device = layer->system->device;
    for (uint32_t i = 0, batch = 0; i < 2 * layer->system->description->emitter_count; i++) {
        const bool is_ordered = i % 2;
        const struct gpu_kernel *kernel = kernel_of_batch(plan, i / 2, is_ordered);
        if (!kernel)
            continue;
        if (is_ordered)
            grant_orders(layer, batch, i / 2);
        struct gpu_dispatch dispatch = plan_dispatch(layer);
        dispatch.views[BIND_SPELLS] = scratch_view(device, SCRATCH_SPELLS);
        dispatch.indirect =
            view_from(device->scratch[SCRATCH_PLAN],
                      batch * sizeof(struct birth_batch) + offsetof(struct birth_batch, groups));
        dispatch.given.batch = batch++;
        gpu_run_kernel(layer, kernel, plan->most, &dispatch);
    }
}

static void profile_births(const struct gpu_layer *layer, mote_profile_event event, uint64_t count)
{
    tell_profiler(layer->system->account, event,
                  layer_for_host(layer->system->description, layer->base.layer, layer->base.count),
                  count);
}

static void spawn_layer(struct birth_plan *plan, const uint32_t *tallies)
{
    struct gpu_layer *layer = plan->layer;
    struct gpu_device *device = layer->system->device;
    struct birth_batch *batches = reserve_staging(
        device, 2 * (size_t)layer->system->description->emitter_count, sizeof *batches);
    if (!batches)
        return;
    const uint64_t wanted = list_batches(plan, batches, tallies);
    const uint64_t size = plan->batch_count * sizeof *batches;
    const uint64_t most = (uint64_t)most_particles(&layer->base) + plan->most;
    if (!gpu_make_room(layer, at_most(most, layer->base.layer->quota)))
        return;
    plan->may_compact = may_need_compacting(layer, plan->most);
    if (!plan->most && !plan->may_compact) {
        /* No plan will count these drops. Only in lockstep is a layer known to be full. */
        if (wanted && is_in_lockstep(layer->system))
            profile_births(layer, MOTE_PROFILE_DROPPED_BIRTHS, wanted);
        return;
    }
    if (!reserve_scratch(device, SCRATCH_PLAN, size / sizeof(scalar)) ||
        (plan->may_compact && !gpu_prepare_compaction(layer)))
        return;
    gpu_write(&device->driver, part_of(scratch_view(device, SCRATCH_PLAN), 0, size), batches);
    make_plan(plan);
    if (plan->most)
        spawn_batches(plan);
}

const struct records *gpu_give_births(struct simulation *simulation)
{
    struct gpu_system *system = gpu_system_of(simulation);
    gpu_append_orders(system, simulation);
    send_spells(system->device, &simulation->spells);
    const uint32_t *tallies = NULL;
    if (system->step.most_orders) {
        tally_orders(system);
        /* Knowing the tallies spares a pool from growing to its whole quota. */
        if (is_in_lockstep(system))
            tallies = words_of(gpu_peek_at_report(system));
    }
    for (uint32_t i = 0; i < system->description->layer_count; i++) {
        if (simulation->layers[i].wanted)
            system->last_wanted = system->serial + 1;
        profile_births(&system->layers[i], MOTE_PROFILE_SPAWN, 0);
        spawn_layer(&(struct birth_plan){&system->layers[i], simulation, .index = i}, tallies);
        profile_births(&system->layers[i], MOTE_PROFILE_END, 0);
    }
    return is_in_lockstep(system) && system->step.most_events ? gpu_catch_up(system) : NULL;
}
