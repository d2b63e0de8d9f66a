/* Starting a thread inside someone else's process. */
#pragma once

#include "base/memory.h"

#include <pthread.h>
#include <signal.h>

/* For LLVM, and for the largest kernels. The default may be as little as 128 KB. */
enum { LEAST_STACK_BYTES = 8 << 20 };

/* The host's signals are for the host's threads. But a fault can go only to the thread that made
 * it, and if blocked there would end the process without the host's handler. */
static inline void block_signals(sigset_t *old)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    sigset_t blocked;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, old);
}

static inline bool start_thread(pthread_t *thread, void *(*run)(void *context), void *context)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    size_t stack_bytes = 0;
    pthread_attr_getstacksize(&attributes, &stack_bytes);
    if (stack_bytes < LEAST_STACK_BYTES)
        pthread_attr_setstacksize(&attributes, LEAST_STACK_BYTES);
    sigset_t old;
    block_signals(&old);
    const bool has_started = pthread_create(thread, &attributes, run, context) == 0;
    pthread_sigmask(SIG_SETMASK, &old, NULL);
    pthread_attr_destroy(&attributes);
    return has_started;
}
