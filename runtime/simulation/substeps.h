/* Dividing a long step into a bounded number of shorter ones. */
#pragma once

#include <stdint.h>

enum { MAX_SUBSTEPS = 256 };

/* Each substep lasts a whole number of units: one, unless there are more than MAX_SUBSTEPS. */
struct substeps {
    double unit;
    double units;       /* in the substeps that are left */
    double exact_units; /* in the shrinking substeps that are left, before rounding */
    double growth;      /* a shrinking substep's length over the next one's; 1 if all are equal */
    double error;       /* seconds that rounding to floats has left out */
    uint32_t left, shrinking;

    double elapsed, reach; /* after the last substep */
    double excess; /* the factor by which the reach has outgrown the time, in substeps in a row */
};

/* `units` is a whole number. */
struct substeps divide_into_substeps(double units, double unit);

/* Gives the length of the next substep, of which there must be one left. */
float next_substep(struct substeps *substeps);

/* Takes the largest coordinate of any particle after a substep. If the reach is running away, the
 * rest of the substeps last one unit each, and the time that they do not cover is dropped. */
void guard_against_blow_up(struct substeps *substeps, float dt, float reach);

static inline double seconds_left(const struct substeps *substeps)
{
    return substeps->units * substeps->unit;
}
