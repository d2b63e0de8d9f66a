#include "runtime/pool.h"

static size_t block_size(uint32_t stride, uint32_t column_count)
{
    return stride ? (size_t)stride * column_count * sizeof(scalar) + stride / 8 + CACHE_LINE : 0;
}

struct column_work {
    struct planes from, to;
    uint32_t count;
    const uint8_t *marks;
    uint32_t removed;
};

static void move_column(void *data, size_t column)
{
    const struct column_work *work = data;
    memmove(work->to.start + column * work->to.stride,
            work->from.start + column * work->from.stride, work->count * sizeof(scalar));
}

static void move_columns(const struct pool *pool, struct planes from, struct planes to,
                         uint32_t count, const mote_jobs *jobs)
{
    struct column_work work = {.from = from, .to = to, .count = count};
    if (jobs->run && count >= WORTH_SHARING) {
        jobs->run(jobs->context, move_column, &work, pool->column_count);
        return;
    }
    for (size_t i = 0; count && i < pool->column_count; i++)
        move_column(&work, i);
}

static bool grow(struct pool *pool, uint32_t capacity, struct account *account,
                 const mote_jobs *jobs)
{
    /* An odd number of cache lines, or the columns would compete for the same cache sets. */
    const uint32_t stride = (uint32_t)padded((size_t)capacity + MAX_LANES) | MAX_LANES;
    const size_t size = block_size(stride, pool->column_count);
    char *block = account_resize(account, NULL, 0, size);
    if (!block)
        return false;
    /* Kernels read past the last particle, and should find no slow denormals there. */
    memset(block, 0, size);
    struct pool larger = {
        .cells = (scalar *)(block + (CACHE_LINE - (uintptr_t)block % CACHE_LINE) % CACHE_LINE),
        .count = pool->count,
        .stride = stride,
        .column_count = pool->column_count,
        .block = block};
    if (pool->count)
        move_columns(pool, pool_columns(pool, 0), pool_columns(&larger, 0), pool->count, jobs);
    pool_free(pool, account);
    *pool = larger;
    return true;
}

/* Sliding the window back copies every particle, so there should be room for many steps of births.
 */
static uint32_t spare_for(const struct pool *pool, uint32_t more)
{
    enum { STEPS = 16 };
    const uint32_t for_births = more < pool->count / 2 / STEPS ? more * STEPS : pool->count / 2;
    const uint32_t least = (pool->count + more) / 4;
    return for_births > least ? for_births : least;
}

/* If there is no memory for all the births, there may be for some. */
static void grow_if_cramped(struct pool *pool, uint32_t more, struct account *account,
                            const mote_jobs *jobs)
{
    for (; more && pool->count + more + spare_for(pool, more) / 2 + MAX_LANES > pool->stride;
         more /= 2)
        if (grow(pool, pool->count + more + spare_for(pool, more), account, jobs))
            return;
}

uint32_t pool_make_room(struct pool *pool, uint32_t more, struct account *account,
                        const mote_jobs *jobs)
{
    if (pool_has_room(pool, more))
        return more;
    grow_if_cramped(pool, more, account, jobs);
    if (!pool->stride)
        return 0;
    if (pool->first)
        move_columns(pool, pool_columns(pool, 0), (struct planes){pool->cells, pool->stride},
                     pool->count, jobs);
    pool->first = 0;
    const uint32_t room = pool->stride - MAX_LANES - pool->count;
    return more < room ? more : room;
}

static void squeeze_column(void *data, size_t column)
{
    struct column_work *work = data;
    const uint32_t removed =
        squeeze((struct planes){work->from.start + column * work->from.stride, 0}, 1, work->marks,
                work->count, 0);
    if (column == 0)
        work->removed = removed;
}

void pool_remove_marked(struct pool *pool, uint32_t first, uint32_t mark_count,
                        const mote_jobs *jobs)
{
    struct column_work work = {
        .from = pool_columns(pool, first), .count = mark_count, .marks = pool_marks(pool)};
    if (jobs->run && mark_count >= WORTH_SHARING)
        jobs->run(jobs->context, squeeze_column, &work, pool->column_count);
    else
        work.removed = squeeze(work.from, pool->column_count, work.marks, mark_count, 0);
    if (!first) {
        pool_drop_oldest(pool, work.removed);
        return;
    }
    pool->count -= work.removed;
    move_columns(pool, pool_columns(pool, first + work.removed), work.from, pool->count - first,
                 jobs);
}

void pool_free(struct pool *pool, struct account *account)
{
    account_free(account, pool->block, block_size(pool->stride, pool->column_count));
    *pool = (struct pool){.column_count = pool->column_count};
}
