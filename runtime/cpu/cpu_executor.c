#include "runtime/cpu/cpu_executor.h"

#include "runtime/cpu/grid.h"
#include "runtime/cpu/instances.h"
#include "runtime/program/random.h"

size_t cpu_device_size(void)
{
    return sizeof(struct cpu_device);
}

void cpu_device_begin(struct cpu_device *device, const struct kernel_context *context)
{
    device->context = *context;
    device->journal.context = &device->context;
}

void cpu_device_use(struct cpu_device *device, kernel_function *const *kernels)
{
    device->context.kernels = kernels;
}

COLD void cpu_device_end(struct cpu_device *device)
{
    buffer_free(device->context.account, &device->journal.records.packed);
    buffer_free(device->context.account, &device->grid_memory);
    buffer_free(device->context.account, &device->scratch);
    free_blocks(device);
}

const struct records *cpu_run_system_kernel(struct cpu_device *device, uint32_t kernel,
                                            uint32_t firing)
{
    return call_kernel(&device->context,
                       &(struct kernel_call){.count = 1,
                                             .arguments[ARGUMENT_FIRING].bits = firing,
                                             .state = device->context.state,
                                             .tables = device->context.tables,
                                             .record = record_occurrence,
                                             .journal = &device->journal,
                                             .version = device->context.version,
                                             .kernel = kernel});
}

/* ---- A step -------------------------------------------------------------------------------- */

static void cpu_begin_step(struct executor *executor)
{
    clear_results(executor->results, executor->layer);
    if (executor->layer->snapshot != ABSENT && executor->count)
        build_grid((struct cpu_executor *)executor);
}

static void remove_dead(struct cpu_executor *cpu, const struct kernel_call *call)
{
    if (!call->dead_end)
        return;
    pool_remove_marked(&cpu->pool, call->dead_end, cpu->device->context.jobs);
    cpu->base.count = cpu->pool.count;
}

static const struct records *cpu_pick(struct executor *executor,
                                      const struct handler_description *handler, uint32_t firing,
                                      uint64_t key)
{
    struct cpu_executor *cpu = (struct cpu_executor *)executor;
    if (!executor->count)
        return NULL;
    const struct planes flags = scratch_planes(cpu->device, 1, executor->count);
    if (!flags.start) {
        account_drop(cpu->device->context.account, 1);
        return NULL;
    }
    struct kernel_call call;
    prepare_call(&call, cpu, handler->candidates);
    call.arguments[ARGUMENT_FIRING].bits = firing;
    call.outputs = flags;
    sample_flags(flags.start, executor->count, run_reduction(cpu, &call).most, key);

    prepare_call(&call, cpu, handler->kernel);
    call.inputs = flags;
    const struct records *records = run_pass(cpu, &call);
    remove_dead(cpu, &call);
    return records;
}

static const struct records *cpu_update(struct executor *executor)
{
    struct cpu_executor *cpu = (struct cpu_executor *)executor;
    if (!executor->count)
        return NULL;
    struct kernel_call call;
    prepare_call(&call, cpu, executor->layer->update);
    const struct records *records =
        executor->layer->snapshot == ABSENT ? run_pass(cpu, &call) : run_with_grid(cpu, &call);
    remove_dead(cpu, &call);
    return records;
}

static uint32_t cpu_reserve(struct executor *executor, uint32_t count)
{
    struct cpu_executor *cpu = (struct cpu_executor *)executor;
    if (pool_has_room(&cpu->pool, count))
        return count;
    const struct kernel_context *context = &cpu->device->context;
    return pool_make_room(&cpu->pool, count, context->account, context->jobs);
}

static const struct records *cpu_spawn(struct executor *executor, uint32_t kernel, uint32_t count,
                                       struct planes inputs)
{
    struct cpu_executor *cpu = (struct cpu_executor *)executor;
    struct kernel_call call;
    prepare_call(&call, cpu, kernel);
    call.columns.start += cpu->pool.count;
    call.count = call.arguments[ARGUMENT_BATCH].bits = count;
    call.arguments[ARGUMENT_FIRST_ID].bits = (uint32_t)executor->emitted;
    call.inputs = inputs;
    const struct records *records = run_pass(cpu, &call);
    executor->emitted += count;
    cpu->pool.count += count;
    if (call.dead_end)
        pool_remove_stillborn(&cpu->pool, count, call.dead_end, cpu->device->context.jobs);
    executor->count = cpu->pool.count;
    return records;
}

