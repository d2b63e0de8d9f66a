#include "runtime/gl/compute/gpu_executor.h"

#include "runtime/gl/compute/drawing.h"
#include "runtime/gl/compute/kernels.h"
#include "runtime/gl/compute/neighbours.h"
#include "runtime/gl/compute/pages.h"
#include "runtime/gl/compute/reports.h"
#include "runtime/gl/compute/transfer.h"
#include "runtime/program/random.h"

/* ---- A step, in which the driver has been entered ------------------------------------------- */

static bool has_grid(const struct gpu_layer *layer)
{
    return layer->base.layer->snapshot != ABSENT;
}

static const struct gpu_kernel *update_of(const struct gpu_layer *layer)
{
    return &layer->system->kernels[layer->base.layer->update];
}

bool gpu_reserve_update(const struct gpu_layer *layer)
{
    const uint32_t most = most_particles(&layer->base);
    return !most || ((!has_grid(layer) || gpu_reserve_grid(layer)) &&
                     gpu_reserve_kernel(layer, update_of(layer), most));
}

static void run_update(const struct gpu_layer *layer, bool is_rehearsal)
{
    struct gpu_dispatch dispatch = {.given.is_rehearsal = is_rehearsal};
    if (has_grid(layer))
        gpu_offer_grid(layer, &dispatch);
    gpu_run_kernel(layer, update_of(layer), most_particles(&layer->base), &dispatch);
}

void gpu_rehearse_update(const struct gpu_layer *layer)
{
    if (has_grid(layer))
        gpu_build_grid(layer);
    run_update(layer, true);
}

/* The results were cleared with the report. */
static void gpu_begin_step(struct executor *executor)
{
    const struct gpu_layer *layer = (const struct gpu_layer *)executor;
    if (has_grid(layer) && most_particles(executor))
        gpu_build_grid(layer);
}

static const struct records *gpu_update(struct executor *executor)
{
    const struct gpu_layer *layer = (const struct gpu_layer *)executor;
    if (!most_particles(executor))
        return NULL;
    run_update(layer, false);
    if (has_grid(layer)) {
        const struct gpu_dispatch dispatch = layer_dispatch(layer);
        run_gpu_pass(layer->system->device, PASS_NOTE_CROWD, &dispatch);
    }
    return is_in_lockstep(layer->system) ? gpu_catch_up(layer->system) : NULL;
}

/* In lockstep, runs a kernel that gives `field_count` outputs. False on failure. */
static bool read_outputs(const struct gpu_layer *layer, uint32_t kernel, uint32_t firing,
                         uint32_t field_count, struct planes outputs)
{
    struct gpu_device *device = layer->system->device;
    const uint64_t words = (uint64_t)field_count * outputs.stride;
    if (!reserve_scratch(device, SCRATCH_FIELDS, words))
        return false;
    struct gpu_dispatch dispatch = {
        .given = {.firing = firing, .field_stride = (uint32_t)outputs.stride, .particle_stride = 1},
        .views[BIND_FIELDS] = scratch_view(device, SCRATCH_FIELDS)};
    gpu_run_kernel(layer, &layer->system->kernels[kernel], layer->base.count, &dispatch);
    gpu_read(&device->driver, part_of(dispatch.views[BIND_FIELDS], 0, word_bytes(words)),
             outputs.start);
    return !device->driver.failure;
}

/* Each choice depends on those before it, so the CPU makes them. */
static const struct records *gpu_pick(struct executor *executor,
                                      const struct handler_description *handler, uint32_t firing,
                                      uint64_t key)
{
    const struct gpu_layer *layer = (const struct gpu_layer *)executor;
    struct gpu_device *device = layer->system->device;
    const uint32_t count = executor->count;
    scalar *flags = count ? reserve_staging(device, count, sizeof *flags) : NULL;
    if (!flags ||
        !read_outputs(layer, handler->candidates, firing, 1, (struct planes){flags, count}))
        return NULL;
    uint32_t extremes[RESULT_FIXED_COUNT] = {0};
    gpu_read(&device->driver, CONTROL_MEMBER(layer, extremes), extremes);
    const uint32_t most = extremes[RESULT_MOST];
    sample_flags(flags, count, most ? value_of_key(most).real : -INFINITY, key);

    struct gpu_dispatch dispatch = {.given.firing = firing,
                                    .views[BIND_FIELDS] = scratch_view(device, SCRATCH_FIELDS)};
    gpu_write(&device->driver, part_of(dispatch.views[BIND_FIELDS], 0, word_bytes(count)), flags);
    gpu_run_kernel(layer, &layer->system->kernels[handler->kernel], count, &dispatch);
    return gpu_catch_up(layer->system);
}

/* ---- Between steps, with no report late ----------------------------------------------------- */

