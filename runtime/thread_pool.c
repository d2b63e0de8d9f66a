/* A small job system. The caller works too, so a job is never kept waiting for a sleeping thread.
 */
#include "runtime/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

/* A step has several short parallel parts, and waking for each would cost more than it gains. */
enum { MAX_THREADS = 256, YIELDS_BEFORE_SLEEP = 400 };

struct mote_thread_pool {
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    atomic_bool is_busy;
    atomic_uint round, helpers;
    atomic_size_t next;
    /* Written under the lock, and while there are no helpers. */
    void (*job)(void *data, size_t index);
    void *data;
    size_t count;
    bool is_open, is_closing;
    unsigned thread_count;
    pthread_t threads[];
};

static void take_jobs(mote_thread_pool *pool)
{
    for (size_t index;
         (index = atomic_fetch_add_explicit(&pool->next, 1, memory_order_relaxed)) < pool->count;)
        pool->job(pool->data, index);
}

static void *help(void *context)
{
    mote_thread_pool *pool = context;
    for (unsigned round = 0;;) {
        for (unsigned i = 0; i < YIELDS_BEFORE_SLEEP && pool->round == round; i++)
            sched_yield();
        pthread_mutex_lock(&pool->lock);
        while (pool->round == round)
            pthread_cond_wait(&pool->has_work, &pool->lock);
        round = pool->round;
        const bool is_open = pool->is_open;
        const bool is_closing = pool->is_closing;
        pool->helpers += is_open;
        pthread_mutex_unlock(&pool->lock);
        if (is_closing)
            return NULL;
        if (is_open) {
            take_jobs(pool);
            pool->helpers--;
        }
    }
}

static void announce(mote_thread_pool *pool, bool *flag)
{
    pthread_mutex_lock(&pool->lock);
    *flag = true;
    pthread_mutex_unlock(&pool->lock);
    /* Outside the lock, so that a thread which sees the new round does not then wait for it. */
    pool->round++;
    pthread_mutex_lock(&pool->lock);
    pthread_cond_broadcast(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
}

static void run(void *context, void (*job)(void *data, size_t index), void *data, size_t count)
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
    pool->count = count;
    pool->next = 0;
    announce(pool, &pool->is_open);
    take_jobs(pool);
    pthread_mutex_lock(&pool->lock);
    pool->is_open = false;
    pthread_mutex_unlock(&pool->lock);
    while (pool->helpers)
        sched_yield();
    pool->is_busy = false;
}

mote_thread_pool *mote_thread_pool_create(unsigned threads)
{
    if (threads - 1 >= MAX_THREADS)
        return NULL;
    mote_thread_pool *pool = calloc(1, sizeof *pool + threads * sizeof *pool->threads);
    if (!pool)
        return NULL;
    pool->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    pool->has_work = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    for (; pool->thread_count < threads - 1; pool->thread_count++) {
        if (pthread_create(&pool->threads[pool->thread_count], NULL, help, pool) != 0) {
            mote_thread_pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

mote_jobs mote_thread_pool_jobs(mote_thread_pool *pool)
{
    return pool && pool->thread_count ? (mote_jobs){run, pool} : (mote_jobs){0};
}

void mote_thread_pool_destroy(mote_thread_pool *pool)
{
    if (!pool)
        return;
    announce(pool, &pool->is_closing);
    for (unsigned i = 0; i < pool->thread_count; i++)
        pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->has_work);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}