/* ---- Reading and writing ------------------------------------------------------------------- */

static bool cpu_keep_order(struct executor *executor)
{
    struct cpu_executor *cpu = (struct cpu_executor *)executor;
    return pool_keep_order(&cpu->pool, executor->layer->id_column, (uint32_t)executor->emitted,
                           &cpu->device->context.account->allocator);
}

static void cpu_read(struct executor *executor, uint32_t kernel, uint32_t first, uint32_t count,
                     struct planes outputs)
{
    struct cpu_executor *cpu = (struct cpu_executor *)executor;
    struct kernel_call call;
    prepare_call(&call, cpu, kernel);
    call.count = count;
    call.columns.start += first;
    call.outputs = outputs;
    run_reduction(cpu, &call);
}

static void cpu_write(struct executor *executor, uint32_t field, uint32_t first, uint32_t count,
                      const scalar *values)
{
    const struct planes columns = pool_columns(&((struct cpu_executor *)executor)->pool, first);
    memcpy(columns.start + executor->layer->fields[field].column * columns.stride, values,
           count * sizeof *values);
}

static void cpu_take_bounds(struct executor *executor)
{
    struct cpu_executor *cpu = (struct cpu_executor *)executor;
    if (executor->layer->bounds == ABSENT)
        return;
    memcpy(executor->results, executor->layer->empty_bounds, sizeof executor->layer->empty_bounds);
    struct kernel_call call;
    prepare_call(&call, cpu, executor->layer->bounds);
    run_pass(cpu, &call);
}

static void cpu_shift(struct executor *executor, const float offset[3])
{
    if (!executor->count)
        return;
    const struct planes columns = pool_columns(&((struct cpu_executor *)executor)->pool, 0);
    for (size_t k = 0; k < 3; k++) {
        scalar *column = columns.start + executor->layer->position_columns[k] * columns.stride;
        for (size_t i = 0; i < executor->count; i++)
            column[i].real += offset[k];
        executor->results[RESULT_LOW + k].real += offset[k];
        executor->results[RESULT_HIGH + k].real += offset[k];
    }
}

static void cpu_remove_last(struct executor *executor, uint32_t count)
{
    struct cpu_executor *cpu = (struct cpu_executor *)executor;
    pool_remove_youngest(&cpu->pool, count, executor->layer->id_column, (uint32_t)executor->emitted,
                         cpu->device->context.jobs);
    executor->count = cpu->pool.count;
}

/* ---- Reloading ----------------------------------------------------------------------------- */

/* Lays out the adopt kernel's inputs: each new field, then whether the old version had it. */
COLD static void match_fields(const struct layer_description *layer,
                              const struct layer_description *old, struct planes old_fields,
                              struct planes inputs)
{
    for (size_t i = 0; i < layer->field_count; i++) {
        const char *name = layer->fields[i].name;
        size_t source = i < old->field_count && strcmp(old->fields[i].name, name) == 0 ? i : 0;
        while (source < old->field_count && strcmp(old->fields[source].name, name) != 0)
            source++;
        const bool is_known = source < old->field_count;
        scalar *values = inputs.start + 2 * i * inputs.stride, *flags = values + inputs.stride;
        for (size_t k = 0; k < CHUNK; k++) {
            values[k] = is_known ? old_fields.start[source * old_fields.stride + k] : (scalar){0};
            flags[k].bits = is_known;
        }
    }
}

