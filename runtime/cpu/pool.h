/* Particles as columns.
 *
 * The live ones are a window that slides along the columns, in birth order. Newborns join at its
 * end. The dead are mostly old, so compaction moves up only those before them, and the
 * young never move. Where the order cannot show, the last particles fill the holes instead.
 */
#pragma once

#include "runtime/program/buffer.h"

struct pool {
    scalar *scalars;
    uint32_t first, count;
    uint32_t stride, column_count;
    uint32_t quota;
    bool fills_holes;
    void *block;
};

/* The columns from the live particle with that index on. */
static inline struct planes pool_columns(const struct pool *pool, uint32_t particle)
{
    return (struct planes){pool->scalars + pool->first + particle, pool->stride};
}

/* Where kernels mark the dead. */
static inline uint8_t *pool_marks(const struct pool *pool)
{
    return (uint8_t *)(pool->scalars + (size_t)pool->stride * pool->column_count);
}

static inline bool pool_has_room(const struct pool *pool, uint32_t more)
{
    return pool->first + pool->count + more + MAX_LANES <= pool->stride;
}

/* Moves the particles to a new block, with room for `capacity` in all. False if memory ran out. */
bool pool_grow(struct pool *pool, uint32_t capacity, struct account *account,
               const mote_jobs *jobs);

/* Makes room for `more` at the end, by growing or sliding back, and gives how many will fit. */
uint32_t pool_make_room(struct pool *pool, uint32_t more, struct account *account,
                        const mote_jobs *jobs);

/* `mark_count` is a multiple of 8, and no particle from there on is marked. */
void pool_remove_marked(struct pool *pool, uint32_t mark_count, const mote_jobs *jobs);

/* The same for the last `count` particles, of which the first has mark 0. */
void pool_remove_stillborn(struct pool *pool, uint32_t count, uint32_t mark_count,
                           const mote_jobs *jobs);

/* Whatever order the particles are in, and with no memory. */
void pool_remove_youngest(struct pool *pool, uint32_t count, uint32_t id_column, uint32_t next_id,
                          const mote_jobs *jobs);

/* Puts the particles in birth order, and keeps them so from now on. False if memory ran out. */
bool pool_keep_order(struct pool *pool, uint32_t id_column, uint32_t next_id,
                     const mote_allocator *allocator);

void pool_free(struct pool *pool, struct account *account);
