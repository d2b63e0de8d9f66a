#include "runtime/pool.h"

/* Fewer particles than this are moved sooner than threads can be woken. */
enum { WORTH_SHARING = 1 << 15, CACHE_LINE = 64 };

static size_t block_size(uint32_t stride, uint32_t column_count)
{
    return stride ? (size_t)stride * column_count * sizeof(scalar) + stride / 8 + sizeof(uint64_t) +
                        CACHE_LINE
                  : 0;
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
    if (pool->first + pool->count + more + MAX_LANES <= pool->stride)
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

/* How many particles there are up to the last that is marked, rounded up to 8. */
static uint32_t span_of_marks(const uint8_t *marks, uint32_t count)
{
    uint32_t bytes = (count + 7) / 8;
    for (uint64_t word = 0; bytes >= sizeof word + 8; bytes -= sizeof word) {
        memcpy(&word, marks + bytes - sizeof word, sizeof word);
        if (word)
            break;
    }
    while (bytes && !marks[bytes - 1])
        bytes--;
    return bytes * 8;
}

static void squeeze_column(void *data, size_t column)
{
    struct column_work *work = data;
    const uint32_t removed =
        squeeze((struct planes){work->from.start + column * work->from.stride, 0}, 1, work->marks,
                work->count);
    if (column == 0)
        work->removed = removed;
}

void pool_remove_marked(struct pool *pool, uint32_t count, const mote_jobs *jobs)
{
    const uint32_t untouched = pool->count - count;
    struct column_work work = {.from = pool_columns(pool, untouched), .marks = pool_marks(pool)};
    work.count = span_of_marks(work.marks, count);
    if (!work.count)
        return;
    if (jobs->run && work.count >= WORTH_SHARING)
        jobs->run(jobs->context, squeeze_column, &work, pool->column_count);
    else
        work.removed = squeeze(work.from, pool->column_count, work.marks, work.count);
    if (untouched)
        move_columns(pool, pool_columns(pool, untouched + work.removed), work.from,
                     count - work.removed, jobs);
    else
        pool->first += work.removed;
    pool->count -= work.removed;
    if (!pool->count)
        pool->first = 0;
}

void pool_free(struct pool *pool, struct account *account)
{
    account_free(account, pool->block, block_size(pool->stride, pool->column_count));
    *pool = (struct pool){.column_count = pool->column_count};
}
