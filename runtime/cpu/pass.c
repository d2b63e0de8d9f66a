#include "runtime/cpu/pass.h"

struct block {
    struct kernel_call call;
    struct journal journal;
    scalar results[MAX_RESULTS];
};

/* ---- Results ------------------------------------------------------------------------------- */

void clear_totals(scalar *results, const struct layer_description *layer)
{
    for (uint32_t i = 0; i < layer->result_count; i++)
        results[RESULT_FIXED_COUNT + i] =
            reduction_identity(layer->results[i].reduction, layer->results[i].is_integer);
}

scalar combine(enum reduction reduction, bool is_integer, scalar total, scalar value)
{
    if (reduction == REDUCE_SUM)
        return is_integer ? (scalar){.bits = total.bits + value.bits}
                          : (scalar){.real = total.real + value.real};
    const bool is_lower = is_integer ? value.integer < total.integer : value.real < total.real;
    return is_lower == (reduction == REDUCE_LOWEST) ? value : total;
}

static void combine_results(scalar *totals, const scalar *values,
                            const struct layer_description *layer)
{
    for (uint32_t i = 0; i < RESULT_FIXED_COUNT; i++)
        totals[i] =
            combine(i < RESULT_HIGH ? REDUCE_LOWEST : REDUCE_HIGHEST, false, totals[i], values[i]);
    for (uint32_t i = 0; i < layer->result_count; i++) {
        const uint32_t k = RESULT_FIXED_COUNT + i;
        totals[k] = combine(layer->results[i].reduction, layer->results[i].is_integer, totals[k],
                            values[k]);
    }
}

/* ---- Blocks -------------------------------------------------------------------------------- */

static scalar *skip(scalar *start, size_t count)
{
    return start ? start + count : NULL;
}

static struct kernel_call part_of(const struct kernel_call *whole, uint32_t first, uint32_t most)
{
    struct kernel_call call = *whole;
    call.count = whole->count - first < most ? whole->count - first : most;
    call.marked = 0;
    call.arguments[ARGUMENT_START].bits += first;
    call.columns.start += first;
    call.inputs.start = skip(call.inputs.start, first);
    call.outputs.start = skip(call.outputs.start, first);
    call.instances = skip(call.instances, (size_t)first * INSTANCE_FIELDS);
    call.headings = skip(call.headings, (size_t)first * HEADING_FIELDS);
    call.dead += first / 8;
    return call;
}

static void extend_marks(struct kernel_call *whole, uint32_t first, const struct kernel_call *block)
{
    if (block->marked)
        whole->marked = first + block->marked;
}

static void run_block(void *blocks, size_t index)
{
    call_kernel(&((struct block *)blocks)[index].call);
}

/* Each keeps its journal's memory from step to step. */
static struct block *reserve_blocks(struct simulation *simulation, size_t count)
{
    struct buffer *buffer = &simulation->blocks;
    char *start = buffer_reserve(simulation->account, buffer, count * sizeof(struct block));
    if (start && buffer->size < count * sizeof(struct block)) {
        memset(start + buffer->size, 0, count * sizeof(struct block) - buffer->size);
        buffer->size = count * sizeof(struct block);
    }
    return (struct block *)start;
}

void free_blocks(struct simulation *simulation)
{
    struct block *blocks = simulation->blocks.start;
    for (size_t i = 0; i < simulation->blocks.size / sizeof *blocks; i++)
        buffer_free(simulation->account, &blocks[i].journal.entries);
    buffer_free(simulation->account, &simulation->blocks);
}

static bool run_in_parallel(struct simulation *simulation, const struct layer_description *layer,
                            struct kernel_call *whole)
{
    const uint32_t count = (whole->count + BLOCK - 1) / BLOCK;
    struct block *blocks = simulation->jobs->run ? reserve_blocks(simulation, count) : NULL;
    if (!blocks)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        struct block *block = &blocks[i];
        block->call = part_of(whole, i * BLOCK, BLOCK);
        block->call.results = block->results;
        block->call.journal = &block->journal;
        block->journal.simulation = simulation;
        clear_results(block->results, layer);
    }
    simulation->jobs->run(simulation->jobs->context, run_block, blocks, count);
    for (uint32_t i = 0; i < count; i++) {
        combine_results(whole->results, blocks[i].results, layer);
        extend_marks(whole, i * BLOCK, &blocks[i].call);
        perform_journal(&blocks[i].journal);
    }
    return true;
}

void run_in_blocks(struct simulation *simulation, const struct layer_description *layer,
                   struct kernel_call *whole)
{
    if (run_in_parallel(simulation, layer, whole))
        return;
    for (uint32_t first = 0; first < whole->count; first += BLOCK) {
        struct kernel_call call = part_of(whole, first, BLOCK);
        simulation->journal.first = first;
        call_kernel(&call);
        extend_marks(whole, first, &call);
    }
    simulation->journal.first = 0;
}

void update_in_stretches(struct pool *pool, const struct kernel_call *whole)
{
    for (uint32_t index = (whole->count + STRETCH - 1) / STRETCH; index-- > 0;) {
        struct kernel_call call = part_of(whole, index * STRETCH, STRETCH);
        call_kernel(&call);
        pool->count -= fill_holes(call.columns, pool->column_count, call.dead, call.marked,
                                  pool->count - index * STRETCH);
    }
}

/* ---- Passes -------------------------------------------------------------------------------- */

struct measures run_survey(struct simulation *simulation, uint32_t layer, struct kernel_call *call)
{
    const struct layer_description *description = &simulation->description->layers[layer];
    scalar results[MAX_RESULTS];
    clear_results(results, description);
    call->results = results;
    run_pass(simulation, description, call);
    call->results = NULL;
    return (struct measures){results[RESULT_LEAST].real, results[RESULT_MOST].real};
}

void run_system_kernel(struct simulation *simulation, uint32_t kernel, uint32_t firing)
{
    if (kernel == ABSENT)
        return;
    struct kernel_call call = {.count = 1,
                               .arguments[ARGUMENT_FIRING].bits = firing,
                               .state = simulation->state,
                               .tables = simulation->tables,
                               .record = record_occurrence,
                               .journal = &simulation->journal,
                               .version = simulation->version,
                               .kernel = kernel};
    run_pass(simulation, simulation->description->layers, &call);
}

struct planes scratch_planes(struct simulation *simulation, size_t fields, size_t count)
{
    const size_t stride = padded(count) | MAX_LANES;
    return (struct planes){
        buffer_reserve(simulation->account, &simulation->scratch, fields * stride * sizeof(scalar)),
        stride};
}

uint32_t read_chunk(struct simulation *simulation, uint32_t layer, uint32_t first,
                    struct planes outputs)
{
    struct kernel_call call;
    prepare_call(&call, simulation, &simulation->layers[layer],
                 simulation->description->layers[layer].read);
    call.count = call.count - first < CHUNK ? call.count - first : CHUNK;
    call.columns.start += first;
    call.outputs = outputs;
    call_kernel(&call);
    return call.count;
}
