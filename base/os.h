/* All that Mote asks of the operating system. A port implements this, and nothing else. */
#pragma once

#include <pthread.h>
#include <stdbool.h>

/* ---- Threads and clocks: os_thread.c, the only part that libmote links --------------------- */

typedef pthread_t os_thread;
typedef pthread_mutex_t os_mutex;
typedef pthread_cond_t os_condition;
typedef pthread_once_t os_once;

/* The first values of these three. Making one cannot fail. */
#define OS_MUTEX_INIT ((os_mutex)PTHREAD_MUTEX_INITIALIZER)
#define OS_CONDITION_INIT ((os_condition)PTHREAD_COND_INITIALIZER)
#define OS_ONCE_INIT PTHREAD_ONCE_INIT

/* The thread has a large stack, and takes none of the host's signals. */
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
