#include "bench/timing.h"

#include <stdio.h>
#include <stdlib.h>

enum { BATCHES = 9 };

_Noreturn void give_up(const char *what)
{
    (void)fprintf(stderr, "bench: %s\n", what);
    exit(EXIT_FAILURE);
}

void *allocate(size_t bytes)
{
    void *block = malloc(bytes);
    if (!block)
        give_up("out of memory");
    return block;
}

double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare);
    return values[count / 2];
}

double measure(size_t (*step)(void *subject), void *subject, unsigned steps, clockid_t clock)
{
    double costs[BATCHES];
    for (unsigned batch = 0; batch < BATCHES; batch++) {
        size_t particles = 0;
        const double start = seconds_on(clock);
        for (unsigned i = batch; i < steps; i += BATCHES)
            particles += step(subject);
        costs[batch] = 1e9 * (seconds_on(clock) - start) / (double)particles;
    }
    return median(costs, BATCHES);
}
