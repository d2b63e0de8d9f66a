/* Calling kernels. What every step of a small effect needs is inline, since its fixed cost is most
 * of that effect's time. */
#pragma once

#include "runtime/simulation/simulation.h"

/* A large pool is always cut into these blocks, whose results are combined in order, so the number
 * of threads changes no bit. */
enum { BLOCK = 16384 };

/* A call over all of a layer's particles, with no inputs, outputs or arguments yet. */
static inline void prepare_call(struct kernel_call *call, struct simulation *simulation,
                                const struct layer *layer, uint32_t kernel)
{
    call->count = layer->pool.count;
    call->marked = 0;
    call->arguments[ARGUMENT_START].bits = 0;
    call->columns = pool_columns(&layer->pool, 0);
    call->inputs = call->outputs = (struct planes){0};
    call->instances = call->headings = NULL;
    call->dead = pool_marks(&layer->pool);
    call->state = simulation->state;
    call->tables = simulation->tables;
    call->results = layer->results;
    call->record = record_occurrence;
    call->journal = &simulation->journal;
    call->version = simulation->version;
    call->kernel = kernel;
}

static inline void call_kernel(struct kernel_call *call)
{
    call->version->kernels[call->kernel](call);
}

void run_in_blocks(struct simulation *simulation, const struct layer_description *layer,
                   struct kernel_call *whole);

/* Makes the call, and carries out what it records. */
static inline void run_pass(struct simulation *simulation, const struct layer_description *layer,
                            struct kernel_call *call)
{
    if (call->count > BLOCK)
        run_in_blocks(simulation, layer, call);
    else if (call->count)
        call_kernel(call);
    if (simulation->journal.entries.size)
        perform_journal(&simulation->journal);
}

enum { STRETCH = 4 * BLOCK, MOST_IN_CACHE = 4 * STRETCH };

/* The update and the removal, for a pool that fills holes and so has no events or totals. Each
 * stretch's holes are filled while it is still in the cache, with the same result as all at the
 * end. */
void update_in_stretches(struct pool *pool, const struct kernel_call *whole);

/* Runs a kernel that only looks, and so leaves the layer's bounds alone. Gives its two measures. */
struct measures {
    float least, most;
};

struct measures run_survey(struct simulation *simulation, uint32_t layer, struct kernel_call *call);

/* Does nothing if the kernel is absent. */
void run_system_kernel(struct simulation *simulation, uint32_t kernel, uint32_t firing);

void free_blocks(struct simulation *simulation);
scalar combine(enum reduction reduction, bool is_integer, scalar total, scalar value);
void clear_totals(scalar *results, const struct layer_description *layer);

static inline void clear_results(scalar *results, const struct layer_description *layer)
{
    memcpy(results, layer->empty_bounds, sizeof layer->empty_bounds);
    if (layer->result_count)
        clear_totals(results, layer);
}

/* Room for `fields` planes of `count`, in the scratch buffer. Its start is null if there is none.
 */
struct planes scratch_planes(struct simulation *simulation, size_t fields, size_t count);

/* Runs the read kernel on up to CHUNK particles, and gives how many. */
uint32_t read_chunk(struct simulation *simulation, uint32_t layer, uint32_t first,
                    struct planes outputs);
