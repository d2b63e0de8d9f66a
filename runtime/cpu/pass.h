/* A pass calls one kernel over a pool. What each step needs is inline, since the fixed cost of a
 * step is most of a small effect's time. */
#pragma once

#include "runtime/cpu/pool.h"
#include "runtime/program/executor.h"

/* Where a running kernel puts its records. */
struct journal {
    struct records records;
    const struct kernel_context *context;
    uint32_t first; /* the particle at which the running call starts */
};

struct cpu_device {
    struct kernel_context context;
    struct journal journal;
    const struct grid *grid; /* for the layer being stepped; null if memory ran out */
    struct buffer grid_memory, scratch, blocks;
};

struct cpu_executor {
    struct executor base;
    struct cpu_device *device;
    struct pool pool;
    uint32_t crowded_steps; /* how many updates in a row have had a search that met the cap */
    scalar results[];
};

void record_occurrence(struct kernel_call *call, const struct occurrence *occurrence);

/* A call over the whole pool, with no inputs, outputs or arguments yet. */
static inline void prepare_call(struct kernel_call *call, struct cpu_executor *cpu, uint32_t kernel)
{
    struct cpu_device *device = cpu->device;
    call->count = cpu->pool.count;
    call->dead_end = 0;
    call->arguments[ARGUMENT_START].bits = 0;
    call->columns = pool_columns(&cpu->pool, 0);
    call->inputs = call->outputs = (struct planes){0};
    call->instances = call->headings = NULL;
    call->dead = pool_marks(&cpu->pool);
    call->state = device->context.state;
    call->tables = device->context.tables;
    call->results = cpu->results;
    call->record = record_occurrence;
    call->journal = &device->journal;
    call->version = device->context.version;
    call->kernel = kernel;
}

/* Makes the call in one piece, on this thread. */
static inline const struct records *call_kernel(const struct kernel_context *context,
                                                struct kernel_call *call)
{
    struct records *records = &call->journal->records;
    records->packed.size = 0;
    context->kernels[call->kernel](call);
    return records->packed.size ? records : NULL;
}

const struct records *run_in_blocks(struct cpu_executor *cpu, struct kernel_call *whole);

static inline const struct records *run_pass(struct cpu_executor *cpu, struct kernel_call *call)
{
    if (call->count > BLOCK)
        return run_in_blocks(cpu, call);
    return call->count ? call_kernel(&cpu->device->context, call) : NULL;
}

struct extremes {
    float least, most;
};

/* A pass that changes no particle, and leaves the layer's results alone. */
struct extremes run_reduction(struct cpu_executor *cpu, struct kernel_call *call);

static inline struct planes scratch_planes(struct cpu_device *device, size_t fields, size_t count)
{
    return buffer_planes(device->context.account, &device->scratch, fields, count);
}

void free_blocks(struct cpu_device *device);
