#include "runtime/simulation/shift.h"

#include "base/vec3.h"
#include "runtime/simulation/handlers.h"
#include "runtime/simulation/messages.h"
#include "runtime/simulation/orders.h"

void add_offset(float point[3], const float offset[3])
{
    for (size_t i = 0; i < 3; i++)
        point[i] += offset[i];
}

static const struct variable_description *shift_signal(const struct description *description)
{
    for (uint32_t i = 0; i < description->member_count; i++) {
        const mote_member *member = &description->variables[i].member;
        if (member->kind == MOTE_MEMBER_SIGNAL && member->values == 3 &&
            strcmp(member->name, "shift") == 0)
            return &description->variables[i];
    }
    return NULL;
}

bool reserve_shift(struct simulation *simulation)
{
    return !shift_signal(simulation->description) ||
           buffer_reserve(simulation->account, &simulation->signals,
                          simulation->signals.size + sizeof(struct message) + 3 * sizeof(float));
}

static void shift_orders(const struct simulation *simulation, const struct buffer *orders,
                         const float offset[3])
{
    for (size_t i = order_count(simulation, orders); i-- > 0;) {
        struct order *order = order_at(simulation, orders, i);
        if (emits_locally(simulation->description, order->emitter))
            continue;
        add_offset(order->last_position, offset);
        for (size_t k = 0; k < 3; k++)
            order->parent[PARENT_POSITION + k].real += offset[k];
    }
}

static void shift_poses(scalar *state, const float offset[3])
{
    for (size_t k = 0; k < 3; k++) {
        state[STATE_POSE + POSE_POSITION + k].real += offset[k];
        state[STATE_OLD_POSE + POSE_POSITION + k].real += offset[k];
    }
}

void simulation_shift(struct simulation *simulation, const float offset[3])
{
    shift_poses(simulation->state, offset);
    add_offset(&simulation->jumped_from.fields[POSE_POSITION], offset);
    shift_orders(simulation, &simulation->late_orders, offset);
    shift_orders(simulation, &simulation->runners, offset);
    for (uint32_t i = 0; i < simulation->description->layer_count; i++) {
        struct executor *executor = simulation->layers[i].executor;
        if (!executor->layer->is_local)
            executor->ops->shift(executor, offset);
    }
    for (size_t i = 0; simulation->has_past && i < COUNT_OF(simulation->past); i++)
        shift_poses(simulation->past[i], offset);
    simulation->was_shifted = simulation->has_past;
    const struct variable_description *signal = shift_signal(simulation->description);
    if (signal)
        post_message(simulation->account, &simulation->signals, signal->address, offset, 3);
}

bool sum_waiting_shifts(const struct simulation *simulation, float sum[3])
{
    float shifted[3];
    memcpy(shifted, &simulation->state[STATE_SPACE + SPACE_SHIFTED], sizeof shifted);
    /* A host that has shifted nothing may have a use of its own for a signal of this name. */
    const struct variable_description *signal =
        vec3_is_zero(vec3_at(shifted)) ? NULL : shift_signal(simulation->description);
    size_t offset = 0;
    sum[0] = sum[1] = sum[2] = 0;
    for (const struct message *sent;
         signal && (sent = next_message(&simulation->signals, &offset));)
        if (sent->subject == signal->address)
            add_offset(sum, sent->arguments);
    return !vec3_is_zero(vec3_at(sum));
}

void initialise_before_shifts(struct simulation *simulation)
{
    scalar *origin = &simulation->state[STATE_POSE + POSE_POSITION], kept[3];
    float sum[3];
    memcpy(kept, origin, sizeof kept);
    sum_waiting_shifts(simulation, sum);
    for (size_t k = 0; k < 3; k++)
        origin[k].real -= sum[k];
    run_system_kernel(simulation, simulation->description->initialise, 0);
    memcpy(origin, kept, sizeof kept);
}
