#include "tests/support/assertions.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fail_to(const char *action, const char *subject)
{
    fail_msg("cannot %s %s: %s", action, subject, strerror(errno));
    abort(); /* cmocka does not declare that failing never returns */
}

void check_near(double value, double wanted, double slack, const char *file, int line)
{
    if (fabs(value - wanted) <= slack)
        return;
    fprintf(stderr, "%.9g is not within %g of %.9g\n", value, slack, wanted);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, bool expected, const char *file, int line)
{
    if ((strstr(text, part) != NULL) == expected)
        return;
    fprintf(stderr, "\"%s\" is %s:\n%.4000s\n", part, expected ? "missing from" : "in", text);
    _fail(file, line);
}

size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}
