/* Waiting for changes to files on Linux, which reports them. */
#define _GNU_SOURCE /* for pipe2 */

#include "base/os.h"

#ifdef __linux__

#include <fcntl.h>
#include <poll.h>
#include <stdalign.h>
#include <sys/inotify.h>
#include <unistd.h>

bool os_notifier_open(struct os_notifier *notifier)
{
    if (pipe2(notifier->wake_pipe, O_NONBLOCK | O_CLOEXEC) != 0)
        return false;
    notifier->events = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    return true;
}

void os_notifier_close(const struct os_notifier *notifier)
{
    close(notifier->wake_pipe[0]);
    close(notifier->wake_pipe[1]);
    if (notifier->events >= 0)
        close(notifier->events);
}

/* Folders are watched, not files, since editors save by renaming. A write counts only once the file
 * is closed. */
int os_notifier_watch(const struct os_notifier *notifier, const char *folder)
{
    const unsigned changes = IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE | IN_ATTRIB |
                             IN_MOVE_SELF | IN_DELETE_SELF | IN_ONLYDIR;
    return notifier->events >= 0 ? inotify_add_watch(notifier->events, folder, changes)
                                 : OS_NO_WATCH;
}

void os_notifier_unwatch(const struct os_notifier *notifier, int number)
{
    if (number != OS_NO_WATCH)
        inotify_rm_watch(notifier->events, number);
}

void os_notifier_wait(const struct os_notifier *notifier, int milliseconds)
{
    struct pollfd sources[] = {{notifier->wake_pipe[0], POLLIN, 0}, {notifier->events, POLLIN, 0}};
    (void)poll(sources, 2, milliseconds);
    for (char wakes[64]; read(notifier->wake_pipe[0], wakes, sizeof wakes) > 0;)
        continue;
}

void os_notifier_wake(const struct os_notifier *notifier)
{
    /* If the pipe is full, the wait ends anyway. */
    const ssize_t written = write(notifier->wake_pipe[1], "", 1);
    (void)written;
}

void os_notifier_drain(const struct os_notifier *notifier,
                       void (*on_change)(void *context, const char *name), void *context)
{
    alignas(struct inotify_event) char buffer[16384];
    const ssize_t size = notifier->events >= 0 ? read(notifier->events, buffer, sizeof buffer) : 0;
    for (ssize_t offset = 0; offset < size;) {
        const struct inotify_event *event = (const struct inotify_event *)(buffer + offset);
        /* An overflow of the kernel's queue has no name either. The end of a watch is no change. */
        if (!(event->mask & IN_IGNORED))
            on_change(context, event->len > 0 && !(event->mask & IN_ISDIR) ? event->name : NULL);
        offset += (ssize_t)(sizeof *event + event->len);
    }
}

#endif
