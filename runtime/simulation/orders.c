#include "runtime/simulation/orders.h"

#include "base/square_root.h"
#include "runtime/program/random.h"
#include "runtime/simulation/child_switches.h"
#include "runtime/simulation/followers.h"

#include <float.h>

void set_parent(const struct simulation *simulation, struct order *order, uint32_t source,
                const scalar *fields, size_t stride)
{
    const struct description *description = simulation->description;
    const bool is_local = emits_locally(description, order->emitter);
    for (size_t i = 0; i < description->parent_size; i++)
        order->parent[i] = fields ? fields[i * stride] : (scalar){0};
    if (!fields && !is_local) {
        memcpy(&order->parent[PARENT_POSITION], &simulation->state[STATE_POSE + POSE_POSITION],
               3 * sizeof(scalar));
        memcpy(&order->parent[PARENT_VELOCITY], &simulation->state[STATE_ORIGIN_VELOCITY],
               3 * sizeof(scalar));
        order->jumps = simulation->state[STATE_JUMPS].bits;
    }
    if (fields && is_local != description->layers[source].is_local) {
        const struct pose pose = pose_in(simulation->state);
        float vectors[PARENT_FIXED_SIZE];
        memcpy(vectors, order->parent, sizeof vectors);
        transform_point(&pose, is_local, vectors + PARENT_POSITION);
        transform_direction(&pose, is_local, vectors + PARENT_VELOCITY);
        memcpy(order->parent, vectors, sizeof vectors);
        order->jumps = simulation->state[STATE_JUMPS].bits;
    }
}

/* Gives the order the place and the aim of an `emit ... at ... towards`. */
static void set_place(const struct simulation *simulation, struct order *order, uint32_t source,
                      const scalar *values)
{
    const struct description *description = simulation->description;
    const bool is_local = emits_locally(description, order->emitter);
    float place[PLACE_SIZE];
    memcpy(place, values, sizeof place);
    if (is_local != description->layers[source].is_local) {
        const struct pose pose = pose_in(simulation->state);
        transform_point(&pose, is_local, place + PLACE_POSITION);
        transform_direction(&pose, is_local, place + PLACE_AIM);
    }
    memcpy(&order->parent[PARENT_POSITION], place + PLACE_POSITION, 3 * sizeof *place);
    if (description->aim_field)
        memcpy(&order->parent[description->aim_field], place + PLACE_AIM, 3 * sizeof *place);
}

static void keep_position(struct order *order)
{
    memcpy(order->last_position, &order->parent[PARENT_POSITION], sizeof order->last_position);
}

static struct order *add_order(struct simulation *simulation, struct buffer *orders, size_t limit)
{
    const size_t size = order_size(simulation->description);
    return buffer_append(simulation->account, orders, size, size * limit);
}

void place_order(struct simulation *simulation, const struct site_description *site,
                 uint32_t emitter, const scalar *values)
{
    /* What is ordered during the births waits a step, so that a cycle of orders ends. */
    struct buffer *orders =
        simulation->is_spawning ? &simulation->late_orders : &simulation->orders;
    struct order *order = site->kind == SITE_START
                              ? add_order(simulation, &simulation->runners, MAX_RUNNERS)
                              : add_order(simulation, orders, MAX_ORDERS);
    if (!order)
        return;
    const uint32_t subject = values[SITE_SUBJECT].bits;
    const float elapsed = site->has_parent ? values[SITE_ELAPSED].real : simulation->elapsed;
    *order = (struct order){.emitter = emitter,
                            .count = subject < MAX_QUOTA ? subject : MAX_QUOTA,
                            .leader_layer = site->is_attached ? site->layer : ABSENT,
                            .leader_id = subject,
                            .from = site->is_attached && elapsed < INFINITY ? elapsed : 0,
                            .until = site->kind == SITE_EMIT ? elapsed : INFINITY,
                            .has_parent = site->has_parent};
    set_parent(simulation, order, site->layer, site->has_parent ? values + SITE_PARENT : NULL, 1);
    if (site->is_placed)
        set_place(simulation, order, site->layer, values + site->value_count - PLACE_SIZE);
    keep_position(order);
}

