#include "runtime/simulation/step.h"

#include "runtime/program/random.h"
#include "runtime/simulation/births.h"
#include "runtime/simulation/child_switches.h"
#include "runtime/simulation/device.h"
#include "runtime/simulation/handlers.h"
#include "runtime/simulation/messages.h"
#include "runtime/simulation/orders.h"
#include "runtime/simulation/past.h"
#include "runtime/simulation/profile.h"
#include "runtime/simulation/records.h"
#include "runtime/simulation/shift.h"

void simulation_restart(struct simulation *simulation, const struct pose *pose)
{
    const struct description *description = simulation->description;
    memcpy(simulation->state, simulation->baseline, description->state_size * sizeof(scalar));
    memset(simulation->emitters, 0, description->emitter_count * sizeof *simulation->emitters);
    for (uint32_t i = 0; i < description->layer_count; i++) {
        struct layer_state *layer = &simulation->layers[i];
        layer->executor->ops->remove_all(layer->executor);
        layer->has_started = false;
    }
    simulation->time = 0;
    simulation->steps = 0;
    simulation->has_past = simulation->was_shifted = false;
    simulation->is_stopped = simulation->has_finished = simulation->had_signals = false;
    simulation->orders.size = simulation->late_orders.size = simulation->runners.size = 0;
    simulation->signals.size = simulation->notifications.size = simulation->late_notifications = 0;
    simulation->state[STATE_SEED_KEY].bits =
        (uint32_t)random_bits(simulation->seed, UINT64_MAX - 1);
    simulation->travel = set_poses(simulation->state, pose, pose, 1);
    run_system_kernel(simulation, description->initialise, 0);
}

static bool may_emitters_emit(const struct simulation *simulation)
{
    for (uint32_t i = 0; i < simulation->description->emitter_count; i++) {
        const struct emitter_description *emitter = &simulation->description->emitters[i];
        if (emitter->spawn != ABSENT &&
            simulation->state[emitter->switch_address].bits == SWITCH_ON &&
            may_layer_emit(simulation, emitter->layer,
                           is_endless(&simulation->state[emitter->timing])))
            return true;
    }
    return false;
}

bool simulation_is_finished(const struct simulation *simulation)
{
    for (uint32_t i = 0; i < simulation->description->layer_count; i++)
        if (most_particles(simulation->layers[i].executor))
            return false;
    if (simulation->late_orders.size || simulation->runners.size || simulation->signals.size ||
        simulation->plays.size || simulation->has_copies)
        return false;
    return simulation->is_stopped ||
           (!may_emitters_emit(simulation) && !may_handlers_emit(simulation));
}

static bool runs_forever(const struct simulation *simulation, uint32_t emitter)
{
    const struct emitter_description *description = &simulation->description->emitters[emitter];
    return simulation->state[description->switch_address].bits != SWITCH_OFF &&
           is_endless(&simulation->state[description->timing]);
}

bool simulation_is_endless(const struct simulation *simulation)
{
    const struct description *description = simulation->description;
    bool is_found = false;
    for (uint32_t i = 0; i < description->emitter_count; i++)
        is_found |= description->emitters[i].spawn != ABSENT && runs_forever(simulation, i);
    for (uint32_t i = 0; i < description->handler_count; i++)
        is_found |=
            description->handlers[i].kind == HANDLER_EVERY && description->handlers[i].may_emit;
    for (size_t i = order_count(simulation, &simulation->runners); i-- > 0;) {
        const struct order *runner = order_at(simulation, &simulation->runners, i);
        is_found |= runner->leader_layer == ABSENT && runs_forever(simulation, runner->emitter);
    }
    return is_found && !simulation->is_stopped;
}

/* ---- One step ------------------------------------------------------------------------------ */

static void publish_cycle_time(struct simulation *simulation)
{
    const float dt = simulation->state[STATE_DT].real;
    const double time = simulation->time - dt;
    const double start = time - floor(time / CLOCK_CYCLE) * CLOCK_CYCLE;
    simulation->state[STATE_OLD_CYCLE_TIME].real = (float)start;
    simulation->state[STATE_CYCLE_TIME].real = (float)(start + dt);
}

inline void publish_clocks(struct simulation *simulation)
{
    for (uint32_t i = 0; i < simulation->description->layer_count; i++) {
        const struct layer_description *layer = &simulation->description->layers[i];
        if (layer->address != ABSENT)
            simulation->state[layer->address + LAYER_TIME].real =
                simulation->time > layer->delay ? (float)(simulation->time - layer->delay) : 0;
    }
}

static void begin_step(struct simulation *simulation, float dt)
{
    if (simulation->is_interpreted)
        simulation_change_tier(simulation);
    /* Initialisers run again, since the host may have set params that they read. */
    if (!simulation->steps)
        initialise_before_shifts(simulation);
    simulation->state[STATE_DT].real = dt;
    simulation->state[STATE_STEP_KEY].bits =
        (uint32_t)random_bits(simulation->seed, simulation->steps++);
    simulation->time += dt;
    publish_clocks(simulation);
    if (simulation->late_orders.size) {
        const struct buffer empty = simulation->orders;
        simulation->orders = simulation->late_orders;
        simulation->late_orders = empty;
    }
    if (simulation->signals.size || simulation->had_signals)
        deliver_signals(simulation);
}

