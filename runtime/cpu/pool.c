#include "runtime/cpu/pool.h"

#include "runtime/cpu/compact.h"
#include "runtime/cpu/sort.h"

/* Moving fewer particles than this takes less time than waking threads. */
enum { FEWEST_FOR_JOBS = 1 << 15 };

static uint64_t block_size(uint32_t stride, uint32_t column_count)
{
    return stride ? (uint64_t)stride * column_count * sizeof(scalar) + stride / 8 +
                        sizeof(uint64_t) + CACHE_LINE
                  : 0;
}

struct column_move {
    struct planes from, to;
    uint32_t count;
};

static void move_column(void *data, size_t column)
{
    const struct column_move *work = data;
    memmove(work->to.start + column * work->to.stride,
            work->from.start + column * work->from.stride, work->count * sizeof(scalar));
}

static void move_columns(const struct pool *pool, struct planes from, struct planes to,
                         uint32_t count, const mote_jobs *jobs)
{
    struct column_move work = {.from = from, .to = to, .count = count};
    if (jobs->run && count >= FEWEST_FOR_JOBS) {
        jobs->run(jobs->context, move_column, &work, pool->column_count);
        return;
    }
    for (size_t i = 0; count && i < pool->column_count; i++)
        move_column(&work, i);
}

bool pool_grow(struct pool *pool, uint32_t capacity, struct account *account, const mote_jobs *jobs)
{
    /* Long columns take an odd number of cache lines, or they would compete for the same cache
     * sets. Short ones are packed, since the CPU fetches the gaps between them too. */
    enum { LONGEST_PACKED = 128 };
    const uint32_t least = (uint32_t)padded((size_t)capacity + MAX_LANES);
    const uint32_t stride = least <= LONGEST_PACKED ? least : least | MAX_LANES;
    const uint64_t size = block_size(stride, pool->column_count);
    char *block = account_resize(account, NULL, 0, size);
    if (!block)
        return false;
    /* Kernels read past the last particle, and should find no slow denormals there. */
    memset(block, 0, (size_t)size);
    struct pool larger = {
        .scalars = (scalar *)(block + (CACHE_LINE - (uintptr_t)block % CACHE_LINE) % CACHE_LINE),
        .count = pool->count,
        .stride = stride,
        .column_count = pool->column_count,
        .quota = pool->quota,
        .fills_holes = pool->fills_holes,
        .block = block};
    if (pool->count)
        move_columns(pool, pool_columns(pool, 0), pool_columns(&larger, 0), pool->count, jobs);
    pool_free(pool, account);
    *pool = larger;
    return true;
}

/* Sliding the window back copies every particle, so leave room for many steps of births. */
static uint32_t spare_for(const struct pool *pool, uint32_t more)
{
    enum { STEPS = 16 };
    const uint32_t for_births = more < pool->count / 2 / STEPS ? more * STEPS : pool->count / 2;
    const uint32_t least = (pool->count + more) / 4;
    const uint32_t spare = for_births > least ? for_births : least;
    /* Where nothing slides, room past the quota would never be used. */
    const uint32_t vacant = pool->quota - pool->count - more;
    return pool->fills_holes && vacant < spare ? vacant : spare;
}

/* If there is no memory for all the births, there may be for some. */
static void grow_if_cramped(struct pool *pool, uint32_t more, struct account *account,
                            const mote_jobs *jobs)
{
    for (; more && pool->count + more + spare_for(pool, more) / 2 + MAX_LANES > pool->stride;
         more /= 2)
        if (pool_grow(pool, pool->count + more + spare_for(pool, more), account, jobs))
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
        move_columns(pool, pool_columns(pool, 0), (struct planes){pool->scalars, pool->stride},
                     pool->count, jobs);
    pool->first = 0;
    const uint32_t room = pool->stride - MAX_LANES - pool->count;
    return more < room ? more : room;
}

/* ---- Removing ------------------------------------------------------------------------------ */

struct removal {
    const struct pool *pool;
    uint32_t first, mark_count;
    uint32_t removed;
};

static inline uint32_t remove_from_columns(const struct removal *work, size_t column,
                                           uint32_t column_count)
{
    const struct pool *pool = work->pool;
    struct planes columns = pool_columns(pool, work->first);
    columns.start += column * columns.stride;
    if (pool->fills_holes)
        return fill_holes(columns, column_count, pool_marks(pool), work->mark_count,
                          pool->count - work->first);
    return compact(columns, column_count, pool_marks(pool), work->mark_count);
}

