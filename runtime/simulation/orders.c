/* Copies of emitters, each with its own timer: those made by `start`, and Ogre's emitted emitters.
 */
#include "runtime/cpu/pass.h"

#include <math.h>

void set_parent(const struct simulation *simulation, struct order *order, uint32_t source,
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

/* Ids rise along a pool, though they may wrap round once. */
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
    const struct layer *layer = &simulation->layers[index];
    const struct planes fields =
        scratch_planes(simulation, 1 + simulation->description->parent_size, layer->pool.count);
    if (fields.start && layer->pool.count) {
        struct kernel_call call;
        prepare_call(&call, simulation, layer, simulation->description->layers[index].lineage);
        call.outputs = fields;
        run_survey(simulation, index, &call);
    }
    for (size_t i = order_count(simulation, &simulation->runners); i-- > 0;) {
        struct order *runner = order_at(simulation, &simulation->runners, i);
        if (runner->leader_layer != index)
            continue;
        const uint32_t leader =
            fields.start ? find_id(fields.start, layer->pool.count, runner->leader_id) : ABSENT;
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

/* Gives false when it has nothing more to emit. */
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
    const size_t size = order_size(simulation->description);
    struct order *order = runner->count ? buffer_append(simulation->account, &simulation->orders,
                                                        size, size * MAX_ORDERS)
                                        : NULL;
    if (order)
        memcpy(order, runner, size);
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
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        struct order *runner = order_at(simulation, &simulation->runners, i);
        if (!advance_runner(simulation, runner, dt, mix(simulation->state[STATE_STEP_KEY].bits, i)))
            continue;
        memcpy(runner->last_position, &runner->parent[PARENT_POSITION],
               sizeof runner->last_position);
        if (kept++ != i)
            memcpy(order_at(simulation, &simulation->runners, kept - 1), runner, size);
    }
    simulation->runners.size = kept * size;
}
