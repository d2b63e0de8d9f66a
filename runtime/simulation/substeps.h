/* Dividing a long step into a bounded number of shorter ones. */
#pragma once

#include <stdint.h>

enum { MAX_SUBSTEPS = 256 };

/* Each substep lasts a whole number of units: one, unless there are more than MAX_SUBSTEPS. */
struct substeps {
    double unit;
    double units;       /* in the substeps that are left */
    double exact_units; /* the same, before rounding */
    double growth;      /* of a substep's length over that of the next */
    double error;       /* seconds that rounding to floats has left out */
    uint32_t left;
};

/* `units` is a whole number. */
struct substeps divide_into_substeps(double units, double unit);

/* Gives the length of the next substep, of which there must be one left. */
float next_substep(struct substeps *substeps);

static inline double seconds_left(const struct substeps *substeps)
{
    return substeps->units * substeps->unit;
}
