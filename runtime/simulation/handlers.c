/* Scheduling the handlers that are kernels of their own: the system's, and those that pick. */
#include "runtime/cpu/pass.h"

#include <math.h>

enum { MAX_SYSTEM_FIRINGS = 4096 }; /* of all the timers, in one step */

/* Particles that both send and handle a signal would otherwise take time that grows as their
 * square. */
static size_t most_deliveries(const struct simulation *simulation,
                              const struct variable_description *signal)
{
    enum { MOST_HANDLER_RUNS = 1 << 22, FEWEST = 256 };
    const size_t share = signal->reaches_particles
                             ? MOST_HANDLER_RUNS / (simulation_count(simulation) + 1)
                             : SIZE_MAX;
    return share > FEWEST ? share : FEWEST;
}

/* Gives the number of floats that it adds to the table, from `first` on. */
static uint32_t deliver(struct simulation *simulation, const struct variable_description *signal,
                        float *table, uint32_t first)
{
    const size_t most = most_deliveries(simulation, signal);
    uint32_t count = 0;
    size_t offset = 0;
    for (const struct message *sent;
         table && (sent = next_message(&simulation->signals, &offset));) {
        if (sent->subject == signal->address && count == most)
            account_drop(simulation->account, 1);
        else if (sent->subject == signal->address)
            memcpy(table + first + (size_t)sent->count * count++, sent->arguments,
                   sent->count * sizeof(float));
    }
    simulation->state[signal->address + SIGNAL_FIRST].bits = first;
    simulation->state[signal->address + SIGNAL_COUNT].bits = count;
    return count * signal->member.values;
}

void deliver_signals(struct simulation *simulation)
{
    const struct description *description = simulation->description;
    float *table = buffer_reserve(simulation->account, &simulation->signal_arguments,
                                  simulation->signals.size);
    uint32_t used = 0;
    for (uint32_t i = 0; i < description->member_count; i++)
        if (description->variables[i].member.kind == MOTE_MEMBER_SIGNAL)
            used += deliver(simulation, &description->variables[i], table, used);
    if (!table && simulation->signals.size)
        account_drop(simulation->account, 1);
    simulation->tables[TABLE_SIGNALS] = table ? (const scalar *)table : simulation->state;
    simulation->had_signals = simulation->signals.size > 0;
    simulation->signals.size = 0;
}

/* ---- Timers -------------------------------------------------------------------------------- */

/* A float dt of 0.01 falls a little short, yet a hundred of them must reach 1. */
static double generously(double time)
{
    return time * (1 + 0x1p-22);
}

/* The first moment, on the effect's clock, at which the handler fires after `time`. */
static double next_firing(const struct simulation *simulation,
                          const struct handler_description *handler, double time)
{
    if (handler->kind != HANDLER_TIME && handler->kind != HANDLER_EVERY)
        return INFINITY;
    const double delay = simulation->description->layers[handler->layer].delay;
    const double setting = simulation->state[handler->address].real;
    if (handler->kind == HANDLER_TIME) {
        const double moment = delay + fmax(setting, 0x1p-100);
        return moment > time && !isnan(setting) ? moment : INFINITY;
    }
    if (!(setting > 0))
        return INFINITY;
    const double multiple = floor(fmax(time - delay, 0) / setting) + 1;
    const double moment = delay + multiple * setting;
    return moment > time ? moment : delay + (multiple + 1) * setting;
}

static void run_timers(struct simulation *simulation, double start, double end)
{
    const struct description *description = simulation->description;
    for (uint32_t firing = 0; firing < MAX_SYSTEM_FIRINGS; firing++) {
        double moment = INFINITY;
        for (uint32_t i = 0; i < description->handler_count; i++)
            moment = fmin(moment, next_firing(simulation, &description->handlers[i], start));
        if (moment > end || moment <= start)
            return;
        for (uint32_t i = 0; i < description->handler_count; i++) {
            const struct handler_description *handler = &description->handlers[i];
            if (next_firing(simulation, handler, start) != moment)
                continue;
            const struct layer_description *layer = &description->layers[handler->layer];
            scalar *clock = &simulation->state[layer->address + LAYER_TIME];
            const scalar now = *clock;
            clock->real = (float)(moment - layer->delay);
            run_system_kernel(simulation, handler->kernel, firing);
            *clock = now;
        }
        start = moment;
    }
    account_drop(simulation->account, 1);
}

