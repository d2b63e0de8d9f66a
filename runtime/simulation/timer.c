/* On and off times are rounded up to Ogre's step, as Ogre does, and then kept exactly at any dt. */
#include "runtime/simulation/timer.h"

#include "runtime/program/random.h"

enum { MAX_PHASES = 4096, LONGEST_COUNTDOWN = 1 << 14 };

/* Steps are floats, so a phase that should end with a step may miss by this share of a step. */
static const double SLACK = 1e-4;

/* Where a time is a whole number of ticks, rounding in Ogre's countdown decides the count. */
static double whole_ticks(float seconds, float tick)
{
    const double ticks = (double)seconds / tick;
    if (!(ticks > 0))
        return tick;
    if (ticks > LONGEST_COUNTDOWN || fabs(ticks - round(ticks)) > ticks * ticks * 0x1p-23 + 0x1p-20)
        return ceil(ticks) * tick;
    uint32_t count = 0;
    for (float left = seconds; left > 0; count++)
        left -= tick;
    return (double)count * tick;
}

struct schedule {
    const scalar *timing;
    struct emitter_timer *timer;
    float tick;
    uint64_t key;
};

static double random_duration(const struct schedule *schedule, enum timing_field lowest)
{
    const float low = schedule->timing[lowest].real;
    const float high = schedule->timing[lowest + 1].real;
    const float share = (float)random_fraction(schedule->key, schedule->timer->random_count++);
    return whole_ticks(low == high ? low : low + share * (high - low), schedule->tick);
}

static void enter(const struct schedule *schedule, enum phase phase)
{
    const float duration = schedule->timing[TIMING_DURATION_MAX].real;
    if (phase == PHASE_OFF && schedule->timing[TIMING_REPEAT_MAX].real == 0)
        phase = PHASE_SPENT;
    schedule->timer->phase = phase;
    if (phase == PHASE_OFF)
        schedule->timer->left = random_duration(schedule, TIMING_REPEAT_MIN);
    else if (phase == PHASE_SPENT || duration == 0)
        schedule->timer->left = INFINITY;
    else
        schedule->timer->left =
            duration < 0 ? schedule->tick : random_duration(schedule, TIMING_DURATION_MIN);
}

static void start(const struct schedule *schedule, const struct emitter_description *emitter,
                  double wait)
{
    struct emitter_timer *timer = schedule->timer;
    /* A head start, so that a rate and a step whose product should be whole never fall short. */
    timer->owed = SLACK;
    timer->phase = PHASE_WAITING;
    timer->left = wait + at_least_zero(schedule->timing[TIMING_DELAY].real);
    if (emitter->is_template && schedule->timing[TIMING_DURATION_MIN].real != 0 &&
        schedule->timing[TIMING_REPEAT_MIN].real > 0)
        timer->left += random_duration(schedule, TIMING_REPEAT_MIN);
}

static void run_phases(const struct schedule *schedule, const struct interval *interval)
{
    struct emitter_timer *timer = schedule->timer;
    const bool is_burst = schedule->timing[TIMING_DURATION_MAX].real < 0;
    const double slack = SLACK * fmin(interval->seconds, schedule->tick);
    double rest = interval->seconds;
    /* The duration may be an expression, and may have stopped or started being endless. */
    if (timer->phase == PHASE_ON &&
        isinf(timer->left) != (schedule->timing[TIMING_DURATION_MAX].real == 0))
        enter(schedule, PHASE_ON);
    for (unsigned phases = 0; rest > slack && phases < MAX_PHASES; phases++) {
        if (timer->left <= slack) {
            enter(schedule, timer->phase == PHASE_ON ? PHASE_OFF : PHASE_ON);
            if (timer->phase == PHASE_ON && is_burst)
                timer->owed += floor(at_least_zero(schedule->timing[TIMING_RATE].real));
        }
        const double spent = fmin(rest, timer->left);
        if (timer->phase == PHASE_ON && !is_burst)
            timer->owed += births_in(schedule->timing, interval, spent);
        timer->left -= spent;
        rest -= spent;
    }
    if (timer->phase == PHASE_ON && timer->left <= slack)
        enter(schedule, PHASE_OFF);
}

uint32_t advance_timer(const struct emitter_description *emitter, const scalar *state,
                       struct emitter_timer *timer, const struct interval *interval)
{
    const struct schedule schedule = {&state[emitter->timing], timer, interval->tick,
                                      interval->key};
    if (is_on_forever(timer, schedule.timing))
        return take_births(timer, births_in(schedule.timing, interval, interval->seconds));
    if (timer->phase == PHASE_FRESH)
        start(&schedule, emitter, interval->wait);
    run_phases(&schedule, interval);
    return take_births(timer, 0);
}
