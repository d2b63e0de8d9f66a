/* Particles as columns, always in birth order.
 *
 * The live ones are a window that slides along the columns. Newborns join at its end. The dead are
 * mostly old, so they are squeezed out by moving those before them up, and the young never move.
 */
#ifndef MOTE_POOL_H
#define MOTE_POOL_H

#include "runtime/buffer.h"
#include "runtime/kernel.h"

/* Fewer particles than this are dealt with sooner than threads can be woken. */
enum { WORTH_SHARING = 1 << 15 };

struct pool {
    scalar *cells;
    uint32_t first, count;
    uint32_t stride, column_count;
    void *block;
};

static inline size_t padded(size_t count)
{
    return (count + MAX_LANES - 1) / MAX_LANES * MAX_LANES;
}

/* From a particle on; 0 is the oldest. */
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

static inline void pool_drop_oldest(struct pool *pool, uint32_t count)
{
    pool->count -= count;
    pool->first = pool->count ? pool->first + count : 0;
}

/* Removes the marked. The marks are for the particles from `first` on, and there are `mark_count`,
 * a multiple of 8. */
void pool_remove_marked(struct pool *pool, uint32_t first, uint32_t mark_count,
                        const mote_jobs *jobs);

void pool_free(struct pool *pool, struct account *account);

/* squeeze.c. Moves the unmarked among the first `count` of each column up, to close their own gaps
 * and one of `gap` that follows them. Gives the gap that is then before them. `count` is a multiple
 * of 8. */
uint32_t squeeze(struct planes columns, uint32_t column_count, const uint8_t *marks, uint32_t count,
                 uint32_t gap);

#endif
