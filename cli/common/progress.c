#include "cli/common/progress.h"

#include "base/os.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FIRST_UPDATE 0.3
#define UPDATE_INTERVAL 0.1
#define ERASE_LINE "\033[K"

struct progress progress_start(void)
{
    const char *terminal = getenv("TERM");
    return (struct progress){
        .is_wanted = isatty(STDERR_FILENO) && terminal && strcmp(terminal, "dumb") != 0,
        .next_update = os_seconds() + FIRST_UPDATE,
    };
}

void progress_update(struct progress *progress, const char *task, double done, double total)
{
    static const char bar[] = "==============================";
    const int width = sizeof bar - 1;
    if (!progress->is_wanted || os_seconds() < progress->next_update)
        return;
    progress->next_update = os_seconds() + UPDATE_INTERVAL;
    progress->is_shown = true;
    const double share = done < total ? done / total : 1;
    /* The cursor goes back to the margin, so that an error would be written over the bar. */
    fprintf(stderr, "%-10s [%-*.*s] %3d%%" ERASE_LINE "\r", task, width, (int)(share * width), bar,
            (int)(share * 100));
}

void progress_finish(struct progress *progress)
{
    if (progress->is_shown)
        fputs(ERASE_LINE, stderr);
    progress->is_shown = false;
}
