/* Lets a thread sleep until files change, where the system can say so, or until it is woken. */
#pragma once

#include <stdbool.h>

struct notifier {
    int events; /* -1 without inotify */
    int bell[2];
};

bool notifier_open(struct notifier *notifier);
void notifier_close(const struct notifier *notifier);

/* False if changes in that folder will go unannounced. */
bool notifier_watch(const struct notifier *notifier, const char *folder);

/* From any thread. Never blocks. */
void notifier_ring(const struct notifier *notifier);

void notifier_wait(const struct notifier *notifier, int milliseconds);

/* Passes on the name of each file that has changed, or null for a change to a folder. */
void notifier_drain(const struct notifier *notifier, void (*hear)(void *context, const char *name),
                    void *context);