/* ---- The system's handlers ----------------------------------------------------------------- */

static void run_all(struct simulation *simulation, enum handler_kind kind, uint32_t layer)
{
    for (uint32_t i = 0; i < simulation->description->handler_count; i++) {
        const struct handler_description *handler = &simulation->description->handlers[i];
        if (handler->kind == kind && (layer == ABSENT || handler->layer == layer))
            run_system_kernel(simulation, handler->kernel, 0);
    }
}

void run_system_handlers(struct simulation *simulation, double start_time)
{
    const struct description *description = simulation->description;
    for (uint32_t i = 0; i < description->layer_count; i++) {
        if (simulation->layers[i].has_started ||
            generously(simulation->time) < description->layers[i].delay)
            continue;
        simulation->layers[i].has_started = true;
        run_all(simulation, HANDLER_START, i);
    }
    run_system_kernel(simulation, description->settings, 0);
    run_timers(simulation, generously(start_time), generously(simulation->time));
    for (uint32_t i = 0; i < description->handler_count; i++) {
        const struct handler_description *handler = &description->handlers[i];
        uint32_t firings =
            handler->kind == HANDLER_UPDATE && simulation->layers[handler->layer].has_started;
        if (handler->kind == HANDLER_SIGNAL)
            firings = simulation->state[handler->address + SIGNAL_COUNT].bits;
        for (uint32_t firing = 0; firing < firings; firing++)
            run_system_kernel(simulation, handler->kernel, firing);
    }
}

void run_finish_handlers(struct simulation *simulation)
{
    if (simulation_is_finished(simulation) && !simulation->has_finished) {
        run_all(simulation, HANDLER_FINISH, ABSENT);
        simulation->has_finished = true;
    } else if (simulation_count(simulation) || simulation->runners.size) {
        simulation->has_finished = false;
    }
}

/* Only what the clock will bring can be foreseen. */
bool may_handlers_emit(const struct simulation *simulation)
{
    for (uint32_t i = 0; i < simulation->description->handler_count; i++) {
        const struct handler_description *handler = &simulation->description->handlers[i];
        if (handler->may_emit &&
            (!simulation->layers[handler->layer].has_started ||
             next_firing(simulation, handler, generously(simulation->time)) < INFINITY))
            return true;
    }
    return false;
}

/* ---- Picks --------------------------------------------------------------------------------- */

/* Keeps `wanted` of the flags that are set, each with the same chance. */
static void thin_out(scalar *flags, uint32_t count, double wanted, uint64_t key)
{
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++)
        left += flags[i].bits;
    for (uint32_t i = 0; i < count; i++) {
        if (!flags[i].bits)
            continue;
        flags[i].bits = share_of(mix(key, i)) * left-- < wanted;
        wanted -= flags[i].bits;
    }
}

static void run_pick(struct simulation *simulation, const struct handler_description *handler,
                     uint32_t firing, uint64_t key)
{
    struct layer *layer = &simulation->layers[handler->layer];
    const struct planes flags = scratch_planes(simulation, 1, layer->pool.count);
    if (!flags.start) {
        account_drop(simulation->account, 1);
        return;
    }
    struct kernel_call call;
    prepare_call(&call, simulation, layer, handler->candidates);
    call.arguments[ARGUMENT_FIRING].bits = firing;
    call.outputs = flags;
    const float wanted = run_survey(simulation, handler->layer, &call).most;
    thin_out(flags.start, layer->pool.count, wanted, mix(key, firing));

    prepare_call(&call, simulation, layer, handler->kernel);
    call.inputs = flags;
    run_pass(simulation, &simulation->description->layers[handler->layer], &call);
    pool_remove_marked(&layer->pool, call.marked, simulation->jobs);
}

void run_picks(struct simulation *simulation, uint32_t layer)
{
    for (uint32_t i = 0; i < simulation->description->handler_count; i++) {
        const struct handler_description *handler = &simulation->description->handlers[i];
        if (handler->kind != HANDLER_PICK || handler->layer != layer)
            continue;
        for (uint32_t firing = 0; firing < simulation->state[handler->address + SIGNAL_COUNT].bits;
             firing++)
            run_pick(simulation, handler, firing, mix(simulation->state[STATE_STEP_KEY].bits, i));
    }
}
