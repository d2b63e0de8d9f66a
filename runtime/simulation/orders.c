#include "runtime/simulation/orders.h"

#include "runtime/program/random.h"

/* Past these limits, orders in one step and live runners are dropped, and counted. */
enum { MAX_ORDERS = 1 << 20, MAX_RUNNERS = 1 << 18 };

/* From a particle of the layer `source`, or with null `fields` from the system. */
static void set_parent(const struct simulation *simulation, struct order *order, uint32_t source,
                       const scalar *fields, size_t stride)
{
    const struct description *description = simulation->description;
    const bool is_local = description->layers[description->emitters[order->emitter].layer].is_local;
    for (size_t i = 0; i < description->parent_size; i++)
        order->parent[i] = fields ? fields[i * stride] : (scalar){0};
    if (!fields && !is_local) {
        memcpy(&order->parent[PARENT_POSITION], &simulation->state[STATE_POSE + POSE_POSITION],
               3 * sizeof(scalar));
        memcpy(&order->parent[PARENT_VELOCITY], &simulation->state[STATE_ORIGIN_VELOCITY],
               3 * sizeof(scalar));
    }
    if (fields && is_local != description->layers[source].is_local) {
        const struct pose pose = pose_in(simulation->state);
        float vectors[PARENT_FIXED_SIZE];
        memcpy(vectors, order->parent, sizeof vectors);
        transform_point(&pose, is_local, vectors + PARENT_POSITION);
        transform_direction(&pose, is_local, vectors + PARENT_VELOCITY);
        memcpy(order->parent, vectors, sizeof vectors);
    }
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
    *order = (struct order){.emitter = emitter,
                            .count = values[0].bits < MAX_QUOTA ? values[0].bits : MAX_QUOTA,
                            .leader_layer = site->is_attached ? site->layer : ABSENT,
                            .leader_id = values[0].bits,
                            .has_parent = site->has_parent};
    set_parent(simulation, order, site->layer, site->has_parent ? values + 1 : NULL, 1);
    keep_position(order);
}

/* ---- Runners ------------------------------------------------------------------------------- */

void teleport_origin(struct simulation *simulation, const struct pose *pose)
{
    simulation->travel = set_poses(simulation->state, pose, pose, 1);
    for (size_t i = order_count(simulation, &simulation->runners); i-- > 0;) {
        struct order *runner = order_at(simulation, &simulation->runners, i);
        if (runner->has_parent)
            continue;
        set_parent(simulation, runner, 0, NULL, 0);
        keep_position(runner);
    }
}

/* Ids rise along a layer, though they may wrap round once. */
static uint32_t find_id(const scalar *ids, uint32_t count, uint32_t id)
{
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (ids[middle].bits - ids[0].bits < id - ids[0].bits)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && ids[low].bits == id ? low : ABSENT;
}

static void follow_leaders(struct simulation *simulation, uint32_t index)
{
    struct executor *leaders = simulation->layers[index].executor;
    const struct planes fields =
        buffer_planes(simulation->account, &simulation->scratch,
                      1 + simulation->description->parent_size, leaders->count);
    if (fields.start && leaders->count)
        leaders->ops->read(leaders, leaders->layer->lineage, 0, leaders->count, fields);
    for (size_t i = order_count(simulation, &simulation->runners); i-- > 0;) {
        struct order *runner = order_at(simulation, &simulation->runners, i);
        if (runner->leader_layer != index)
            continue;
        const uint32_t leader =
            fields.start ? find_id(fields.start, leaders->count, runner->leader_id) : ABSENT;
        if (leader == ABSENT)
            runner->timer.phase = PHASE_SPENT;
        else
            set_parent(simulation, runner, index, fields.start + fields.stride + leader,
                       fields.stride);
    }
}

static double distance_moved(const struct order *runner)
{
    double square = 0;
    for (size_t i = 0; i < 3; i++) {
        const double offset = runner->parent[PARENT_POSITION + i].real - runner->last_position[i];
        square += offset * offset;
    }
    return sqrt(square);
}

/* Gives false when the runner has nothing more to emit. */
static bool advance_runner(struct simulation *simulation, struct order *runner, float dt,
                           uint64_t key)
{
    const struct emitter_description *emitter = &simulation->description->emitters[runner->emitter];
    const scalar *timing = &simulation->state[emitter->timing];
    const bool is_attached = runner->leader_layer != ABSENT;
    const bool is_endless =
        timing[TIMING_DURATION_MAX].real == 0 || timing[TIMING_REPEAT_MAX].real != 0;
    if (runner->timer.phase == PHASE_SPENT || emitter->is_idle ||
        (simulation->is_stopped && is_endless && !is_attached))
        return false;
    if (simulation->state[emitter->switch_address].bits == SWITCH_OFF ||
        !timing[TIMING_ENABLED].bits)
        return is_attached;
    if (!runner->has_parent)
        set_parent(simulation, runner, 0, NULL, 0);
    const struct interval interval = {dt,
                                      timing[TIMING_PER_UNIT].real > 0 ? distance_moved(runner) : 0,
                                      0, key, simulation->description->tick};
    runner->count = advance_timer(emitter, simulation->state, &runner->timer, &interval);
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
    for (uint32_t i = 0; i < description->layer_count; i++)
        if (description->layers[i].lineage != ABSENT)
            follow_leaders(simulation, i);
    const size_t count = order_count(simulation, &simulation->runners);
    const size_t size = order_size(description);
    const uint32_t step_key = simulation->state[STATE_STEP_KEY].bits;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        struct order *runner = order_at(simulation, &simulation->runners, i);
        if (!advance_runner(simulation, runner, dt, random_bits(step_key, i)))
            continue;
        keep_position(runner);
        if (kept++ != i)
            memcpy(order_at(simulation, &simulation->runners, kept - 1), runner, size);
    }
    simulation->runners.size = kept * size;
}
