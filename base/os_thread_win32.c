/* Threads and clocks on Windows. */
#include "base/os_thread.h"

#ifdef _WIN32

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <process.h>
#include <windows.h>

_Static_assert(sizeof(os_mutex) == sizeof(SRWLOCK) &&
                   sizeof(os_condition) == sizeof(CONDITION_VARIABLE) &&
                   sizeof(os_once) == sizeof(INIT_ONCE),
               "each type must have room for the one that it stands for");

static unsigned __stdcall enter_thread(void *argument)
{
    const os_thread *thread = argument;
    thread->run(thread->context);
    return 0;
}

bool os_thread_start(os_thread *thread, void *(*run)(void *context), void *context)
{
    thread->run = run;
    thread->context = context;
    thread->handle = (void *)_beginthreadex(NULL, OS_STACK_BYTES, enter_thread, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle != NULL;
}

void os_thread_join(os_thread thread)
{
    WaitForSingleObject(thread.handle, INFINITE);
    CloseHandle(thread.handle);
}

void os_yield(void)
{
    SwitchToThread();
}

void os_sleep(unsigned milliseconds)
{
    Sleep(milliseconds);
}

void os_call_once(os_once *once, void (*function)(void))
{
    BOOL is_first = FALSE;
    InitOnceBeginInitialize((INIT_ONCE *)once, 0, &is_first, NULL);
    if (is_first) {
        function();
        InitOnceComplete((INIT_ONCE *)once, 0, NULL);
    }
}

void os_lock(os_mutex *mutex)
{
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

bool os_try_lock(os_mutex *mutex)
{
    return TryAcquireSRWLockExclusive((SRWLOCK *)mutex) != 0;
}

void os_unlock(os_mutex *mutex)
{
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

/* Neither a lock nor a condition holds anything to free. */
void os_mutex_destroy(os_mutex *mutex)
{
    (void)mutex;
}

void os_wait(os_condition *condition, os_mutex *mutex)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
}

void os_wake_all(os_condition *condition)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

void os_condition_destroy(os_condition *condition)
{
    (void)condition;
}

double os_seconds(void)
{
    LARGE_INTEGER ticks, ticks_per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_per_second);
    return (double)ticks.QuadPart / (double)ticks_per_second.QuadPart;
}

static double seconds_in(FILETIME span)
{
    return 1e-7 * (double)((ULONGLONG)span.dwHighDateTime << 32 | span.dwLowDateTime);
}

double os_thread_seconds(void)
{
    FILETIME created, exited, in_kernel = {0}, in_user = {0};
    GetThreadTimes(GetCurrentThread(), &created, &exited, &in_kernel, &in_user);
    return seconds_in(in_kernel) + seconds_in(in_user);
}

#endif
