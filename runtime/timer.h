/* When an emitter emits. */
#ifndef MOTE_TIMER_H
#define MOTE_TIMER_H

#include "runtime/description.h"

#include <math.h>

enum phase { PHASE_FRESH, PHASE_WAITING, PHASE_ON, PHASE_OFF, PHASE_SPENT };

struct timer {
    double left; /* of this phase */
    double owed; /* the fraction of a birth that is carried over */
    enum phase phase;
    uint32_t draws;
};

struct interval {
    double seconds, distance;
    double wait;  /* before a fresh timer starts, beyond the emitter's own delay */
    uint64_t key; /* for random durations */
    float tick;
};

static inline double at_least_zero(float value)
{
    return value > 0 ? value : 0;
}

static inline double births_in(const scalar *timing, const struct interval *interval,
                               double seconds)
{
    const double by_distance = interval->distance > 0
                                   ? at_least_zero(timing[TIMING_PER_UNIT].real) *
                                         interval->distance * seconds / interval->seconds
                                   : 0;
    return at_least_zero(timing[TIMING_RATE].real) * seconds + by_distance;
}

void run_timer_phases(const struct emitter_description *emitter, const scalar *timing,
                      struct timer *timer, struct interval interval);

/* Gives the births that fall in the interval. Most emitters are simply on, which is inline. */
static inline uint32_t advance_timer(const struct emitter_description *emitter, const scalar *state,
                                     struct timer *timer, struct interval interval)
{
    const scalar *timing = &state[emitter->timing];
    if (timer->phase == PHASE_ON && timer->left == INFINITY &&
        timing[TIMING_DURATION_MAX].real == 0)
        timer->owed += births_in(timing, &interval, interval.seconds);
    else
        run_timer_phases(emitter, timing, timer, interval);
    if (!(timer->owed < MAX_QUOTA))
        timer->owed = MAX_QUOTA;
    const uint32_t births = (uint32_t)timer->owed;
    timer->owed -= births;
    return births;
}

#endif
