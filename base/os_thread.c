/* Threads and clocks on POSIX. */
#include "base/os_thread.h"

#include "base/memory.h"

#ifndef _WIN32

#include <sched.h>
#include <signal.h>
#include <time.h>

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)

bool os_thread_start(os_thread *thread, void *(*run)(void *context), void *context)
{
    (void)thread, (void)run, (void)context;
    return false;
}

#else

/* The host's signals are for the host's threads. But a fault can go only to the thread that made
 * it, and if blocked there would end the process without the host's handler. */
static void block_signals(sigset_t *old)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    sigset_t blocked;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, old);
}

bool os_thread_start(os_thread *thread, void *(*run)(void *context), void *context)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    size_t stack_bytes = 0;
    pthread_attr_getstacksize(&attributes, &stack_bytes);
    if (stack_bytes < OS_STACK_BYTES)
        pthread_attr_setstacksize(&attributes, OS_STACK_BYTES);
    sigset_t old;
    block_signals(&old);
    const bool has_started = pthread_create(thread, &attributes, run, context) == 0;
    pthread_sigmask(SIG_SETMASK, &old, NULL);
    pthread_attr_destroy(&attributes);
    return has_started;
}

#endif

void os_thread_join(os_thread thread)
{
    pthread_join(thread, NULL);
}

void os_yield(void)
{
    sched_yield();
}

void os_sleep(unsigned milliseconds)
{
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000L}, NULL);
}

void os_call_once(os_once *once, void (*function)(void))
{
    pthread_once(once, function);
}

void os_lock(os_mutex *mutex)
{
    pthread_mutex_lock(mutex);
}

bool os_try_lock(os_mutex *mutex)
{
    return pthread_mutex_trylock(mutex) == 0;
}

void os_unlock(os_mutex *mutex)
{
    pthread_mutex_unlock(mutex);
}

void os_mutex_destroy(os_mutex *mutex)
{
    pthread_mutex_destroy(mutex);
}

void os_wait(os_condition *condition, os_mutex *mutex)
{
    pthread_cond_wait(condition, mutex);
}

void os_wake_all(os_condition *condition)
{
    pthread_cond_broadcast(condition);
}

void os_condition_destroy(os_condition *condition)
{
    pthread_cond_destroy(condition);
}

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double os_seconds(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

double os_thread_seconds(void)
{
#ifdef __EMSCRIPTEN__
    return os_seconds(); /* a browser tells no CPU time */
#else
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
#endif
}

#endif
