#include "runtime/gl/compute/systems.h"

#include "runtime/gl/compute/batch_pool.h"
#include "runtime/gl/compute/fitness.h"
#include "runtime/gl/compute/gpu_executor.h"
#include "runtime/gl/compute/kernels.h"
#include "runtime/gl/compute/pages.h"
#include "runtime/gl/compute/reports.h"
#include "runtime/gl/compute/tables.h"
#include "runtime/gl/compute/transfer.h"

static const struct obstacle cut_short = {"its loops took more turns than the driver allows",
                                          MOTE_OK};

/* ---- Attaching and detaching --------------------------------------------------------------- */

static void free_system(struct gpu_system *system)
{
    struct gpu_device *device = system->device;
    const mote_allocator *allocator = &system->account->allocator;
    for (uint32_t i = 0; system->kernels && i < system->kernel_count; i++)
        if (system->kernels[i].program)
            system->kernels[i].program->users--;
    for (uint32_t i = 0; system->layers && i < system->description->layer_count; i++)
        if (system->layers[i].system)
            gpu_free_pool(&system->layers[i]);
    gpu_free_reports(system);
    gpu_free(&device->driver, &system->tables.state);
    gpu_free(&device->driver, &system->tables.assets);
    void *blocks[] = {system->tables.sent.start, system->tables.copies,
                      system->most_ordered,      system->layers,
                      system->kernels,           system};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        memory_free(allocator, blocks[i]);

    gpu_trim_programs(&device->driver, &device->programs);
    if (--device->system_count == 0) {
        gpu_free_spare_batches(device);
        for (size_t i = 0; i < SCRATCH_COUNT; i++)
            gpu_free(&device->driver, &device->scratch[i]);
    }
    device_release(&device->base);
}

/* False if memory ran out. The programs have linked. */
static bool fill_system(struct gpu_system *system, const struct simulation *simulation)
{
    const struct description *description = system->description;
    const struct compute_description *compute = simulation->version->description->compute;
    const mote_allocator *allocator = &system->account->allocator;
    system->kernel_count = compute->kernel_count;
    system->kernels = memory_zeroed(allocator, system->kernel_count * sizeof *system->kernels);
    system->layers = memory_zeroed(allocator, description->layer_count * sizeof *system->layers);
    system->most_ordered = memory_zeroed(allocator, word_bytes(description->emitter_count + 1));
    system->tables.copies =
        memory_zeroed(allocator, table_count_of(description) * sizeof *system->tables.copies);
    if (!system->kernels || !system->layers || !system->most_ordered || !system->tables.copies ||
        !gpu_take_kernels(system, compute))
        return false;
    for (uint32_t i = 0; i < description->layer_count; i++)
        gpu_executor_begin(&system->layers[i], system, simulation->layers[i].executor);
    system->base.most_late_steps = gpu_most_late_steps(system, simulation->version);
    return true;
}

/* Null, or why the simulation could not be attached. The particles are uploaded when they are first
 * needed. */
static const struct obstacle *attach(struct gpu_device *device, struct simulation *simulation)
{
    struct gpu_system *system = memory_zeroed(&simulation->account->allocator, sizeof *system);
    if (!system)
        return &out_of_memory;
    *system = (struct gpu_system){.base.ops = device_retain(&device->base)->ops,
                                  .device = device,
                                  .description = simulation->description,
                                  .account = simulation->account,
                                  .host_tables = simulation->tables};
    device->system_count++;
    gpu_enter(&device->driver);
    if (fill_system(system, simulation))
        gpu_begin_reports(system);
    else
        gpu_fail(&device->driver, &out_of_memory);
    const struct obstacle *failure = gpu_leave(&device->driver);
    if (failure) {
        free_system(system);
        return failure;
    }
    for (uint32_t i = 0; i < system->description->layer_count; i++)
        simulation->layers[i].executor = &system->layers[i].base;
    simulation->on_device = &system->base;
    return NULL;
}

