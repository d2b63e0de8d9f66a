#include "compiler/advice/demand.h"

#include <math.h>

/* Where more runs than this overlap, they count as a steady stream. */
enum { MAX_OVERLAPPING_RUNS = 32 };

/* Keeps rounding from putting a moment just before the burst that it was chosen for. */
static const double INSTANT = 1e-6;

static double share_alive(struct lifetimes lifetimes, double age)
{
    if (age >= lifetimes.longest)
        return 0;
    return age < lifetimes.shortest
               ? 1
               : (lifetimes.longest - age) / (lifetimes.longest - lifetimes.shortest);
}

/* How many are alive after that many seconds of one birth a second: the integral of share_alive. */
static double accumulated(struct lifetimes lifetimes, double seconds)
{
    const double age = fmin(fmax(seconds, 0), lifetimes.longest);
    const double dying = fmax(age - lifetimes.shortest, 0);
    return age - dying * (1 - share_alive(lifetimes, age)) / 2;
}

static double alive_from_run(const struct flow *flow, double age)
{
    if (flow->is_burst)
        return flow->rate * share_alive(flow->lifetimes, age);
    return flow->rate *
           (accumulated(flow->lifetimes, age) - accumulated(flow->lifetimes, age - flow->on));
}

static double alive_at(const struct flow *flow, double time)
{
    const double age = time - flow->start;
    if (age < 0 || time > flow->end + INSTANT)
        return 0;
    if (flow->period == 0)
        return alive_from_run(flow, age);
    if (fmin(age, flow->lifetimes.longest) > flow->period * MAX_OVERLAPPING_RUNS)
        return flow->rate * (flow->is_burst ? 1 : flow->on) / flow->period *
               accumulated(flow->lifetimes, age);
    const double latest = fmod(age, flow->period);
    double alive = 0;
    for (int run = 0; run <= MAX_OVERLAPPING_RUNS && latest + run * flow->period < age + INSTANT;
         run++)
        alive += alive_from_run(flow, latest + run * flow->period);
    return alive;
}

static double all_alive_at(const struct flow *flows, size_t count, double time)
{
    double alive = 0;
    for (size_t i = 0; i < count; i++)
        alive += alive_at(&flows[i], time);
    return alive;
}

/* The end of the flow's first run that starts at `time` or later, or else of its only one. */
static double end_of_run(const struct flow *flow, double time)
{
    const double runs = flow->period > 0 ? ceil(fmax(time - flow->start, 0) / flow->period) : 0;
    const double end = flow->start + runs * flow->period + (flow->is_burst ? 0 : flow->on);
    return fmin(end, flow->end) + INSTANT;
}

/* A flow is at its fullest as a run ends: its first, or one after all flows have filled up. */
double peak_demand(const struct flow *flows, size_t count)
{
    double settled = 0;
    for (size_t i = 0; i < count; i++)
        settled = fmax(settled, flows[i].start + flows[i].lifetimes.longest);
    double peak = 0;
    for (size_t i = 0; i < count; i++) {
        peak = fmax(peak, all_alive_at(flows, count, end_of_run(&flows[i], 0)));
        peak = fmax(peak, all_alive_at(flows, count, end_of_run(&flows[i], settled)));
    }
    return peak;
}
