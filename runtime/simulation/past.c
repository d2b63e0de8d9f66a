#include "runtime/simulation/past.h"

#include "base/hints.h"
#include "base/square_root.h"

/* In the first step, or the first after a reload, only the clocks are known to have moved. */
static void invent_past(struct simulation *simulation, float dt)
{
    const struct description *description = simulation->description;
    for (uint32_t i = 0; i < description->variable_count; i++)
        simulation->paces[i] = (struct pace){.changed_at = simulation->time + simulation->ahead};
    for (size_t back = 0; back < COUNT_OF(simulation->past); back++) {
        scalar *past = simulation->past[back];
        memcpy(past, simulation->state, description->state_size * sizeof *past);
        for (uint32_t i = 0; i < description->layer_count; i++)
            if (description->layers[i].address != ABSENT)
                past[description->layers[i].address + LAYER_TIME].real -= (float)(back + 1) * dt;
    }
}

/* After a shift, any variable may be a place that the script or the host has moved. A collider that
 * such a variable places must not seem to have flown there. */
COLD static void forget_variables(struct simulation *simulation)
{
    const struct description *description = simulation->description;
    for (size_t back = 0; back < COUNT_OF(simulation->past); back++) {
        scalar *past = simulation->past[back];
        memcpy(&past[STATE_SPACE], &simulation->state[STATE_SPACE], SPACE_SIZE * sizeof *past);
        for (uint32_t i = 0; i < description->variable_count; i++) {
            const struct variable_description *variable = &description->variables[i];
            const uint32_t size = variable_size(&variable->member);
            if (size)
                memcpy(&past[variable->address], &simulation->state[variable->address],
                       size * sizeof *past);
        }
    }
    simulation->was_shifted = false;
}

static float squared_distance(const scalar *a, const scalar *b, size_t size)
{
    float sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += (a[i].real - b[i].real) * (a[i].real - b[i].real);
    return sum;
}

/* Whether the item is the one that had its index a step ago. If it is nearer to another of the old
 * items, the host has reordered the list. Only so many are compared, to keep long lists cheap. */
static bool is_same_item(const scalar *item, const scalar *old_list, uint32_t index, size_t size)
{
    enum { REACH = 64 };
    const uint32_t old_count = old_list[0].bits;
    if (index >= old_count)
        return false;
    const float own = squared_distance(item, old_list + 1 + index * size, size);
    for (uint32_t i = index > REACH ? index - REACH : 0;
         own > 0 && i < old_count && i <= index + REACH; i++)
        if (squared_distance(item, old_list + 1 + i * size, size) < own)
            return false;
    return true;
}

/* An item that is new at its index has not moved there. Such items are first marked in the earlier
 * state, so that the last state stays whole until every item has been compared with it. */
static void match_items(struct simulation *simulation, const struct variable_description *variable)
{
    const size_t size = variable->member.values;
    const scalar *list = simulation->state + variable->address;
    scalar *last = simulation->past[0] + variable->address;
    scalar *earlier = simulation->past[1] + variable->address;
    for (uint32_t i = 0; i < list[0].bits; i++)
        if (!is_same_item(list + 1 + i * size, last, i, size))
            earlier[1 + i * size].real = NAN;
    for (size_t at = 1; at < 1 + list[0].bits * size; at += size) {
        if (!isnan(earlier[at].real))
            continue;
        memcpy(last + at, list + at, size * sizeof *list);
        memcpy(earlier + at, list + at, size * sizeof *list);
    }
    last[0] = earlier[0] = list[0];
}

/* The host's frames need not be the simulation's steps, so a param can move by fits. A collider
 * throws particles at the speed that the paced state gives it, but no faster than 4 times its speed
 * in the step before (see flight.particle). The paced and the earlier state are made up to give the
 * host's own pace. */
static void follow_pace(struct simulation *simulation, uint32_t index, float dt)
{
    static const double LONGEST_GAP = 0.25;
    const struct variable_description *param = &simulation->description->variables[index];
    const scalar *value = simulation->state + param->address;
    const size_t size = param->member.values * (param->member.capacity ? value++->bits : 1);
    const scalar *last = simulation->past[0] + (value - simulation->state);
    const double change = square_root((double)squared_distance(value, last, size));
    if (change == 0)
        return;
    struct pace *pace = &simulation->paces[index];
    const double now = simulation->time + simulation->ahead;
    const double gap = now - pace->changed_at;
    const bool is_start = gap > dt + LONGEST_GAP || gap <= 0;
    const double speed = change / (is_start ? dt : gap);
    const float share = is_start ? 0 : (float)fmin(pace->speed * dt / change, dt / gap);
    const float stretch = is_start || fabs(gap - dt) < 0.001 * dt ? 0 : (float)(dt / gap - 1);
    scalar *earlier = simulation->past[1] + (value - simulation->state);
    scalar *paced = simulation->paced + (value - simulation->state);
    for (size_t i = 0; i < size; i++) {
        if (value[i].real == last[i].real)
            continue;
        earlier[i].real = last[i].real - (value[i].real - last[i].real) * share;
        paced[i].real = last[i].real - (value[i].real - last[i].real) * stretch;
    }
    *pace = (struct pace){now, speed};
}

void offer_past(struct simulation *simulation, float dt)
{
    const struct description *description = simulation->description;
    if (!simulation->has_past)
        invent_past(simulation, dt);
    if (simulation->was_shifted)
        forget_variables(simulation);
    for (uint32_t i = 0; i < description->variable_count; i++)
        if (description->variables[i].member.capacity)
            match_items(simulation, &description->variables[i]);
    memcpy(simulation->paced, simulation->past[0], description->state_size * sizeof(scalar));
    for (uint32_t i = 0; i < description->variable_count; i++) {
        const mote_member *member = &description->variables[i].member;
        if (member->kind == MOTE_MEMBER_PARAM && member->type >= MOTE_TYPE_FLOAT &&
            member->type <= MOTE_TYPE_VEC4)
            follow_pace(simulation, i, dt);
    }
    simulation->tables[TABLE_LAST_STATE] = simulation->past[0];
    simulation->tables[TABLE_EARLIER_STATE] = simulation->past[1];
    simulation->tables[TABLE_PACED_STATE] = simulation->paced;
}

void keep_as_past(struct simulation *simulation)
{
    scalar *oldest = simulation->past[1];
    simulation->past[1] = simulation->past[0];
    simulation->past[0] =
        memcpy(oldest, simulation->state, simulation->description->state_size * sizeof *oldest);
    simulation->has_past = true;
}
