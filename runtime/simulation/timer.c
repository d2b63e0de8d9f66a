/* On and off times last what they do in Ogre at its own step, and are then kept exactly, whatever
 * ours is. */
#include "runtime/simulation/timer.h"

#include "runtime/program/random.h"

enum { MAX_PHASES = 4096, LONGEST_COUNTDOWN = 1 << 14 };

/* Steps are floats, so a phase that should end with one may miss by this share of it. */
static const double SLACK = 1e-4;

/* Where a time is a whole number of ticks, rounding in Ogre's countdown decides how many. */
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

struct run {
    const scalar *timing;
    struct timer *timer;
    float tick;
    uint64_t key;
};

static double draw_time(const struct run *run, enum timing_field lowest)
{
    const float low = run->timing[lowest].real;
    const float high = run->timing[lowest + 1].real;
    const float share = (float)share_of(mix(run->key, run->timer->draws++));
    return whole_ticks(low == high ? low : low + share * (high - low), run->tick);
}

static void enter(const struct run *run, enum phase phase)
{
    const float duration = run->timing[TIMING_DURATION_MAX].real;
    if (phase == PHASE_OFF && run->timing[TIMING_REPEAT_MAX].real == 0)
        phase = PHASE_SPENT;
    run->timer->phase = phase;
    if (phase == PHASE_OFF)
        run->timer->left = draw_time(run, TIMING_REPEAT_MIN);
    else if (phase == PHASE_SPENT || duration == 0)
        run->timer->left = INFINITY;
    else
        run->timer->left = duration < 0 ? run->tick : draw_time(run, TIMING_DURATION_MIN);
}

static void start(const struct run *run, const struct emitter_description *emitter, double wait)
{
    struct timer *timer = run->timer;
    /* A head start, so that a rate and a step whose product should be whole never fall short. */
    timer->owed = SLACK;
    timer->phase = PHASE_WAITING;
    timer->left = wait + at_least_zero(run->timing[TIMING_DELAY].real);
    if (emitter->is_template && run->timing[TIMING_DURATION_MIN].real != 0 &&
        run->timing[TIMING_REPEAT_MIN].real > 0)
        timer->left += draw_time(run, TIMING_REPEAT_MIN);
}

static void run_phases(const struct run *run, const struct interval *interval)
{
    struct timer *timer = run->timer;
    const bool is_burst = run->timing[TIMING_DURATION_MAX].real < 0;
    const double slack = SLACK * fmin(interval->seconds, run->tick);
    double rest = interval->seconds;
    /* The duration may be an expression, and may have stopped or started being endless. */
    if (timer->phase == PHASE_ON &&
        isinf(timer->left) != (run->timing[TIMING_DURATION_MAX].real == 0))
        enter(run, PHASE_ON);
    for (unsigned phases = 0; rest > slack && phases < MAX_PHASES; phases++) {
        if (timer->left <= slack) {
            enter(run, timer->phase == PHASE_ON ? PHASE_OFF : PHASE_ON);
            if (timer->phase == PHASE_ON && is_burst)
                timer->owed += floor(at_least_zero(run->timing[TIMING_RATE].real));
        }
        const double spent = fmin(rest, timer->left);
        if (timer->phase == PHASE_ON && !is_burst)
            timer->owed += births_in(run->timing, interval, spent);
        timer->left -= spent;
        rest -= spent;
    }
    if (timer->phase == PHASE_ON && timer->left <= slack)
        enter(run, PHASE_OFF);
}

uint32_t advance_timer(const struct emitter_description *emitter, const scalar *state,
                       struct timer *timer, const struct interval *interval)
{
    const struct run run = {&state[emitter->timing], timer, interval->tick, interval->key};
    if (is_on_for_good(timer, run.timing))
        return take_births(timer, births_in(run.timing, interval, interval->seconds));
    if (timer->phase == PHASE_FRESH)
        start(&run, emitter, interval->wait);
    run_phases(&run, interval);
    return take_births(timer, 0);
}
