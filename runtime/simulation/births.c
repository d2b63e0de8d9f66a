#include "runtime/simulation/births.h"

#include "base/hints.h"
#include "runtime/program/random.h"
#include "runtime/simulation/child_switches.h"
#include "runtime/simulation/device.h"
#include "runtime/simulation/orders.h"
#include "runtime/simulation/profile.h"
#include "runtime/simulation/records.h"

static uint32_t births_due(struct simulation *simulation, uint32_t index, float dt)
{
    const struct emitter_description *emitter = &simulation->description->emitters[index];
    struct emitter_timer *timer = &simulation->emitters[index].timer;
    scalar *switch_state = &simulation->state[emitter->switch_address];
    if (emitter->spawn == ABSENT || simulation->is_stopped)
        return 0;
    const scalar *timing = &simulation->state[emitter->timing];
    const bool is_enabled = switch_state->bits != SWITCH_OFF && timing[TIMING_ENABLED].bits &&
                            is_layer_on(simulation, emitter->layer);
    if (is_enabled && is_on_forever(timer, timing) && !emitter->reads_time) {
        const struct interval whole = {
            .seconds = dt, .distance = simulation->travel, .density = simulation->density};
        return take_births(timer, births_in(timing, &whole, dt));
    }
    if (!is_enabled || (timer->phase == PHASE_SPENT && switch_state->bits == SWITCH_ON))
        timer->phase = PHASE_FRESH;
    if (!is_enabled)
        return 0;
    const double wait =
        simulation->description->layers[emitter->layer].delay - (simulation->time - dt);
    const struct interval interval = {.seconds = dt,
                                      .distance = simulation->travel,
                                      .wait = wait > 0 ? wait : 0,
                                      .key = simulation->seed * 0x2545f4914f6cdd1dU ^ emitter->key,
                                      .tick = simulation->description->tick,
                                      .density = simulation->density,
                                      .spells = emitter->reads_time ? &simulation->spells : NULL,
                                      .account = simulation->account};
    struct schedule *schedule = &simulation->emitters[index].schedule;
    schedule->first = spell_count(&simulation->spells);
    const uint32_t births = advance_timer(emitter, simulation->state, timer, &interval);
    schedule->end = spell_count(&simulation->spells);
    switch_state->bits = timer->phase == PHASE_SPENT ? SWITCH_SPENT : SWITCH_ON;
    return births;
}

/* ---- Sharing out the quota ----------------------------------------------------------------- */

/* Each request gets its share of the room. The remainder of one division is carried into the next,
 * and starts at a random value in each step, so that no request starves. */
struct rationing {
    uint64_t wanted, room;
    uint64_t carried;
};

static uint32_t ration(struct rationing *rationing, uint32_t count)
{
    if (rationing->room == rationing->wanted)
        return count;
    const uint64_t claim = rationing->carried + count * rationing->room;
    rationing->carried = claim % rationing->wanted;
    return (uint32_t)(claim / rationing->wanted);
}

static struct rationing begin_rationing(struct simulation *simulation, uint32_t index)
{
    const uint64_t wanted = simulation->layers[index].wanted;
    struct executor *executor = simulation->layers[index].executor;
    const uint32_t vacant = executor->layer->quota - executor->count;
    const uint32_t allowed = wanted < vacant ? (uint32_t)wanted : vacant;
    const uint32_t room = executor->ops->reserve(executor, allowed);
    simulation->account->births += room;
    if (room < allowed)
        account_drop(simulation->account, allowed - room);
    if (room < wanted)
        profile(simulation, index, MOTE_PROFILE_DROPPED_BIRTHS, wanted - room);
    return (struct rationing){
        wanted, room,
        room == wanted ? 0 : random_bits(simulation->state[STATE_STEP_KEY].bits, index) % wanted};
}

/* ---- Spawning ------------------------------------------------------------------------------ */

static inline void spawn(struct simulation *simulation, uint32_t index, uint32_t kernel,
                         uint32_t count, struct planes inputs)
{
    struct executor *executor = simulation->layers[index].executor;
    const struct records *records = executor->ops->spawn(executor, kernel, count, inputs);
    if (records)
        perform_records(simulation, records);
}

/* For an emitter that reads `time`. */
static void spawn_on_schedule(struct simulation *simulation, uint32_t index, uint32_t count)
{
    const struct emitter_description *emitter = &simulation->description->emitters[index];
    const struct emitter_state *state = &simulation->emitters[index];
    const struct planes inputs =
        buffer_planes(simulation->account, &simulation->scratch, BIRTH_LAG + 1, count);
    if (!inputs.start) {
        account_drop(simulation->account, count);
        return;
    }
    struct schedule_reader reader = {simulation->spells.start, state->schedule, 0, state->wanted,
                                     count};
    for (uint32_t i = 0; i < count; i++)
        inputs.start[BIRTH_LAG * inputs.stride + i].real = lag_of_birth(&reader, i);
    spawn(simulation, emitter->layer, emitter->spawn, count, inputs);
}