static void remove_from_column(void *data, size_t column)
{
    struct removal *work = data;
    const uint32_t removed = remove_from_columns(work, column, 1);
    if (column == 0)
        work->removed = removed;
}

static inline uint32_t remove_from(const struct pool *pool, uint32_t first, uint32_t mark_count,
                                   const mote_jobs *jobs)
{
    struct removal work = {pool, first, mark_count, 0};
    if (mark_count < FEWEST_FOR_JOBS || !jobs->run)
        return remove_from_columns(&work, 0, pool->column_count);
    jobs->run(jobs->context, remove_from_column, &work, pool->column_count);
    return work.removed;
}

void pool_remove_marked(struct pool *pool, uint32_t mark_count, const mote_jobs *jobs)
{
    const uint32_t removed = remove_from(pool, 0, mark_count, jobs);
    pool->count -= removed;
    if (!pool->fills_holes)
        pool->first = pool->count ? pool->first + removed : 0;
}

void pool_remove_stillborn(struct pool *pool, uint32_t count, uint32_t mark_count,
                           const mote_jobs *jobs)
{
    const uint32_t first = pool->count - count;
    const uint32_t removed = remove_from(pool, first, mark_count, jobs);
    pool->count -= removed;
    if (!pool->fills_holes)
        move_columns(pool, pool_columns(pool, first + removed), pool_columns(pool, first),
                     count - removed, jobs);
}

/* ---- Order --------------------------------------------------------------------------------- */

/* Marks the particles that were among the last `births`, and counts them. */
static uint32_t mark_born_since(const struct pool *pool, const scalar *ids, uint32_t next_id,
                                uint32_t births)
{
    uint8_t *marks = memset(pool_marks(pool), 0, (pool->count + 7) / 8);
    uint32_t count = 0;
    for (uint32_t i = 0; i < pool->count; i++) {
        const bool is_young = next_id - ids[i].bits <= births;
        marks[i / 8] |= is_young << i % 8;
        count += is_young;
    }
    return count;
}

COLD void pool_remove_youngest(struct pool *pool, uint32_t count, uint32_t id_column,
                               uint32_t next_id, const mote_jobs *jobs)
{
    if (!pool->fills_holes || !count || count == pool->count) {
        pool->count -= count;
        return;
    }
    const struct planes columns = pool_columns(pool, 0);
    const scalar *ids = columns.start + id_column * columns.stride;
    /* Bisects for the number of births that marks `count` particles. Distinct ids ensure one. */
    for (uint32_t births = 1U << 31, change = births / 2, marked;
         (marked = mark_born_since(pool, ids, next_id, births)) != count && change; change /= 2)
        births = marked < count ? births + change : births - change;
    pool_remove_marked(pool, (pool->count + 7) / 8 * 8, jobs);
}

static void sort_by_id(const struct pool *pool, uint32_t id_column, uint32_t next_id,
                       sort_entry *entries, scalar *spare)
{
    const struct planes columns = pool_columns(pool, 0);
    /* Keys count back from the next id, since ids may have wrapped round. */
    for (size_t i = 0; i < pool->count; i++)
        entries[i] = make_entry(columns.start[id_column * columns.stride + i].bits - next_id, i);
    const sort_entry *order = sort_entries(entries, pool->count, 32);
    for (size_t c = 0; c < pool->column_count; c++) {
        scalar *column = columns.start + c * columns.stride;
        for (size_t i = 0; i < pool->count; i++)
            spare[i] = column[entry_index(order[i])];
        memcpy(column, spare, pool->count * sizeof *spare);
    }
}

bool pool_keep_order(struct pool *pool, uint32_t id_column, uint32_t next_id,
                     const mote_allocator *allocator)
{
    const size_t count = pool->count;
    if (pool->fills_holes && count > 1) {
        sort_entry *entries =
            memory_resize(allocator, NULL, count * (2 * sizeof *entries + sizeof(scalar)));
        if (!entries)
            return false;
        sort_by_id(pool, id_column, next_id, entries, (scalar *)(entries + 2 * count));
        memory_free(allocator, entries);
    }
    pool->fills_holes = false;
    return true;
}

void pool_free(struct pool *pool, struct account *account)
{
    account_free(account, pool->block, (size_t)block_size(pool->stride, pool->column_count));
    *pool = (struct pool){
        .column_count = pool->column_count, .quota = pool->quota, .fills_holes = pool->fills_holes};
}
