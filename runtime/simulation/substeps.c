/* A particle's age is uncertain by the length of the substep that it was born in. So substeps
 * shrink geometrically down to one unit, and the error is a small share of any age at the end.
 * Before that they double from one unit, so that bursts, and what signals set off, begin on time.
 */
#include "runtime/simulation/substeps.h"

#include <math.h>

static double units_covered(double growth, uint32_t count)
{
    double units = 0;
    while (count-- > 0)
        units = units * growth + 1;
    return units;
}

/* By bisection, since pow() need not give the same bits on every system. */
static double growth_to_cover(double units, uint32_t count)
{
    enum { HALVINGS = 24 };
    double low = 1, high = 2;
    for (unsigned i = 0; i < HALVINGS; i++) {
        const double middle = (low + high) / 2;
        if (units_covered(middle, count) < units)
            low = middle;
        else
            high = middle;
    }
    return high;
}

struct substeps divide_into_substeps(double units, double unit)
{
    /* The longest substep is about this many times shorter than the whole. */
    enum { LONGEST_PARTS = 32, MAX_DOUBLINGS = 32 };
    if (units <= MAX_SUBSTEPS)
        return (struct substeps){unit, units, .growth = 1, .left = (uint32_t)units};
    uint32_t doublings = 0;
    while (doublings < MAX_DOUBLINGS &&
           ldexp(LONGEST_PARTS, (int)doublings) <= units - MAX_SUBSTEPS)
        doublings++;
    const uint32_t shrinking = MAX_SUBSTEPS - doublings;
    const double rest = units - units_covered(2, doublings);
    return (struct substeps){unit,
                             units,
                             .exact_units = rest,
                             .growth = growth_to_cover(rest, shrinking),
                             .left = MAX_SUBSTEPS,
                             .shrinking = shrinking};
}

static double units_after_next(struct substeps *substeps)
{
    if (substeps->growth == 1 || substeps->left == 1)
        return substeps->left - 1;
    if (substeps->left > substeps->shrinking)
        return substeps->units - ldexp(1, (int)(MAX_SUBSTEPS - substeps->left));
    substeps->exact_units = (substeps->exact_units - 1) / substeps->growth;
    /* Rounding must leave a unit for this substep, and for each that follows. */
    return fmax(fmin(round(substeps->exact_units), substeps->units - 1), substeps->left - 1);
}

float next_substep(struct substeps *substeps)
{
    const double after = units_after_next(substeps);
    /* Past 2^53 units, a small difference is lost. */
    const double units = substeps->units > after ? substeps->units - after : 1;
    const double seconds = units * substeps->unit + substeps->error;
    substeps->units = after;
    substeps->left--;
    substeps->error = seconds - (float)seconds;
    return (float)seconds;
}

/* A stiff force, such as a spring, throws a particle several times as far in each long substep,
 * until it is lost. Under a steady force the reach grows only as the square of the time, and in a
 * burst only once. */
void guard_against_blow_up(struct substeps *substeps, float dt, float reach)
{
    static const double LEAST_EXCESS = 1.25, MOST_EXCESS = 4, BLOW_UP = 1000;
    const double fair = substeps->elapsed / (substeps->elapsed + dt);
    const double excess = substeps->reach > 0 ? fair * fair * reach / substeps->reach : 0;
    substeps->excess =
        excess > LEAST_EXCESS ? fmax(substeps->excess, 1) * fmin(excess, MOST_EXCESS) : 0;
    substeps->elapsed += dt;
    substeps->reach = reach;
    if (substeps->excess > BLOW_UP)
        *substeps = divide_into_substeps(substeps->left, substeps->unit);
}
