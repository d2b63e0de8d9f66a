/* Particles as columns.
 *
 * The live ones are a window that slides along the columns, in birth order. Newborns join at its
 * end. The dead are mostly old, so they are squeezed out by moving those before them up, and the
 * young never move. Where the order cannot show, the last particles fill the holes instead.
 */
#pragma once

#include "runtime/program/buffer.h"
#include "runtime/program/kernel.h"

struct pool {
    scalar *cells;
    uint32_t first, count;
    uint32_t stride, column_count;
    bool fills_holes;
    void *block;
};

static inline size_t padded(size_t count)
{
    return (count + MAX_LANES - 1) / MAX_LANES * MAX_LANES;
}

/* From a particle on; 0 is the first. */
static inline struct planes pool_columns(const struct pool *pool, uint32_t particle)
{
    return (struct planes){pool->cells + pool->first + particle, pool->stride};
}

/* Where kernels mark the dead. */
static inline uint8_t *pool_marks(const struct pool *pool)
{
    return (uint8_t *)(pool->cells + (size_t)pool->stride * pool->column_count);
}

static inline bool pool_has_room(const struct pool *pool, uint32_t more)
{
    return pool->first + pool->count + more + MAX_LANES <= pool->stride;
}

/* Makes room for `more` at the end, and gives how many there is room for. */
uint32_t pool_make_room(struct pool *pool, uint32_t more, struct account *account,
                        const mote_jobs *jobs);

/* `mark_count` is a multiple of 8, and no particle from there on is marked. */
void pool_remove_marked(struct pool *pool, uint32_t mark_count, const mote_jobs *jobs);

/* The same where the marks are only for the last `count`. */
void pool_remove_stillborn(struct pool *pool, uint32_t count, uint32_t mark_count,
                           const mote_jobs *jobs);

/* Puts the particles in birth order, and keeps them so from now on. False if memory ran out. */
bool pool_keep_order(struct pool *pool, uint32_t id_column, uint32_t next_id,
                     const mote_allocator *allocator);

void pool_free(struct pool *pool, struct account *account);

/* ---- squeeze.c ----------------------------------------------------------------------------- */

/* Moves the unmarked up against the last that has a mark, and gives how many were marked. */
uint32_t squeeze(struct planes columns, uint32_t column_count, const uint8_t *marks,
                 uint32_t mark_count);

/* Moves the last of the `count` into the places of the marked, and gives how many those were. It
 * reads the marks eight bytes at a time. */
uint32_t fill_holes(struct planes columns, uint32_t column_count, const uint8_t *marks,
                    uint32_t mark_count, uint32_t count);
