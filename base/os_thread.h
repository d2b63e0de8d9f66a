/* Threads and clocks, which are all that libmote asks of the operating system. os_thread.c has them
 * for POSIX and Emscripten, and os_thread_win32.c for Windows. Each is empty on the other's. */
#pragma once

#include <stdbool.h>

/* The _INIT macros are initial values, so that making a mutex, a condition or a once-flag cannot
 * fail. Only OS_ONCE_INIT is a constant. */
#ifdef _WIN32

typedef struct os_thread {
    void *handle;
    void *(*run)(void *context);
    void *context;
} os_thread;

/* SRWLOCK, CONDITION_VARIABLE and INIT_ONCE, without the macros of <windows.h>. */
typedef struct os_mutex {
    void *state;
} os_mutex;

typedef struct os_condition {
    void *state;
} os_condition;

typedef struct os_once {
    void *state;
} os_once;

#define OS_MUTEX_INIT ((os_mutex){0})
#define OS_CONDITION_INIT ((os_condition){0})
#define OS_ONCE_INIT {0}

#else

#include <pthread.h>

typedef pthread_t os_thread;
typedef pthread_mutex_t os_mutex;
typedef pthread_cond_t os_condition;
typedef pthread_once_t os_once;

#define OS_MUTEX_INIT ((os_mutex)PTHREAD_MUTEX_INITIALIZER)
#define OS_CONDITION_INIT ((os_condition)PTHREAD_COND_INITIALIZER)
#define OS_ONCE_INIT PTHREAD_ONCE_INIT

#endif

/* For LLVM, and for the largest kernels. The default may be as little as 128 KB. */
enum { OS_STACK_BYTES = 8 << 20 };

/* The thread has at least OS_STACK_BYTES of stack, and takes none of the host's signals. `*thread`
 * must not move until it is joined. In wasm without threads, the result is always false. */
bool os_thread_start(os_thread *thread, void *(*run)(void *context), void *context);
void os_thread_join(os_thread thread);
void os_yield(void);
void os_sleep(unsigned milliseconds);
void os_call_once(os_once *once, void (*function)(void));

void os_lock(os_mutex *mutex);
bool os_try_lock(os_mutex *mutex);
void os_unlock(os_mutex *mutex);
void os_mutex_destroy(os_mutex *mutex);

void os_wait(os_condition *condition, os_mutex *mutex);
void os_wake_all(os_condition *condition);
void os_condition_destroy(os_condition *condition);

/* Seconds on a clock that never goes back, and seconds of CPU time that this thread has used. */
double os_seconds(void);
double os_thread_seconds(void);
