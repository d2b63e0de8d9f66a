/* How many particles some emitters would keep alive at once, if there were no quota. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* In seconds. Anything longer counts as endless. */
#define LONGEST_TIME 1e6

/* Lifetimes are spread evenly between the two. */
struct lifetimes {
    double shortest, longest;
};

/* One emitter's births. */
struct flow {
    double rate; /* births a second; for a burst, their number */
    bool is_burst;
    double start, end; /* of the whole flow */
    double on;         /* how long each run lasts */
    double period;     /* between the starts of runs; 0 if there is only one */
    struct lifetimes lifetimes;
};

/* The mean number alive at the busiest moment that was tried. The true peak is no lower. */
double peak_demand(const struct flow *flows, size_t count);
