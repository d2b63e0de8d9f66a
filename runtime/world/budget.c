#include "runtime/world/budget.h"

#include "base/vec3.h"
#include "runtime/cpu/sort.h"
#include "runtime/effect/host_settings.h"
#include "runtime/simulation/step.h"

/* Thinning aims a little below the budget, so that few particles have to be removed. */
static const float AIM = 0.95F;

/* An effect that gave no births at all would no longer show what it wants. */
static const float THINNEST = 1.0F / 16;

/* Far and unimportant effects cost most. It is a normal float above 0. */
static float cost_of(const mote_world *world, const mote_effect *effect)
{
    const struct vec3 away = vec3_subtract(vec3_at(&effect->host.placement.fields[POSE_POSITION]),
                                           vec3_at(world->host.viewer));
    const float cost = (1 + sqrtf(vec3_dot(away, away))) / effect->residence.priority;
    return cost < 0x1p-60F ? 0x1p-60F : cost < 0x1p60F ? cost : 0x1p60F;
}

/* An entry's key is the bits of its effect's cost, which sort as the costs do. */
static sort_entry *list_costs(const mote_world *world)
{
    sort_entry *entries = world->ranking.start;
    for (size_t i = 0; i < effect_count(world); i++)
        entries[i] = make_entry((scalar){.real = cost_of(world, effects_of(world)[i])}.bits, i);
    return entries;
}

/* ---- Thinning ------------------------------------------------------------------------------ */

/* Effects that cost no more than `allowance` are left whole. */
static float thinning_at(sort_entry entry, float allowance)
{
    const float share = allowance / (scalar){.bits = entry_key(entry)}.real;
    return share < THINNEST ? THINNEST : share < 1 ? share : 1;
}

static bool would_fit(const mote_world *world, const sort_entry *costs, float allowance)
{
    double total = 0;
    for (size_t i = 0; i < effect_count(world); i++)
        total += effects_of(world)[i]->residence.demand * thinning_at(costs[i], allowance);
    return total <= AIM * (double)world->desc.particle_budget;
}

/* By bisection of the exponent, since costs may be of any magnitude. */
static float find_allowance(const mote_world *world, const sort_entry *costs)
{
    enum { HALVINGS = 16 };
    float low = 0x1p-60F, high = 0x1p60F;
    if (would_fit(world, costs, high))
        return high;
    for (unsigned i = 0; i < HALVINGS; i++) {
        const float middle = sqrtf(low * high);
        if (would_fit(world, costs, middle))
            low = middle;
        else
            high = middle;
    }
    return low;
}

void thin_effects(mote_world *world)
{
    const sort_entry *costs = list_costs(world);
    const float allowance = find_allowance(world, costs);
    for (size_t i = 0; i < effect_count(world); i++) {
        mote_effect *effect = effects_of(world)[i];
        const float thinning = thinning_at(costs[i], allowance);
        if (thinning == effect->host.thinning)
            continue;
        effect->host.thinning = thinning;
        publish_host_settings(effect);
    }
}

/* ---- Removing ------------------------------------------------------------------------------ */

/* Each birth stands for those that thinning left out, and deaths take their share of the rest. As
 * this does not wait for the count to settle, the thinning does not swing to and fro. */
static void update_demand(mote_effect *effect, float dt)
{
    /* In seconds. An effect whose particles were all removed has no deaths to go by. */
    static const float USUAL_LIFETIME = 1;
    struct residence *residence = &effect->residence;
    const size_t count = mote_effect_count(effect);
    const size_t born = effect->account.births < count ? effect->account.births : count;
    const float surviving = residence->count ? (float)(count - born) / (float)residence->count
                                             : USUAL_LIFETIME / (USUAL_LIFETIME + dt);
    residence->demand = residence->demand * surviving + (float)born / effect->host.thinning;
    residence->count = count;
    effect->account.births = 0;
}

/* Each layer gives up its share. */
static void remove_particles(mote_effect *effect, size_t excess)
{
    const uint64_t count = effect->residence.count;
    uint64_t owed = 0; /* in parts of `count` */
    for (mote_effect *member = effect; member; member = next_in_family(effect, member)) {
        for (uint32_t i = 0; i < member->simulation.description->layer_count; i++) {
            struct executor *executor = member->simulation.layers[i].executor;
            owed += (uint64_t)excess * executor->count;
            executor->ops->remove_last(executor, (uint32_t)(owed / count));
            owed %= count;
            publish_counts(&member->simulation, i);
        }
    }
    account_drop(&effect->account, excess);
    effect->residence.count -= excess;
}

void enforce_budget(mote_world *world, float dt)
{
    size_t total = 0;
    for (size_t i = 0; i < effect_count(world); i++) {
        update_demand(effects_of(world)[i], dt);
        total += effects_of(world)[i]->residence.count;
    }
    if (total <= world->desc.particle_budget)
        return;
    const sort_entry *order = sort_entries(list_costs(world), effect_count(world), 32);
    size_t excess = total - world->desc.particle_budget;
    for (size_t i = effect_count(world); excess && i-- > 0;) {
        mote_effect *effect = effects_of(world)[entry_index(order[i])];
        const size_t share = effect->residence.count < excess ? effect->residence.count : excess;
        if (share)
            remove_particles(effect, share);
        excess -= share;
    }
}