/* ---- Runners ------------------------------------------------------------------------------- */

void teleport_origin(struct simulation *simulation, const struct pose *pose)
{
    const struct pose old = pose_in(simulation->state);
    simulation->travel = set_poses(simulation->state, pose, pose, 1);
    if (poses_are_equal(&old, pose))
        return;
    simulation->state[STATE_JUMPS].bits++;
    if (simulation->runners.size && !order_at(simulation, &simulation->runners, 0)->may_have_jumped)
        simulation->jumped_from = old;
    for (size_t i = order_count(simulation, &simulation->runners); i-- > 0;) {
        struct order *runner = order_at(simulation, &simulation->runners, i);
        runner->may_have_jumped = true;
        if (runner->has_parent)
            continue;
        set_parent(simulation, runner, 0, NULL, 0);
        keep_position(runner);
    }
}

static double distance_moved(const struct order *runner)
{
    double square = 0;
    for (size_t i = 0; i < 3; i++) {
        const double offset = runner->parent[PARENT_POSITION + i].real - runner->last_position[i];
        square += offset * offset;
    }
    return square_root(square);
}

/* Gives false when the runner has nothing more to emit. */
static bool advance_runner(struct simulation *simulation, struct order *runner, float dt,
                           uint64_t key)
{
    const struct emitter_description *emitter = &simulation->description->emitters[runner->emitter];
    const scalar *timing = &simulation->state[emitter->timing];
    const bool is_attached = runner->leader_layer != ABSENT;
    if (runner->timer.phase == PHASE_SPENT || emitter->is_idle ||
        (simulation->is_stopped && is_endless(timing) && !is_attached))
        return false;
    if (simulation->state[emitter->switch_address].bits == SWITCH_OFF ||
        !timing[TIMING_ENABLED].bits || !is_layer_on(simulation, emitter->layer))
        return is_attached;
    if (!runner->has_parent)
        set_parent(simulation, runner, 0, NULL, 0);
    /* Even a runner that began at the step's very end has time for a burst. */
    const float seconds = order_end(runner, dt) - runner->from;
    const struct interval interval = {
        .seconds = seconds > 0 ? seconds : FLT_MIN,
        .distance = timing[TIMING_PER_UNIT].real > 0 ? distance_moved(runner) : 0,
        .key = key,
        .tick = simulation->description->tick,
        .density = simulation->density,
        .spells = emitter->reads_time ? &simulation->spells : NULL,
        .account = simulation->account};
    runner->schedule.first = spell_count(&simulation->spells);
    runner->count = advance_timer(emitter, simulation->state, &runner->timer, &interval);
    runner->schedule.end = spell_count(&simulation->spells);
    runner->is_spread = true;
    struct order *order =
        runner->count ? add_order(simulation, &simulation->orders, MAX_ORDERS) : NULL;
    if (order)
        memcpy(order, runner, order_size(simulation->description));
    return runner->timer.phase != PHASE_SPENT;
}

void advance_runners(struct simulation *simulation, float dt)
{
    const struct description *description = simulation->description;
    follow_leaders(simulation);
    const size_t count = order_count(simulation, &simulation->runners);
    const size_t size = order_size(description);
    const uint32_t step_key = simulation->state[STATE_STEP_KEY].bits;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        struct order *runner = order_at(simulation, &simulation->runners, i);
        if (!advance_runner(simulation, runner, dt, random_bits(step_key, i)) ||
            runner->has_lost_leader)
            continue;
        runner->from = 0;
        runner->may_have_jumped = false;
        keep_position(runner);
        if (kept++ != i)
            memcpy(order_at(simulation, &simulation->runners, kept - 1), runner, size);
    }
    simulation->runners.size = kept * size;
}
