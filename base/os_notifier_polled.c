/* Waiting for changes to files where nothing reports them, so that the caller has to compare.
 * Windows could report them, but a watch there keeps users from renaming the folders above it. */
#include "base/os.h"

#ifndef __linux__

/* Nothing ends a wait early, so each is short. */
enum { LONGEST_WAIT_MS = 25 };

bool os_notifier_open(struct os_notifier *notifier)
{
    (void)notifier;
    return true;
}

void os_notifier_close(const struct os_notifier *notifier)
{
    (void)notifier;
}

int os_notifier_watch(const struct os_notifier *notifier, const char *folder)
{
    (void)notifier, (void)folder;
    return OS_NO_WATCH;
}

void os_notifier_unwatch(const struct os_notifier *notifier, int number)
{
    (void)notifier, (void)number;
}

void os_notifier_wait(const struct os_notifier *notifier, int milliseconds)
{
    (void)notifier;
    os_sleep(milliseconds < LONGEST_WAIT_MS ? (unsigned)milliseconds : LONGEST_WAIT_MS);
}

void os_notifier_wake(const struct os_notifier *notifier)
{
    (void)notifier;
}

void os_notifier_drain(const struct os_notifier *notifier,
                       void (*on_change)(void *context, const char *name), void *context)
{
    (void)notifier, (void)on_change, (void)context;
}

#endif