void gpu_attach(mote_device *base, struct simulation *simulation)
{
    static const struct obstacle wrong_context = {"it was made while another context was current",
                                                  MOTE_ERROR_GRAPHICS};
    struct gpu_device *device = (struct gpu_device *)base;
    const struct obstacle *obstacle = gpu_is_current(&device->driver)
                                          ? gpu_examine(device, simulation->version, true, NULL)
                                          : &wrong_context;
    obstacle = obstacle ? obstacle : attach(device, simulation);
    if (!obstacle)
        return;
    simulation->cpu_reason = obstacle->reason;
    /* No particle of this simulation went with the context. */
    if (obstacle->status != MOTE_OK && obstacle != &lost_context)
        simulation->account->device_fault = obstacle->status;
}

void gpu_detach(struct simulation *simulation, bool keeps_particles)
{
    struct gpu_system *system = gpu_system_of(simulation);
    for (uint32_t i = 0; i < system->description->layer_count; i++) {
        struct gpu_layer *layer = &system->layers[i];
        /* The ids of particles that cannot be kept must not be given to newborns. */
        if (layer->whereabouts == ON_DEVICE && !(keeps_particles && gpu_download(layer))) {
            layer->host->ops->reinstate(layer->host,
                                        &(struct stored_particles){.emitted = layer->base.emitted});
            account_drop(system->account, keeps_particles ? layer->base.count : 0);
        }
        simulation->layers[i].executor = layer->host;
    }
    simulation->cpu_reason = system->failure ? system->failure->reason : NULL;
    simulation->on_device = NULL;
    free_system(system);
}

/* ---- Steps --------------------------------------------------------------------------------- */

/* Some drivers end a long loop early without a word, which cannot be undone afterwards. */
static void rehearse_updates(struct gpu_system *system)
{
    bool has_rehearsed = false;
    for (uint32_t i = 0; i < system->description->layer_count; i++) {
        const struct gpu_layer *layer = &system->layers[i];
        if (!system->kernels[layer->base.layer->update].use.may_rehearse ||
            !most_particles(&layer->base))
            continue;
        gpu_rehearse_update(layer);
        has_rehearsed = true;
    }
    if (has_rehearsed && gpu_peek_at_report(system)->was_cut_short)
        gpu_fail(&system->device->driver, &cut_short);
}

/* All that can stop the updates is tried first, so that the CPU can still take the whole step. */
static void prepare_updates(struct gpu_system *system, const struct simulation *simulation)
{
    gpu_send_assets(system, simulation);
    gpu_send_state(system);
    for (uint32_t i = 0; i < system->description->layer_count; i++)
        gpu_upload(&system->layers[i]);
    gpu_open_report(system);
    gpu_append_orders(system, simulation);
    const struct gpu_step start = system->step;
    for (uint32_t i = 0; i < system->description->layer_count; i++)
        gpu_reserve_update(&system->layers[i]);
    system->step = start;
    rehearse_updates(system);
    system->step = start;
}

/* If it succeeds, the driver stays entered until the step's end. */
bool gpu_begin_system_step(struct simulation *simulation)
{
    struct gpu_system *system = gpu_system_of(simulation);
    struct gpu_driver *driver = &system->device->driver;
    if (system->failure)
        return false;
    gpu_enter(driver);
    prepare_updates(system, simulation);
    return !driver->failure || leave_system(system);
}

void gpu_end_system_step(struct simulation *simulation)
{
    struct gpu_system *system = gpu_system_of(simulation);
    gpu_close_report(system);
    /* This late in a step, whatever failed has cost particles. */
    if (!leave_system(system) && system->account->device_fault == MOTE_OK)
        system->account->device_fault = MOTE_ERROR_MEMORY;
}

const struct buffer *gpu_take_late_report(struct simulation *simulation, uint32_t most_left)
{
    struct gpu_system *system = gpu_system_of(simulation);
    struct gpu_driver *driver = &system->device->driver;
    const struct buffer *events = NULL;
    if (!gpu_is_lost(driver) && system->base.late_steps > most_left) {
        gpu_enter(driver);
        events = gpu_take_report(system);
        leave_system(system);
    }
    if (!driver->is_lost)
        return events;
    system->failure = &lost_context;
    system->account->device_fault = lost_context.status;
    gpu_detach(simulation, false);
    return NULL;
}
