/* A simulation's memory, and what can be said of it between steps. */
#include "runtime/cpu/pass.h"

/* The pieces of one block, those that each step touches first. */
struct carver {
    char *block; /* null while measuring */
    size_t size;
};

static void *carve(struct carver *carver, size_t count, size_t size)
{
    void *start = carver->block ? carver->block + carver->size : NULL;
    carver->size += (count * size + 7) / 8 * 8;
    return start;
}

static size_t lay_out(struct simulation *simulation, char *block)
{
    const struct description *description = simulation->description;
    struct carver carver = {0};
    carver.block = block;
    simulation->layers = carve(&carver, description->layer_count, sizeof *simulation->layers);
    for (uint32_t i = 0; i < description->layer_count; i++) {
        scalar *results = carve(&carver, RESULT_FIXED_COUNT + description->layers[i].result_count,
                                sizeof *results);
        if (block)
            simulation->layers[i] =
                (struct layer){.pool = empty_pool(&description->layers[i]), .results = results};
    }
    simulation->emitters = carve(&carver, description->emitter_count, sizeof *simulation->emitters);
    simulation->state = carve(&carver, description->state_size, sizeof(scalar));
    simulation->tables = (const scalar **)carve(
        &carver, TABLE_FIRST_IMAGE + description->image_count, sizeof(scalar *));
    simulation->baseline = carve(&carver, description->state_size, sizeof(scalar));
    simulation->is_set = carve(&carver, description->variable_count, sizeof(bool));
    simulation->images = carve(&carver, description->image_count, sizeof *simulation->images);
    return carver.size;
}

bool simulation_begin(struct simulation *simulation, struct version *version,
                      struct account *account, const mote_jobs *jobs, uint64_t seed)
{
    const struct description *description = version->description;
    *simulation = (struct simulation){.version = version,
                                      .description = description,
                                      .account = account,
                                      .jobs = jobs,
                                      .seed = seed};
    simulation->size = lay_out(simulation, NULL);
    /* The budget is for particles and events, so it must not prevent this. */
    char *block = memory_zeroed(&account->allocator, simulation->size);
    if (!block)
        return false;
    account->bytes += simulation->size;
    lay_out(simulation, block);
    memcpy(simulation->baseline, description->initial_state,
           description->state_size * sizeof(scalar));
    for (uint32_t i = 0; i < TABLE_FIRST_IMAGE; i++)
        simulation->tables[i] = simulation->state;
    for (uint32_t i = 0; i < description->image_count; i++)
        simulation->tables[TABLE_FIRST_IMAGE + i] = image_table(description->images[i]);
    return true;
}

void simulation_end(struct simulation *simulation)
{
    struct account *account = simulation->account;
    struct buffer *buffers[] = {
        &simulation->journal.entries,  &simulation->orders,  &simulation->late_orders,
        &simulation->runners,          &simulation->signals, &simulation->notifications,
        &simulation->signal_arguments, &simulation->scratch, &simulation->grid};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(account, buffers[i]);
    free_blocks(simulation);
    for (uint32_t i = 0; i < simulation->description->image_count; i++)
        buffer_free(account, &simulation->images[i]);
    for (uint32_t i = 0; i < simulation->description->layer_count; i++)
        pool_free(&simulation->layers[i].pool, account);
    account_free(account, simulation->layers, simulation->size);
    version_release(simulation->version);
}

void simulation_restart(struct simulation *simulation, const struct pose *pose)
{
    const struct description *description = simulation->description =
        simulation->version->description;
    memcpy(simulation->state, simulation->baseline, description->state_size * sizeof(scalar));
    memset(simulation->emitters, 0, description->emitter_count * sizeof *simulation->emitters);
    for (uint32_t i = 0; i < description->layer_count; i++) {
        struct layer *layer = &simulation->layers[i];
        if (layer->pool.column_count != description->layers[i].column_count)
            pool_free(&layer->pool, simulation->account);
        layer->pool.column_count = description->layers[i].column_count;
        layer->pool.fills_holes = description->layers[i].is_unordered;
        layer->pool.first = layer->pool.count = 0;
        layer->emitted = 0;
        layer->has_started = false;
    }
    simulation->time = 0;
    simulation->steps = 0;
    simulation->is_stopped = simulation->has_finished = simulation->had_signals = false;
    simulation->orders.size = simulation->late_orders.size = simulation->runners.size = 0;
    simulation->signals.size = simulation->notifications.size = 0;
    simulation->journal.simulation = simulation;
    simulation->state[STATE_SEED_KEY].bits = (uint32_t)mix(simulation->seed, UINT64_MAX - 1);
    place_at(simulation, pose);
    run_system_kernel(simulation, description->initialise, 0);
}

bool simulation_keep_order(struct simulation *simulation, uint32_t layer)
{
    return pool_keep_order(
        &simulation->layers[layer].pool, simulation->description->layers[layer].id_column,
        (uint32_t)simulation->layers[layer].emitted, &simulation->account->allocator);
}

size_t simulation_count(const struct simulation *simulation)
{
    size_t count = 0;
    for (uint32_t i = 0; i < simulation->description->layer_count; i++)
        count += simulation->layers[i].pool.count;
    return count;
}

static bool may_emitters_emit(const struct simulation *simulation)
{
    for (uint32_t i = 0; i < simulation->description->emitter_count; i++) {
        const struct emitter_description *emitter = &simulation->description->emitters[i];
        if (emitter->spawn != ABSENT &&
            simulation->state[emitter->switch_address].bits == SWITCH_ON)
            return true;
    }
    return false;
}

bool simulation_is_finished(const struct simulation *simulation)
{
    if (simulation_count(simulation) || simulation->late_orders.size || simulation->runners.size ||
        simulation->signals.size)
        return false;
    return simulation->is_stopped ||
           (!may_emitters_emit(simulation) && !may_handlers_emit(simulation));
}
