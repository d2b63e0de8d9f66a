#include "runtime/simulation/handlers.h"

#include "runtime/cpu/cpu_executor.h"
#include "runtime/program/random.h"
#include "runtime/simulation/child_switches.h"
#include "runtime/simulation/records.h"

enum { MAX_SYSTEM_FIRINGS = 4096 }; /* of all the timers, in one step */

void run_system_kernel(struct simulation *simulation, uint32_t kernel, uint32_t firing)
{
    if (kernel != ABSENT)
        perform_records(simulation, cpu_run_system_kernel(simulation->cpu, kernel, firing));
}

/* ---- Timers -------------------------------------------------------------------------------- */

/* A float dt of 0.01 falls a little short, yet a hundred such steps must reach 1. */
static double with_slack(double time)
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
            simulation->elapsed =
                (float)(moment - (simulation->time - simulation->state[STATE_DT].real));
            run_system_kernel(simulation, handler->kernel, firing);
            simulation->elapsed = INFINITY;
            *clock = now;
        }
        start = moment;
    }
    account_drop(simulation->account, 1);
}

/* ---- Handlers ------------------------------------------------------------------------------ */

void run_handlers(struct simulation *simulation, enum handler_kind kind, uint32_t layer)
{
    for (uint32_t i = 0; i < simulation->description->handler_count; i++) {
        const struct handler_description *handler = &simulation->description->handlers[i];
        if (handler->kind == kind && (layer == ABSENT || handler->layer == layer))
            run_system_kernel(simulation, handler->kernel, 0);
    }
}

void run_due_handlers(struct simulation *simulation, double start_time)
{
    const struct description *description = simulation->description;
    for (uint32_t i = 0; i < description->layer_count; i++) {
        if (simulation->layers[i].has_started ||
            with_slack(simulation->time) < description->layers[i].delay)
            continue;
        simulation->layers[i].has_started = true;
        run_handlers(simulation, HANDLER_START, i);
    }
    run_system_kernel(simulation, description->settings, 0);
    run_timers(simulation, with_slack(start_time), with_slack(simulation->time));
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

bool may_handlers_emit(const struct simulation *simulation)
{
    for (uint32_t i = 0; i < simulation->description->handler_count; i++) {
        const struct handler_description *handler = &simulation->description->handlers[i];
        if (handler->may_emit &&
            (handler->reaches_out ||
             may_layer_emit(simulation, handler->layer, handler->kind == HANDLER_EVERY)) &&
            (!simulation->layers[handler->layer].has_started ||
             next_firing(simulation, handler, with_slack(simulation->time)) < INFINITY))
            return true;
    }
    return false;
}

void run_picks(struct simulation *simulation, uint32_t layer)
{
    struct executor *executor = simulation->layers[layer].executor;
    for (uint32_t i = 0; i < simulation->description->handler_count; i++) {
        const struct handler_description *handler = &simulation->description->handlers[i];
        if (handler->kind != HANDLER_PICK || handler->layer != layer)
            continue;
        const uint64_t key = random_bits(simulation->state[STATE_STEP_KEY].bits, i);
        const uint32_t firings = simulation->state[handler->address + SIGNAL_COUNT].bits;
        for (uint32_t k = 0; k < firings; k++)
            perform_records(simulation,
                            executor->ops->pick(executor, handler, k, random_bits(key, k)));
    }
}
