/* When an emitter emits. */
#pragma once

#include "runtime/program/description.h"
#include "runtime/simulation/schedule.h"

enum phase { PHASE_FRESH, PHASE_WAITING, PHASE_ON, PHASE_OFF, PHASE_SPENT };

struct emitter_timer {
    double left; /* seconds of this phase */
    double owed; /* the fraction of a birth that is carried over */
    enum phase phase;
    uint32_t random_count;
};

/* What passes in one step. */
struct interval {
    double seconds, distance;
    double wait;  /* before a fresh timer starts, beyond the emitter's own delay */
    uint64_t key; /* for random durations */
    float tick, density;
    struct buffer *spells; /* gets the moments of the births, unless it is null */
    struct account *account;
};

static inline double at_least_zero(float value)
{
    return value > 0 ? value : 0;
}

static inline double births_in(const scalar *timing, const struct interval *interval,
                               double seconds)
{
    /* An infinite rate times no density is no births. */
    if (interval->density == 0)
        return 0;
    const double by_distance = interval->distance > 0
                                   ? at_least_zero(timing[TIMING_PER_UNIT].real) *
                                         interval->distance * seconds / interval->seconds
                                   : 0;
    return (at_least_zero(timing[TIMING_RATE].real) * seconds + by_distance) * interval->density;
}

/* Gives the births that fall in the interval. */
uint32_t advance_timer(const struct emitter_description *emitter, const scalar *state,
                       struct emitter_timer *timer, const struct interval *interval);

static inline bool is_endless(const scalar *timing)
{
    return timing[TIMING_DURATION_MAX].real == 0 || timing[TIMING_REPEAT_MAX].real != 0;
}

/* The usual case, in which advance_timer comes to no more than births_in and take_births. */
static inline bool is_on_forever(const struct emitter_timer *timer, const scalar *timing)
{
    return timer->phase == PHASE_ON && timer->left == INFINITY &&
           timing[TIMING_DURATION_MAX].real == 0;
}

static inline uint32_t take_births(struct emitter_timer *timer, double more)
{
    timer->owed += more;
    if (!(timer->owed < MAX_QUOTA))
        timer->owed = MAX_QUOTA;
    const uint32_t births = (uint32_t)timer->owed;
    timer->owed -= births;
    return births;
}
