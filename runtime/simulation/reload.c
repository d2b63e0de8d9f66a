#include "runtime/simulation/reload.h"

#include "runtime/simulation/host_meshes.h"
#include "runtime/simulation/messages.h"
#include "runtime/simulation/orders.h"
#include "runtime/simulation/step.h"

static const struct variable_description *counterpart(const struct description *description,
                                                      const mote_member *member)
{
    for (uint32_t i = 0; i < description->variable_count; i++) {
        const mote_member *other = &description->variables[i].member;
        if (other->kind == member->kind && other->type == member->type &&
            other->values == member->values && !other->capacity == !member->capacity &&
            strcmp(other->name, member->name) == 0)
            return &description->variables[i];
    }
    return NULL;
}

uint32_t layer_named(const struct description *description, const char *name)
{
    for (uint32_t i = 0; i < description->layer_count; i++)
        if (strcmp(description->layers[i].name, name) == 0)
            return i;
    return ABSENT;
}

static uint32_t emitter_with_key(const struct description *description, uint64_t key)
{
    for (uint32_t i = 0; i < description->emitter_count; i++)
        if (description->emitters[i].key == key)
            return i;
    return ABSENT;
}

/* ---- Variables ----------------------------------------------------------------------------- */

static bool carry_host_value(struct simulation *to, uint32_t index, const struct simulation *from,
                             const struct variable_description *old)
{
    const struct variable_description *variable = &to->description->variables[index];
    const uint32_t old_size = variable_size(&old->member);
    const uint32_t size = variable_size(&variable->member);
    scalar *value = &to->baseline[variable->address];
    memcpy(value, &from->baseline[old->address],
           (size < old_size ? size : old_size) * sizeof(scalar));
    if (variable->member.capacity && value[0].bits > variable->member.capacity)
        value[0].bits = variable->member.capacity;
    to->is_set[index] = true;
    if (variable->member.type == MOTE_TYPE_MESH) {
        const mote_mesh mesh = current_mesh(from, old);
        if (!reserve_host_mesh(to, variable, &mesh))
            return false;
        keep_host_mesh(to, variable, &mesh);
    }
    if (variable->member.type != MOTE_TYPE_IMAGE)
        return true;
    return simulation_keep_image(to, variable, from->images[old->image].start, value[0].bits,
                                 value[1].bits);
}

static bool carry_host_values(struct simulation *to, const struct simulation *from)
{
    for (uint32_t i = 0; i < to->description->variable_count; i++) {
        const struct variable_description *old =
            counterpart(from->description, &to->description->variables[i].member);
        if (old && from->is_set[old - from->description->variables] &&
            !carry_host_value(to, i, from, old))
            return false;
    }
    return true;
}

/* A switch keeps its running state, unless the edit changed that switch's own setting. */
static void carry_script_values(struct simulation *to, const struct simulation *from)
{
    for (uint32_t i = 0; i < to->description->variable_count; i++) {
        const struct variable_description *variable = &to->description->variables[i];
        const mote_member_kind kind = variable->member.kind;
        const struct variable_description *old = counterpart(from->description, &variable->member);
        if (old && (kind == MOTE_MEMBER_SYSTEM_ATTRIBUTE ||
                    (kind == MOTE_MEMBER_SWITCH &&
                     from->baseline[old->address].bits == to->baseline[variable->address].bits)))
            memcpy(&to->state[variable->address], &from->state[old->address],
                   variable_size(&old->member) * sizeof(scalar));
    }
}

/* ---- Particles, timers, orders and signals ------------------------------------------------- */

static bool carry_layers(struct simulation *to, const struct simulation *from)
{
    for (uint32_t i = 0; i < to->description->layer_count; i++) {
        const uint32_t old = layer_named(from->description, to->description->layers[i].name);
        if (old == ABSENT)
            continue;
        struct executor *executor = to->layers[i].executor;
        if (!executor->ops->adopt(executor, from->layers[old].executor))
            return false;
        to->layers[i].has_started =
            from->layers[old].has_started || from->time > to->description->layers[i].delay;
        publish_counts(to, i);
    }
    return true;
}