COLD static bool cpu_adopt(struct executor *executor, struct executor *old)
{
    struct cpu_executor *cpu = (struct cpu_executor *)executor;
    const struct layer_description *layer = executor->layer;
    executor->emitted = old->emitted;
    /* If the quota has shrunk, the youngest stay. */
    const uint32_t count = old->count < layer->quota ? old->count : layer->quota;
    if (!count)
        return true;
    if (!old->ops->keep_order(old))
        return false;
    const bool has_room = cpu_reserve(executor, count) == count;
    const size_t old_field_count = old->layer->field_count;
    /* This room is soon given back, so the budget need not cover it. */
    struct account *account = cpu->device->context.account;
    const size_t budget = account_lift_budget(account);
    const struct planes fields =
        scratch_planes(cpu->device, old_field_count + 2 * (size_t)layer->field_count, CHUNK);
    account->budget = budget;
    if (!fields.start || !has_room)
        return false;
    for (uint32_t first = old->count - count; first < old->count; first += CHUNK) {
        struct kernel_call call;
        prepare_call(&call, cpu, layer->adopt);
        call.count = old->count - first < CHUNK ? old->count - first : CHUNK;
        call.columns.start += cpu->pool.count;
        call.inputs =
            (struct planes){fields.start + old_field_count * fields.stride, fields.stride};
        old->ops->read(old, old->layer->read, first, call.count, fields);
        match_fields(layer, old->layer, fields, call.inputs);
        run_pass(cpu, &call);
        executor->count = cpu->pool.count += call.count;
    }
    /* The new version may derive other positions and sizes from the same ages. */
    cpu_take_bounds(executor);
    /* The fields took many times the memory of a small effect. */
    buffer_free(account, &cpu->device->scratch);
    return true;
}

/* ---- Saving -------------------------------------------------------------------------------- */

static void cpu_expose(struct executor *executor, struct stored_particles *stored)
{
    const struct cpu_executor *cpu = (struct cpu_executor *)executor;
    *stored = (struct stored_particles){
        executor->count ? pool_columns(&cpu->pool, 0) : (struct planes){0}, executor->emitted,
        executor->count, cpu->crowded_steps, cpu->pool.fills_holes};
}

/* It takes no spare room, so that what was saved within a budget fits that budget again. */
COLD static bool cpu_reinstate(struct executor *executor, struct stored_particles *stored)
{
    struct cpu_executor *cpu = (struct cpu_executor *)executor;
    const struct kernel_context *context = &cpu->device->context;
    if (stored->count && !pool_grow(&cpu->pool, stored->count, context->account, context->jobs))
        return false;
    executor->emitted = stored->emitted;
    executor->count = cpu->pool.count = stored->count;
    cpu->crowded_steps = stored->crowded_steps;
    cpu->pool.fills_holes = stored->is_shuffled;
    cpu_expose(executor, stored);
    return true;
}

/* ---- Lifetime ------------------------------------------------------------------------------ */

static void cpu_remove_all(struct executor *executor)
{
    struct cpu_executor *cpu = (struct cpu_executor *)executor;
    struct pool *pool = &cpu->pool;
    cpu->crowded_steps = 0;
    pool->fills_holes = executor->layer->is_unordered;
    executor->emitted = executor->count = pool->count = pool->first = 0;
}

static void cpu_end(struct executor *executor)
{
    struct cpu_executor *cpu = (struct cpu_executor *)executor;
    pool_free(&cpu->pool, cpu->device->context.account);
}

size_t cpu_executor_size(const struct layer_description *layer)
{
    return sizeof(struct cpu_executor) +
           (RESULT_FIXED_COUNT + layer->result_count) * sizeof(scalar);
}

void cpu_executor_begin(struct executor *executor, struct cpu_device *device,
                        const struct layer_description *layer)
{
    static const struct executor_ops ops = {
        .begin_step = cpu_begin_step,
        .pick = cpu_pick,
        .update = cpu_update,
        .reserve = cpu_reserve,
        .spawn = cpu_spawn,
        .measure_strands = measure_strands,
        .keep_order = cpu_keep_order,
        .read = cpu_read,
        .write = cpu_write,
        .take_bounds = cpu_take_bounds,
        .shift = cpu_shift,
        .remove_last = cpu_remove_last,
        .draw = write_instances,
        .adopt = cpu_adopt,
        .expose = cpu_expose,
        .reinstate = cpu_reinstate,
        .remove_all = cpu_remove_all,
        .end = cpu_end,
    };
    struct cpu_executor *cpu = (struct cpu_executor *)executor;
    cpu->base = (struct executor){.ops = &ops, .layer = layer, .results = cpu->results};
    cpu->device = device;
    cpu->pool = (struct pool){.column_count = layer->column_count,
                              .quota = layer->quota,
                              .fills_holes = layer->is_unordered};
}
