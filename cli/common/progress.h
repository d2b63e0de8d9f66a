/* A progress bar, which shows only on a terminal and only once the work proves long. */
#pragma once

#include <stdbool.h>

struct progress {
    bool is_wanted, is_shown;
    double next_update;
};

struct progress progress_start(void);
void progress_update(struct progress *progress, const char *task, double done, double total);

/* Erases the bar. */
void progress_finish(struct progress *progress);
