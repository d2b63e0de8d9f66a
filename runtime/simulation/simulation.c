#include "runtime/simulation/simulation.h"

#include "runtime/cpu/cpu_executor.h"
#include "runtime/simulation/device.h"
#include "runtime/simulation/host_meshes.h"
#include "runtime/simulation/level.h"

struct bump_allocator {
    char *block; /* null while measuring */
    uint64_t size;
};

static void *take(struct bump_allocator *bump, uint64_t count, size_t size)
{
    void *start = bump->block ? bump->block + bump->size : NULL;
    bump->size += (count * size + 7) / 8 * 8;
    return start;
}

/* Shares out one block, with what each step touches first, and gives its size. */
static uint64_t lay_out(struct simulation *simulation, struct bump_allocator *bump)
{
    const struct description *description = simulation->description;
    simulation->layers = take(bump, description->layer_count, sizeof *simulation->layers);
    for (uint32_t i = 0; i < description->layer_count; i++) {
        struct executor *executor = take(bump, 1, cpu_executor_size(&description->layers[i]));
        if (executor)
            simulation->layers[i].executor = executor;
    }
    simulation->emitters = take(bump, description->emitter_count, sizeof *simulation->emitters);
    simulation->cpu = take(bump, 1, cpu_device_size());
    simulation->state = take(bump, description->state_size, sizeof(scalar));
    simulation->tables = take(bump, table_count_of(description), sizeof(scalar *));
    if (description->reads_past) {
        for (size_t i = 0; i < COUNT_OF(simulation->past); i++)
            simulation->past[i] = take(bump, description->state_size, sizeof(scalar));
        simulation->paced = take(bump, description->state_size, sizeof(scalar));
        simulation->paces = take(bump, description->variable_count, sizeof *simulation->paces);
    }
    simulation->baseline = take(bump, description->state_size, sizeof(scalar));
    simulation->image_keys = take(bump, description->image_count, sizeof(uint64_t));
    simulation->is_set = take(bump, description->variable_count, sizeof(bool));
    simulation->images = take(bump, description->image_count, sizeof *simulation->images);
    simulation->meshes = take(bump, description->surface_count, sizeof *simulation->meshes);
    return bump->size;
}

void simulation_reset(struct simulation *simulation)
{
    const struct description *description = simulation->description;
    simulation->density = 1;
    simulation->ahead = 0;
    simulation->jumped_from = (struct pose){0};
    memset(simulation->is_set, 0, description->variable_count * sizeof *simulation->is_set);
    memcpy(simulation->baseline, description->initial_state,
           description->state_size * sizeof(scalar));
    simulation_set_space(simulation, &plain_space);
    for (uint32_t i = 0; i < TABLE_FIRST_IMAGE; i++)
        simulation->tables[i] = simulation->state;
    for (uint32_t i = 0; i < description->image_count; i++)
        simulation->tables[TABLE_FIRST_IMAGE + i] = image_table(description->images[i]);
    for (uint32_t i = 0; i < description->surface_count; i++) {
        simulation->meshes[i].size = 0;
        use_surface(simulation, i, description->surfaces[i]);
    }
    simulation_set_level(simulation, NULL);
}

bool simulation_begin(struct simulation *simulation, struct version *version,
                      const struct description *description, struct account *account,
                      const mote_jobs *jobs, uint64_t seed)
{
    *simulation = (struct simulation){.version = version,
                                      .description = description,
                                      .account = account,
                                      .seed = seed,
                                      .is_interpreted = version->machine_code != NULL,
                                      .elapsed = INFINITY};
    const uint64_t size = lay_out(simulation, &(struct bump_allocator){0});
    if (!is_addressable(size))
        return false;
    simulation->size = (size_t)size;
    /* The budget is for particles and events, so it must not prevent this block. */
    struct bump_allocator bump = {memory_zeroed(&account->allocator, simulation->size), 0};
    if (!bump.block)
        return false;
    atomic_fetch_add(&account->bytes, (size_t)lay_out(simulation, &bump));
    cpu_device_begin(simulation->cpu, &(struct kernel_context){version, version->kernels,
                                                               description, simulation->state,
                                                               simulation->tables, jobs, account});
    for (uint32_t i = 0; i < description->layer_count; i++)
        cpu_executor_begin(simulation->layers[i].executor, simulation->cpu,
                           &description->layers[i]);
    if (simulation->is_interpreted)
        simulation_change_tier(simulation);
    simulation_reset(simulation);
    return true;
}

void simulation_change_tier(struct simulation *simulation)
{
    kernel_function *const *kernels = atomic_load(simulation->version->machine_code);
    if (!kernels)
        return;
    cpu_device_use(simulation->cpu, kernels);
    simulation->is_interpreted = false;
}

void simulation_end(struct simulation *simulation)
{
    struct account *account = simulation->account;
    if (simulation->on_device)
        simulation->on_device->ops->detach(simulation, false);
    struct buffer *buffers[] = {
        &simulation->orders,  &simulation->late_orders,   &simulation->runners,
        &simulation->signals, &simulation->notifications, &simulation->signal_arguments,
        &simulation->spells,  &simulation->deaths,        &simulation->scratch,
        &simulation->plays,   &simulation->held_signals};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(account, buffers[i]);
    for (uint32_t i = 0; i < simulation->description->image_count; i++)
        buffer_free(account, &simulation->images[i]);
    for (uint32_t i = 0; i < simulation->description->surface_count; i++)
        buffer_free(account, &simulation->meshes[i]);
    for (uint32_t i = 0; i < simulation->description->layer_count; i++)
        simulation->layers[i].executor->ops->end(simulation->layers[i].executor);
    cpu_device_end(simulation->cpu);
    account_free(account, simulation->layers, simulation->size);
    level_release(simulation->level);
    version_release(simulation->version);
}

size_t simulation_count(const struct simulation *simulation)
{
    size_t count = 0;
    for (uint32_t i = 0; i < simulation->description->layer_count; i++)
        count += simulation->layers[i].executor->count;
    return count;
}

void simulation_set_space(struct simulation *simulation, const struct host_space *space)
{
    memcpy(&simulation->state[STATE_SPACE], space, sizeof *space);
    memcpy(&simulation->baseline[STATE_SPACE], space, sizeof *space);
}

void simulation_inherit(struct simulation *simulation, const struct simulation *owner)
{
    const struct host_space space = simulation_space(owner);
    simulation_set_space(simulation, &space);
    simulation->density = owner->density;
    simulation_set_level(simulation, owner->level);
}

void simulation_keep_value(struct simulation *simulation,
                           const struct variable_description *variable, size_t size)
{
    memcpy(&simulation->baseline[variable->address], &simulation->state[variable->address],
           size * sizeof(scalar));
    simulation->is_set[variable - simulation->description->variables] = true;
}

bool simulation_keep_image(struct simulation *simulation,
                           const struct variable_description *variable, const uint8_t *pixels,
                           uint32_t width, uint32_t height)
{
    const size_t size = (size_t)width * height * sizeof(scalar);
    scalar *copy = buffer_reserve(simulation->account, &simulation->images[variable->image], size);
    if (!copy)
        return false;
    simulation->tables[TABLE_FIRST_IMAGE + variable->image] = memcpy(copy, pixels, size);
    simulation->images[variable->image].size = size;
    simulation->image_keys[variable->image] = 0;
    simulation->asset_revision++;
    simulation->state[variable->address].bits = width;
    simulation->state[variable->address + 1].bits = height;
    simulation_keep_value(simulation, variable, variable_size(&variable->member));
    return true;
}
