/* One step of a simulation. */
#include "runtime/cpu/pass.h"

inline void set_clocks(struct simulation *simulation)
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
    /* Again, since the host may have set params that the initialisers read. */
    if (!simulation->steps)
        run_system_kernel(simulation, simulation->description->initialise, 0);
    simulation->state[STATE_DT].real = dt;
    simulation->state[STATE_STEP_KEY].bits = (uint32_t)mix(simulation->seed, simulation->steps++);
    simulation->time += dt;
    set_clocks(simulation);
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
    const struct layer_description *description = &simulation->description->layers[index];
    struct layer *layer = &simulation->layers[index];
    struct kernel_call call;
    clear_results(layer->results, description);
    if (!layer->pool.count)
        return;
    const uint32_t *places =
        description->snapshot != ABSENT ? build_grid(simulation, index, &call) : NULL;
    if (simulation->had_signals)
        run_picks(simulation, index);
    prepare_call(&call, simulation, layer, description->update);
    if (call.count > MOST_IN_CACHE && layer->pool.fills_holes && !simulation->jobs->run) {
        update_in_stretches(&layer->pool, &call);
        return;
    }
    if (!places || !description->updates_by_cell ||
        !run_by_cell(simulation, description, &call, places))
        run_pass(simulation, description, &call);
    pool_remove_marked(&layer->pool, call.marked, simulation->jobs);
}

inline void publish_counts(struct simulation *simulation, uint32_t index)
{
    const uint32_t address = simulation->description->layers[index].address;
    const struct layer *layer = &simulation->layers[index];
    if (address == ABSENT)
        return;
    simulation->state[address + LAYER_COUNT].bits = layer->pool.count;
    simulation->state[address + LAYER_EMITTED].bits =
        layer->emitted < INT32_MAX ? (uint32_t)layer->emitted : INT32_MAX;
}

static void publish_totals(struct simulation *simulation, uint32_t index)
{
    const struct layer_description *description = &simulation->description->layers[index];
    for (uint32_t i = 0; i < description->result_count; i++) {
        const struct result_description *result = &description->results[i];
        const scalar value = simulation->layers[index].results[RESULT_FIXED_COUNT + i];
        scalar *total = &simulation->state[result->address];
        *total =
            result->accumulates ? combine(REDUCE_SUM, result->is_integer, *total, value) : value;
    }
}

void simulation_step(struct simulation *simulation, float dt)
{
    const struct description *description = simulation->description;
    const double start_time = simulation->time;
    begin_step(simulation, dt);
    if (description->handler_count)
        run_system_handlers(simulation, start_time);
    if (description->settings != ABSENT)
        run_system_kernel(simulation, description->settings, 0);
    for (uint32_t i = 0; i < description->layer_count; i++)
        update_layer(simulation, i);
    /* Births come last, so that a particle is drawn once before it can expire. */
    simulation->is_spawning = true;
    emit_particles(simulation, dt);
    for (uint32_t i = 0; i < description->layer_count; i++) {
        publish_counts(simulation, i);
        publish_totals(simulation, i);
    }
    if (description->handler_count)
        run_finish_handlers(simulation);
    simulation->is_spawning = false;
}