/* The GPU always keeps particles in order, but the callers go on to read or write them. */
static bool gpu_keep_order(struct executor *executor)
{
    return gpu_download((struct gpu_layer *)executor);
}

/* Followers need the lineage at each step, and the uniforms need no particle. */
static void gpu_read_particles(struct executor *executor, uint32_t kernel, uint32_t first,
                               uint32_t count, struct planes outputs)
{
    struct gpu_layer *layer = (struct gpu_layer *)executor;
    if (kernel != executor->layer->lineage || layer->whereabouts != ON_DEVICE) {
        layer->host->ops->read(layer->host, kernel, first, count, outputs);
        return;
    }
    const uint32_t field_count = 1 + layer->system->description->parent_size;
    gpu_enter(&layer->system->device->driver);
    if (!read_outputs(layer, kernel, 0, field_count, outputs))
        memset(outputs.start, 0, word_bytes(field_count * outputs.stride));
    leave_system(layer->system);
}

static void gpu_write_particles(struct executor *executor, uint32_t field, uint32_t first,
                                uint32_t count, const scalar *values)
{
    struct gpu_layer *layer = (struct gpu_layer *)executor;
    layer->host->ops->write(layer->host, field, first, count, values);
    layer->whereabouts = ON_HOST;
}

static void gpu_take_bounds(struct executor *executor)
{
    struct gpu_layer *layer = (struct gpu_layer *)executor;
    layer->host->ops->take_bounds(layer->host);
    gpu_follow_host(layer);
}

static void gpu_expose(struct executor *executor, struct stored_particles *stored)
{
    struct executor *host = ((struct gpu_layer *)executor)->host;
    host->ops->expose(host, stored);
}

/* Only lights are drawn this way. */
static bool gpu_draw_on_host(struct executor *executor, const struct draw_target *target)
{
    struct gpu_layer *layer = (struct gpu_layer *)executor;
    return gpu_download(layer) && layer->host->ops->draw(layer->host, target);
}

static void gpu_shift(struct executor *executor, const float offset[3])
{
    struct gpu_layer *layer = (struct gpu_layer *)executor;
    struct gpu_device *device = layer->system->device;
    if (layer->whereabouts != ON_DEVICE) {
        layer->host->ops->shift(layer->host, offset);
        gpu_follow_host(layer);
        return;
    }
    gpu_enter(&device->driver);
    for (size_t k = 0; executor->count && k < 3; k++) {
        struct gpu_dispatch dispatch = layer_dispatch(layer);
        dispatch.given.x = (scalar){.real = offset[k]}.bits;
        dispatch.given.y = executor->layer->position_columns[k];
        gpu_run_on_pages(layer, &device->programs.passes[PASS_SHIFT_COLUMN], &dispatch);
        layer->results[RESULT_LOW + k].real += offset[k];
        layer->results[RESULT_HIGH + k].real += offset[k];
    }
    leave_system(layer->system);
}

static void gpu_remove_last(struct executor *executor, uint32_t count)
{
    struct gpu_layer *layer = (struct gpu_layer *)executor;
    struct gpu_device *device = layer->system->device;
    if (!count)
        return;
    if (layer->whereabouts != ON_DEVICE) {
        layer->host->ops->remove_last(layer->host, count);
        gpu_follow_host(layer);
        return;
    }
    gpu_enter(&device->driver);
    gpu_rank(layer);
    struct gpu_dispatch dispatch = layer_dispatch(layer);
    dispatch.given.count = executor->count - count;
    dispatch.groups = groups_over(tiles_for(layer->tail));
    run_gpu_pass(device, PASS_KEEP_OLDEST, &dispatch);
    if (leave_system(layer->system))
        executor->count -= count;
}

/* The reports that are late are of particles that are gone. */
static void gpu_remove_all(struct executor *executor)
{
    struct gpu_layer *layer = (struct gpu_layer *)executor;
    layer->host->ops->remove_all(layer->host);
    gpu_follow_host(layer);
    layer->system->base.late_steps = 0;
}

void gpu_executor_begin(struct gpu_layer *layer, struct gpu_system *system, struct executor *host)
{
    static const struct executor_ops ops = {
        .begin_step = gpu_begin_step,
        .pick = gpu_pick,
        .update = gpu_update,
        .measure_strands = gpu_measure_strands,
        .keep_order = gpu_keep_order,
        .read = gpu_read_particles,
        .write = gpu_write_particles,
        .take_bounds = gpu_take_bounds,
        .shift = gpu_shift,
        .remove_last = gpu_remove_last,
        .draw = gpu_draw_on_host,
        .expose = gpu_expose,
        .remove_all = gpu_remove_all,
    };
    layer->base = (struct executor){.ops = &ops, .layer = host->layer, .results = layer->results};
    layer->system = system;
    layer->host = host;
    layer->page_tiles = gpu_tiles_in_page(&system->device->driver, host->layer);
    gpu_follow_host(layer);
}
