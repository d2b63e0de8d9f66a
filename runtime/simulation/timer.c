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

static double random_duration(struct emitter_timer *timer, const scalar range[2],
                              const struct interval *interval)
{
    const float low = range[0].real, high = range[1].real;
    const float share = (float)random_fraction(interval->key, timer->random_count++);
    return whole_ticks(low == high ? low : low + share * (high - low), interval->tick);
}

static void enter(struct emitter_timer *timer, enum phase phase, const scalar *timing,
                  const struct interval *interval)
{
    const float duration = timing[TIMING_DURATION_MAX].real;
    timer->phase = phase == PHASE_OFF && timing[TIMING_REPEAT_MAX].real == 0 ? PHASE_SPENT : phase;
    if (timer->phase == PHASE_OFF)
        timer->left = random_duration(timer, &timing[TIMING_REPEAT_MIN], interval);
    else if (timer->phase == PHASE_SPENT || duration == 0)
        timer->left = INFINITY;
    else if (duration < 0)
        timer->left = interval->tick;
    else
        timer->left = random_duration(timer, &timing[TIMING_DURATION_MIN], interval);
}

/* The births fall due evenly in the first `seconds` of the `rest` of the interval. */
static void owe(struct emitter_timer *timer, const struct interval *interval, double births,
                double rest, double seconds)
{
    if (interval->spells)
        add_spell(interval->account, interval->spells, timer->owed, births, rest, seconds);
    timer->owed += births;
}

/* A thinned burst keeps one birth, so that a lone flash or rocket is not lost. */
static double burst_size(const scalar *timing, float density)
{
    const double written = floor(at_least_zero(timing[TIMING_RATE].real));
    return written > 0 && density > 0 ? fmax(floor(written * density + 0.5), 1) : 0;
}

static void run_phases(struct emitter_timer *timer, const scalar *timing,
                       const struct interval *interval)
{
    const bool is_burst = timing[TIMING_DURATION_MAX].real < 0;
    const double slack = SLACK * fmin(interval->seconds, interval->tick);
    double rest = interval->seconds;
    /* The duration may be an expression, and may have stopped or started being endless. */
    if (timer->phase == PHASE_ON && isinf(timer->left) != (timing[TIMING_DURATION_MAX].real == 0))
        enter(timer, PHASE_ON, timing, interval);
    for (unsigned phases = 0; rest > slack && phases < MAX_PHASES; phases++) {
        if (timer->left <= slack) {
            enter(timer, timer->phase == PHASE_ON ? PHASE_OFF : PHASE_ON, timing, interval);
            if (timer->phase == PHASE_ON && is_burst)
                owe(timer, interval, burst_size(timing, interval->density), rest, 0);
        }
        const double spent = fmin(rest, timer->left);
        if (timer->phase == PHASE_ON && !is_burst)
            owe(timer, interval, births_in(timing, interval, spent), rest, spent);
        timer->left -= spent;
        rest -= spent;
    }
    if (timer->phase == PHASE_ON && timer->left <= slack)
        enter(timer, PHASE_OFF, timing, interval);
}

uint32_t advance_timer(const struct emitter_description *emitter, const scalar *state,
                       struct emitter_timer *timer, const struct interval *interval)
{
    const scalar *timing = &state[emitter->timing];
    if (is_on_forever(timer, timing)) {
        const double seconds = interval->seconds;
        owe(timer, interval, births_in(timing, interval, seconds), seconds, seconds);
        return take_births(timer, 0);
    }
    if (timer->phase == PHASE_FRESH) {
        /* A head start, so that a rate times a step that should be whole never falls short. */
        timer->owed = SLACK;
        timer->phase = PHASE_WAITING;
        timer->left = interval->wait + at_least_zero(timing[TIMING_DELAY].real);
        if (emitter->is_template && timing[TIMING_DURATION_MIN].real != 0 &&
            timing[TIMING_REPEAT_MIN].real > 0)
            timer->left += random_duration(timer, &timing[TIMING_REPEAT_MIN], interval);
    }
    run_phases(timer, timing, interval);
    return take_births(timer, 0);
}