static void carry_timers(struct simulation *to, const struct simulation *from)
{
    for (uint32_t i = 0; i < to->description->emitter_count; i++) {
        const struct emitter_description *emitter = &to->description->emitters[i];
        const uint32_t old = emitter_with_key(from->description, emitter->key);
        if (old == ABSENT)
            continue;
        const scalar *timing = &to->baseline[emitter->timing];
        const scalar *old_timing = &from->baseline[from->description->emitters[old].timing];
        /* A timer whose durations or delay were edited starts again. */
        bool is_unedited = true;
        for (size_t k = TIMING_DURATION_MIN; k < TIMING_SIZE; k++)
            is_unedited &= timing[k].bits == old_timing[k].bits;
        if (is_unedited)
            to->emitters[i].timer = from->emitters[old].timer;
        else if (to->state[emitter->switch_address].bits == SWITCH_SPENT)
            to->state[emitter->switch_address].bits = SWITCH_ON;
    }
}

static bool carry_orders(struct simulation *to, struct buffer *orders,
                         const struct simulation *from, const struct buffer *old_orders)
{
    const struct description *description = to->description;
    const size_t shared = description->parent_key == from->description->parent_key &&
                                  description->parent_size == from->description->parent_size
                              ? description->parent_size
                              : PARENT_FIXED_SIZE;
    for (size_t i = 0; i < order_count(from, old_orders); i++) {
        const struct order *old = order_at(from, old_orders, i);
        const uint32_t emitter =
            emitter_with_key(description, from->description->emitters[old->emitter].key);
        const uint32_t leader =
            old->leader_layer == ABSENT
                ? ABSENT
                : layer_named(description, from->description->layers[old->leader_layer].name);
        const bool has_lost_leader =
            old->leader_layer != ABSENT &&
            (leader == ABSENT || description->layers[leader].lineage == ABSENT);
        if (emitter == ABSENT || description->emitters[emitter].spawn_ordered == ABSENT ||
            has_lost_leader)
            continue;
        struct order *order = buffer_append(to->account, orders, order_size(description), SIZE_MAX);
        if (!order)
            return false;
        memset(order, 0, order_size(description));
        memcpy(order, old, sizeof *order + shared * sizeof(scalar));
        order->emitter = emitter;
        order->leader_layer = leader;
    }
    return true;
}

static bool carry_signals(struct simulation *to, const struct simulation *from)
{
    const struct variable_description *first = from->description->variables, *old = first;
    size_t offset = 0;
    for (const struct message *signal; (signal = next_message(&from->signals, &offset));) {
        /* A save's signals come in the order of its variables, so searching on from the last match
         * stays cheap however many variables there are. */
        while (old->member.kind != MOTE_MEMBER_SIGNAL || old->address != signal->subject)
            old = old + 1 < first + from->description->variable_count ? old + 1 : first;
        const struct variable_description *variable = counterpart(to->description, &old->member);
        /* A signal past the queue's limit is only dropped, which is no failure. */
        if (variable &&
            !post_message(to->account, &to->signals, variable->address, signal->arguments,
                          signal->count) &&
            atomic_load(&to->account->was_refused))
            return false;
    }
    return true;
}

bool carry_over(struct simulation *to, const struct simulation *from)
{
    const struct pose pose = pose_in(from->state);
    if (!carry_host_values(to, from))
        return false;
    simulation_inherit(to, from);
    simulation_restart(to, &pose);
    to->time = from->time;
    to->steps = from->steps;
    to->state[STATE_JUMPS] = from->state[STATE_JUMPS];
    to->jumped_from = from->jumped_from;
    to->is_stopped = from->is_stopped;
    to->has_copies = from->has_copies;
    to->has_finished = from->has_finished;
    publish_clocks(to);
    carry_script_values(to, from);
    carry_timers(to, from);
    return carry_layers(to, from) && carry_orders(to, &to->late_orders, from, &from->late_orders) &&
           carry_orders(to, &to->runners, from, &from->runners) && carry_signals(to, from);
}
