#define _GNU_SOURCE /* for pipe2 */

#include "compiler/library/notifier.h"

#include <fcntl.h>
#include <poll.h>
#include <stdalign.h>
#include <stddef.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/inotify.h>

static int open_events(void)
{
    return inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
}

/* In one call, or a program that another thread starts meanwhile would inherit the pipe. */
static bool open_bell(int ends[2])
{
    return pipe2(ends, O_NONBLOCK | O_CLOEXEC) == 0;
}

/* Folders are watched, not files, since editors save by renaming. A write counts only once the file
 * is closed. */
bool notifier_watch(const struct notifier *notifier, const char *folder)
{
    const unsigned changes = IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE | IN_ATTRIB |
                             IN_MOVE_SELF | IN_DELETE_SELF | IN_ONLYDIR;
    return notifier->events >= 0 && inotify_add_watch(notifier->events, folder, changes) >= 0;
}

void notifier_drain(const struct notifier *notifier, void (*hear)(void *context, const char *name),
                    void *context)
{
    alignas(struct inotify_event) char buffer[16384];
    const ssize_t size = notifier->events >= 0 ? read(notifier->events, buffer, sizeof buffer) : 0;
    for (ssize_t offset = 0; offset < size;) {
        const struct inotify_event *event = (const struct inotify_event *)(buffer + offset);
        /* An overflow of the kernel's queue has no name either. */
        hear(context, event->len > 0 && !(event->mask & IN_ISDIR) ? event->name : NULL);
        offset += (ssize_t)(sizeof *event + event->len);
    }
}

#else

static int open_events(void)
{
    return -1;
}

static bool open_bell(int ends[2])
{
    if (pipe(ends) != 0)
        return false;
    for (size_t i = 0; i < 2; i++) {
        (void)fcntl(ends[i], F_SETFL, O_NONBLOCK);
        (void)fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    }
    return true;
}

bool notifier_watch(const struct notifier *notifier, const char *folder)
{
    (void)notifier, (void)folder;
    return false;
}

void notifier_drain(const struct notifier *notifier, void (*hear)(void *context, const char *name),
                    void *context)
{
    (void)notifier, (void)hear, (void)context;
}

#endif

bool notifier_open(struct notifier *notifier)
{
    if (!open_bell(notifier->bell))
        return false;
    notifier->events = open_events();
    return true;
}

void notifier_close(const struct notifier *notifier)
{
    close(notifier->bell[0]);
    close(notifier->bell[1]);
    if (notifier->events >= 0)
        close(notifier->events);
}

void notifier_ring(const struct notifier *notifier)
{
    /* If the pipe is full, the bell is ringing already. */
    const ssize_t written = write(notifier->bell[1], "", 1);
    (void)written;
}

void notifier_wait(const struct notifier *notifier, int milliseconds)
{
    struct pollfd sources[] = {{notifier->bell[0], POLLIN, 0}, {notifier->events, POLLIN, 0}};
    (void)poll(sources, 2, milliseconds);
    for (char rings[64]; read(notifier->bell[0], rings, sizeof rings) > 0;)
        continue;
}