/* With a null `reader`, the emitter has no use for the moment of the birth. */
static void describe_birth(const struct simulation *simulation, const struct order *order,
                           uint32_t index, struct schedule_reader *reader, struct planes inputs)
{
    const float dt = simulation->state[STATE_DT].real, end = order_end(order, dt);
    const float back =
        order->is_spread ? (float)(order->count - 1 - index) / (float)order->count : 0;
    if (reader)
        inputs.start[BIRTH_LAG * inputs.stride].real = dt - end + lag_of_birth(reader, index);
    inputs.start[BIRTH_INDEX * inputs.stride].bits = index;
    inputs.start[BIRTH_BATCH * inputs.stride].bits = order->count;
    inputs.start[BIRTH_SHARE * inputs.stride].real =
        order->is_spread ? dt - end + back * (end - order->from) : 0;
    inputs.start[BIRTH_JUMPS * inputs.stride].bits = order->jumps;
    scalar *parent = inputs.start + BIRTH_PARENT * inputs.stride;
    for (size_t i = 0; i < simulation->description->parent_size; i++)
        parent[i * inputs.stride] = order->parent[i];
    for (size_t i = 0; order->is_spread && i < 3; i++)
        parent[(PARENT_POSITION + i) * inputs.stride].real +=
            back * (order->last_position[i] - order->parent[PARENT_POSITION + i].real);
}

/* Births are gathered into chunks, so that many small orders share vectors. If this function were
 * inlined, effects without orders would pay for its setup. */
NOINLINE static void spawn_ordered(struct simulation *simulation, uint32_t emitter_index,
                                   struct rationing *rationing)
{
    const struct emitter_description *emitter = &simulation->description->emitters[emitter_index];
    const struct planes inputs =
        buffer_planes(simulation->account, &simulation->scratch,
                      BIRTH_PARENT + simulation->description->parent_size, CHUNK);
    const size_t count = order_count(simulation, &simulation->orders);
    uint32_t filled = 0;
    for (size_t i = 0; i < count; i++) {
        struct order *order = order_at(simulation, &simulation->orders, i);
        if (order->emitter != emitter_index)
            continue;
        const uint32_t wanted = order->count;
        order->count = ration(rationing, wanted);
        struct schedule_reader reader = {simulation->spells.start, order->schedule, 0, wanted,
                                         order->count};
        if (!inputs.start)
            account_drop(simulation->account, order->count);
        for (uint32_t k = 0; inputs.start && k < order->count; k++) {
            describe_birth(simulation, order, k, emitter->reads_time ? &reader : NULL,
                           (struct planes){inputs.start + filled, inputs.stride});
            if (++filled == CHUNK) {
                spawn(simulation, emitter->layer, emitter->spawn_ordered, filled, inputs);
                filled = 0;
            }
        }
    }
    if (filled)
        spawn(simulation, emitter->layer, emitter->spawn_ordered, filled, inputs);
}

static void spawn_layer(struct simulation *simulation, uint32_t layer)
{
    const struct description *description = simulation->description;
    profile(simulation, layer, MOTE_PROFILE_SPAWN, 0);
    struct rationing rationing = begin_rationing(simulation, layer);
    for (uint32_t i = 0; rationing.room && i < description->emitter_count; i++) {
        const struct emitter_description *emitter = &description->emitters[i];
        if (emitter->layer != layer)
            continue;
        const uint32_t count = ration(&rationing, simulation->emitters[i].wanted);
        if (count && emitter->reads_time)
            spawn_on_schedule(simulation, i, count);
        else if (count)
            spawn(simulation, layer, emitter->spawn, count, (struct planes){0});
        if (simulation->orders.size && emitter->spawn_ordered != ABSENT)
            spawn_ordered(simulation, i, &rationing);
    }
    simulation->layers[layer].wanted = 0;
    profile(simulation, layer, MOTE_PROFILE_END, 0);
}

COLD NOINLINE static void spawn_on_device(struct simulation *simulation)
{
    for (uint32_t i = 0; i < simulation->description->layer_count; i++)
        simulation->layers[i].is_on = is_layer_on(simulation, i);
    perform_records(simulation, simulation->on_device->ops->give_births(simulation));
    for (uint32_t i = 0; i < simulation->description->layer_count; i++)
        simulation->layers[i].wanted = 0;
}

void emit_particles(struct simulation *simulation, float dt)
{
    const struct description *description = simulation->description;
    for (uint32_t i = 0; i < description->emitter_count; i++) {
        const uint32_t due = simulation->emitters[i].wanted = births_due(simulation, i, dt);
        simulation->layers[description->emitters[i].layer].wanted += due;
    }
    if (simulation->runners.size)
        advance_runners(simulation, dt);
    for (size_t i = order_count(simulation, &simulation->orders); i-- > 0;) {
        const struct order *order = order_at(simulation, &simulation->orders, i);
        const uint32_t layer = description->emitters[order->emitter].layer;
        if (is_layer_on(simulation, layer))
            simulation->layers[layer].wanted += order->count;
    }
    if (simulation->on_device)
        spawn_on_device(simulation);
    for (uint32_t i = 0; i < description->layer_count; i++)
        if (simulation->layers[i].wanted)
            spawn_layer(simulation, i);
    simulation->orders.size = simulation->spells.size = 0;
}