static void update_layer(struct simulation *simulation, uint32_t index)
{
    struct executor *executor = simulation->layers[index].executor;
    profile(simulation, index, MOTE_PROFILE_UPDATE, 0);
    if (executor->layer->may_grow_old)
        publish_cycle_time(simulation);
    executor->ops->begin_step(executor);
    if (simulation->had_signals)
        run_picks(simulation, index);
    const struct records *records = executor->ops->update(executor);
    if (records)
        perform_records(simulation, records);
    profile(simulation, index, MOTE_PROFILE_END, 0);
}

inline void publish_counts(struct simulation *simulation, uint32_t index)
{
    const struct executor *executor = simulation->layers[index].executor;
    const uint32_t address = executor->layer->address;
    if (address == ABSENT)
        return;
    simulation->state[address + LAYER_COUNT].bits = executor->count;
    simulation->state[address + LAYER_EMITTED].bits =
        executor->emitted < INT32_MAX ? (uint32_t)executor->emitted : INT32_MAX;
}

static void publish_totals(struct simulation *simulation, uint32_t index)
{
    const struct executor *executor = simulation->layers[index].executor;
    for (uint32_t i = 0; i < executor->layer->result_count; i++) {
        const struct result_description *result = &executor->layer->results[i];
        const scalar value = executor->results[RESULT_FIXED_COUNT + i];
        scalar *total = &simulation->state[result->address];
        *total = result->accumulates
                     ? reduction_combine(REDUCE_SUM, result->is_integer, *total, value)
                     : value;
    }
}

COLD NOINLINE void take_reports(struct simulation *simulation, uint32_t most_left)
{
    for (const struct buffer *events;
         simulation->on_device &&
         (events = simulation->on_device->ops->take_report(simulation, most_left));) {
        /* Each step has kept to the limit on messages, which several together need not. */
        void *end = events->size ? buffer_append(simulation->account, &simulation->notifications,
                                                 events->size, SIZE_MAX)
                                 : NULL;
        if (end)
            memcpy(end, events->start, events->size);
        for (uint32_t i = 0; i < simulation->description->layer_count; i++) {
            publish_counts(simulation, i);
            publish_totals(simulation, i);
        }
    }
}

/* Makes room for this step's report. How many signals get through may depend on the counts. */
COLD NOINLINE static void catch_up_with_device(struct simulation *simulation)
{
    const uint32_t most = simulation->on_device->most_late_steps;
    const bool needs_counts = simulation->signals.size > FEWEST_DELIVERIES * sizeof(struct message);
    take_reports(simulation, most && !needs_counts ? most - 1 : 0);
}

COLD NOINLINE static void begin_step_on_device(struct simulation *simulation)
{
    if (simulation->on_device->ops->begin_step(simulation))
        return;
    take_reports(simulation, 0);
    if (simulation->on_device)
        simulation->on_device->ops->detach(simulation, true);
}

COLD NOINLINE static void end_step_on_device(struct simulation *simulation)
{
    const uint32_t most_late_steps = simulation->on_device->most_late_steps;
    simulation->on_device->ops->end_step(simulation);
    if (!most_late_steps)
        take_reports(simulation, 0);
}

void run_finish_handlers(struct simulation *simulation)
{
    if (simulation_is_finished(simulation) && !simulation->has_finished) {
        simulation->is_spawning = true;
        run_handlers(simulation, HANDLER_FINISH, ABSENT);
        simulation->is_spawning = false;
        simulation->has_finished = true;
    } else if (simulation_count(simulation) || simulation->runners.size) {
        simulation->has_finished = false;
    }
}

void simulation_step(struct simulation *simulation, float dt)
{
    const struct description *description = simulation->description;
    const uint32_t layer_count = description->layer_count;
    const double start_time = simulation->time;
    if (simulation->on_device)
        catch_up_with_device(simulation);
    begin_step(simulation, dt);
    if (description->handler_count)
        run_due_handlers(simulation, start_time);
    if (description->settings != ABSENT)
        run_system_kernel(simulation, description->settings, 0);
    if (description->reads_past)
        offer_past(simulation, dt);
    if (simulation->on_device)
        begin_step_on_device(simulation);
    for (uint32_t i = 0; i < layer_count; i++)
        update_layer(simulation, i);
    /* Births come last, so that a particle is drawn once before it can expire. */
    simulation->is_spawning = true;
    emit_particles(simulation, dt);
    if (description->reads_past)
        keep_as_past(simulation);
    for (uint32_t i = 0; i < layer_count; i++) {
        struct executor *executor = simulation->layers[i].executor;
        if (executor->layer->distance_column != ABSENT)
            executor->ops->measure_strands(executor);
        if (simulation->on_device)
            continue;
        publish_counts(simulation, i);
        publish_totals(simulation, i);
    }
    if (simulation->on_device)
        end_step_on_device(simulation);
    if (description->handler_count)
        run_finish_handlers(simulation);
    simulation->is_spawning = false;
}
