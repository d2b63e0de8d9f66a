/* A small job system. The caller works too, so no job waits for a sleeping thread. */
#include "base/atomic.h"
#include "base/float_mode.h"
#include "base/memory.h"
#include "base/os_thread.h"

/* A step has several short parallel parts, and sleeping between them would cost too much. */
enum { MAX_THREADS = 256, YIELDS_BEFORE_SLEEP = 400 };

/* Each thread starts on its own share of the jobs, and only then helps with the others'. So from
 * step to step a thread gets the same particles, and finds them in its cache. */
struct worker {
    atomic_size_t next;
    size_t end;
    mote_thread_pool *pool;
    os_thread thread;
    char padding[128]; /* keeps the counters out of each other's cache lines */
};

struct mote_thread_pool {
    os_mutex lock;
    os_condition has_work;
    atomic_bool is_busy;
    atomic_uint round, helpers;
    /* Written under the lock, and while there are no helpers. */
    void (*job)(void *data, size_t index);
    void *data;
    bool is_open, is_closing;
    unsigned worker_count; /* the first worker is the caller */
    struct worker workers[];
};

static void take_jobs(mote_thread_pool *pool, size_t own)
{
    for (size_t i = 0; i < pool->worker_count; i++) {
        struct worker *owner = &pool->workers[(own + i) % pool->worker_count];
        for (size_t index; (index = atomic_fetch_add_explicit(&owner->next, 1,
                                                              memory_order_relaxed)) < owner->end;)
            pool->job(pool->data, index);
    }
}

static void *help(void *context)
{
    const struct worker *worker = context;
    mote_thread_pool *pool = worker->pool;
    for (unsigned round = 0;;) {
        for (unsigned i = 0; i < YIELDS_BEFORE_SLEEP && atomic_load(&pool->round) == round; i++)
            os_yield();
        os_lock(&pool->lock);
        while (atomic_load(&pool->round) == round)
            os_wait(&pool->has_work, &pool->lock);
        round = atomic_load(&pool->round);
        const bool is_open = pool->is_open;
        const bool is_closing = pool->is_closing;
        atomic_fetch_add(&pool->helpers, is_open);
        os_unlock(&pool->lock);
        if (is_closing)
            return NULL;
        if (is_open) {
            take_jobs(pool, (size_t)(worker - pool->workers));
            atomic_fetch_sub(&pool->helpers, 1);
        }
    }
}

static void start_round(mote_thread_pool *pool, bool *flag)
{
    os_lock(&pool->lock);
    *flag = true;
    os_unlock(&pool->lock);
    /* Outside the lock, so that a thread which sees the new round does not then wait for it. */
    atomic_fetch_add(&pool->round, 1);
    os_lock(&pool->lock);
    os_wake_all(&pool->has_work);
    os_unlock(&pool->lock);
}

static void run_jobs(void *context, void (*job)(void *data, size_t index), void *data, size_t count)
{
    mote_thread_pool *pool = context;
    /* A call from inside a job, or from a second thread, does its own work. */
    if (atomic_exchange(&pool->is_busy, true)) {
        for (size_t i = 0; i < count; i++)
            job(data, i);
        return;
    }
    pool->job = job;
    pool->data = data;
    for (size_t i = 0; i < pool->worker_count; i++) {
        atomic_store(&pool->workers[i].next, count * i / pool->worker_count);
        pool->workers[i].end = count * (i + 1) / pool->worker_count;
    }
    start_round(pool, &pool->is_open);
    take_jobs(pool, 0);
    os_lock(&pool->lock);
    pool->is_open = false;
    os_unlock(&pool->lock);
    while (atomic_load(&pool->helpers))
        os_yield();
    atomic_store(&pool->is_busy, false);
}

mote_thread_pool *mote_thread_pool_create(unsigned threads)
{
    ENTER_FLOAT_MODE(mote_thread_pool *, mote_thread_pool_create(threads));
    if (threads - 1 >= MAX_THREADS)
        return NULL;
    mote_thread_pool *pool = calloc(1, sizeof *pool + threads * sizeof *pool->workers);
    if (!pool)
        return NULL;
    pool->lock = OS_MUTEX_INIT;
    pool->has_work = OS_CONDITION_INIT;
    for (pool->worker_count = 1; pool->worker_count < threads; pool->worker_count++) {
        struct worker *worker = &pool->workers[pool->worker_count];
        worker->pool = pool;
        if (!os_thread_start(&worker->thread, help, worker))
            break;
    }
    return pool;
}

mote_jobs mote_thread_pool_jobs(mote_thread_pool *pool)
{
    return pool && pool->worker_count > 1 ? (mote_jobs){run_jobs, pool} : (mote_jobs){0};
}

void mote_thread_pool_destroy(mote_thread_pool *pool)
{
    if (!pool)
        return;
    start_round(pool, &pool->is_closing);
    for (unsigned i = 1; i < pool->worker_count; i++)
        os_thread_join(pool->workers[i].thread);
    os_condition_destroy(&pool->has_work);
    os_mutex_destroy(&pool->lock);
    free(pool);
}
