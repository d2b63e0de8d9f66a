#include "tests/support/deadline.h"

#include "tests/support/assertions.h"

#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <time.h>

enum { USUAL_SECONDS = 120, MOST_SECONDS = INT_MAX / 1000 };

int deadline_seconds(void)
{
    const char *text = getenv("MOTE_DEADLINE");
    if (!text || !*text)
        return USUAL_SECONDS;
    char *rest;
    const long seconds = strtol(text, &rest, 10);
    if (*rest || seconds < 1 || seconds > MOST_SECONDS)
        fail_msg("MOTE_DEADLINE is \"%s\", not a whole number of seconds above 0", text);
    return (int)seconds;
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

double deadline_from_now(void)
{
    return now() + deadline_seconds();
}

bool deadline_has_passed(double deadline)
{
    return now() > deadline;
}

void sleep_milliseconds(int milliseconds)
{
    poll(NULL, 0, milliseconds);
}

bool wait_for_input(int descriptor)
{
    struct pollfd input = {.fd = descriptor, .events = POLLIN};
    return poll(&input, 1, deadline_seconds() * 1000) > 0;
}
