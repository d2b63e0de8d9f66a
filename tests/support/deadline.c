#include "tests/support/deadline.h"

#include "base/os.h"
#include "tests/support/assertions.h"

#include <limits.h>
#include <poll.h>
#include <stdlib.h>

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

double deadline_from_now(void)
{
    return os_seconds() + deadline_seconds();
}

bool deadline_has_passed(double deadline)
{
    return os_seconds() > deadline;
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
