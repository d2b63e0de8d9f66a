#include "runtime/cpu/pass.h"

#include "base/bits.h"
#include "base/float_mode.h"

/* One job of a parallel pass. */
struct pass_block {
    struct kernel_call call;
    struct journal journal;
    scalar results[RESULT_CAPACITY];
};

void record_occurrence(struct kernel_call *call, const struct occurrence *occurrence)
{
    struct journal *journal = call->journal;
    const struct description *description = journal->context->description;
    const size_t size = record_size(description, occurrence->site);
    const size_t value_count = description->sites[occurrence->site].value_count;
    for (uint32_t lanes = occurrence->lanes; lanes; lanes &= lanes - 1) {
        const uint32_t lane = lowest_bit(lanes);
        struct record *record = buffer_append(journal->context->account, &journal->records.packed,
                                              size, MAX_JOURNAL_BYTES);
        if (!record)
            continue;
        *record = (struct record){occurrence->site, journal->first + occurrence->first + lane};
        for (size_t i = 0; i < value_count; i++)
            record->values[i] = occurrence->values[i * occurrence->width + lane];
    }
}

static void combine_results(scalar *totals, const scalar *values,
                            const struct layer_description *layer)
{
    for (uint32_t i = 0; i < RESULT_FIXED_COUNT; i++)
        totals[i] = reduction_combine(i < RESULT_HIGH ? REDUCE_LOWEST : REDUCE_HIGHEST, false,
                                      totals[i], values[i]);
    for (uint32_t i = 0, k = RESULT_FIXED_COUNT; i < layer->result_count; i++, k++)
        totals[k] = reduction_combine(layer->results[i].reduction, layer->results[i].is_integer,
                                      totals[k], values[k]);
}

static scalar *skip(scalar *start, size_t count)
{
    return start ? start + count : NULL;
}

static struct kernel_call block_call(const struct kernel_call *whole, uint32_t first)
{
    struct kernel_call call = *whole;
    call.count = whole->count - first < BLOCK ? whole->count - first : BLOCK;
    call.dead_end = 0;
    call.arguments[ARGUMENT_START].bits += first;
    call.columns.start += first;
    call.inputs.start = skip(call.inputs.start, first);
    call.outputs.start = skip(call.outputs.start, first);
    call.instances = skip(call.instances, (size_t)first * INSTANCE_FIELDS);
    call.headings = skip(call.headings, (size_t)first * HEADING_FIELDS);
    call.dead += first / 8;
    return call;
}

static void run_block(void *blocks, size_t index)
{
    ENTER_FLOAT_MODE_VOID(run_block(blocks, index));
    struct pass_block *block = &((struct pass_block *)blocks)[index];
    call_kernel(block->journal.context, &block->call);
}

/* Each block keeps its journal's memory from step to step. */
static struct pass_block *reserve_blocks(struct cpu_device *device, size_t count)
{
    const size_t size = count * sizeof(struct pass_block);
    char *start = buffer_reserve(device->context.account, &device->blocks, size);
    if (start && device->blocks.size < size) {
        memset(start + device->blocks.size, 0, size - device->blocks.size);
        device->blocks.size = size;
    }
    return (struct pass_block *)start;
}

void free_blocks(struct cpu_device *device)
{
    struct pass_block *blocks = device->blocks.start;
    for (size_t i = 0; i < device->blocks.size / sizeof *blocks; i++)
        buffer_free(device->context.account, &blocks[i].journal.records.packed);
    buffer_free(device->context.account, &device->blocks);
}

static const struct records *run_in_series(struct kernel_call *whole)
{
    struct journal *journal = whole->journal;
    journal->records.packed.size = 0;
    for (; journal->first < whole->count; journal->first += BLOCK) {
        struct kernel_call call = block_call(whole, journal->first);
        journal->context->kernels[call.kernel](&call);
        if (call.dead_end)
            whole->dead_end = journal->first + call.dead_end;
    }
    journal->first = 0;
    return &journal->records;
}

const struct records *run_in_blocks(struct cpu_executor *cpu, struct kernel_call *whole)
{
    const mote_jobs *jobs = cpu->device->context.jobs;
    const uint32_t count = (whole->count + BLOCK - 1) / BLOCK;
    struct pass_block *blocks = jobs->run ? reserve_blocks(cpu->device, count) : NULL;
    if (!blocks)
        return run_in_series(whole);
    for (uint32_t i = 0; i < count; i++) {
        struct pass_block *block = &blocks[i];
        block->call = block_call(whole, i * BLOCK);
        block->call.results = block->results;
        block->call.journal = &block->journal;
        block->journal.first = i * BLOCK;
        block->journal.context = whole->journal->context;
        block->journal.records.next = i + 1 < count ? &blocks[i + 1].journal.records : NULL;
        clear_results(block->results, cpu->base.layer);
    }
    jobs->run(jobs->context, run_block, blocks, count);
    for (uint32_t i = 0; i < count; i++) {
        combine_results(whole->results, blocks[i].results, cpu->base.layer);
        if (blocks[i].call.dead_end)
            whole->dead_end = i * BLOCK + blocks[i].call.dead_end;
    }
    return &blocks[0].journal.records;
}

struct extremes run_reduction(struct cpu_executor *cpu, struct kernel_call *call)
{
    scalar results[RESULT_CAPACITY];
    clear_results(results, cpu->base.layer);
    call->results = results;
    run_pass(cpu, call);
    call->results = NULL;
    return (struct extremes){results[RESULT_LEAST].real, results[RESULT_MOST].real};
}
