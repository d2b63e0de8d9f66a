/* A particle's age is uncertain by the length of the substep that it was born in. So substeps
 * shrink geometrically down to one unit, and the error is a small share of any age at the end. */
#include "runtime/simulation/substeps.h"

#include <math.h>

/* The first few last one unit too, so that bursts, and what signals set off, begin on time. */
enum { OPENING_SUBSTEPS = 4, SHRINKING_SUBSTEPS = MAX_SUBSTEPS - OPENING_SUBSTEPS };

static double units_covered(double growth)
{
    double units = 0;
    for (unsigned i = 0; i < SHRINKING_SUBSTEPS; i++)
        units = units * growth + 1;
    return units;
}

/* By bisection, since pow() need not give the same bits on every system. */
static double growth_to_cover(double units)
{
    enum { HALVINGS = 24 };
    double low = 1, high = 2;
    for (unsigned i = 0; i < HALVINGS; i++) {
        const double middle = (low + high) / 2;
        if (units_covered(middle) < units)
            low = middle;
        else
            high = middle;
    }
    return high;
}

struct substeps divide_into_substeps(double units, double unit)
{
    if (units <= MAX_SUBSTEPS)
        return (struct substeps){unit, units, units, 1, 0, (uint32_t)units};
    const double growth = growth_to_cover(units - OPENING_SUBSTEPS);
    return (struct substeps){unit, units, units, growth, 0, MAX_SUBSTEPS};
}

static double units_after_next(struct substeps *substeps)
{
    if (substeps->growth == 1 || substeps->left == 1)
        return substeps->left - 1;
    substeps->exact_units -= 1;
    if (substeps->left <= SHRINKING_SUBSTEPS)
        substeps->exact_units /= substeps->growth;
    /* Rounding must leave a unit for this substep, and for each that follows. */
    return fmax(fmin(round(substeps->exact_units), substeps->units - 1), substeps->left - 1);
}

float next_substep(struct substeps *substeps)
{
    const double after = units_after_next(substeps);
    /* Past 2^53 units, a difference of one is lost. */
    const double units = substeps->units > after ? substeps->units - after : 1;
    const double seconds = units * substeps->unit + substeps->error;
    substeps->units = after;
    substeps->left--;
    substeps->error = seconds - (float)seconds;
    return (float)seconds;
}
