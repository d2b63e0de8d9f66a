/* An order is for births that `emit` asked for. A runner is a copy of an emitter with a timer of
 * its own, which places an order at each step. `start` and Ogre's emitted emitters make runners. */
#pragma once

#include "runtime/simulation/pose.h"
#include "runtime/simulation/simulation.h"

/* Past these limits, orders in one step and live runners are dropped, and counted. */
enum { MAX_ORDERS = 1 << 20, MAX_RUNNERS = 1 << 18 };

struct order {
    struct emitter_timer timer; /* of a runner */
    uint32_t emitter;
    uint32_t count;
    uint32_t leader_layer, leader_id; /* the particle that a runner is attached to, if any */
    uint32_t jumps;                   /* see BIRTH_JUMPS */
    struct schedule schedule;
    float from, until; /* seconds into the step; infinity stands for the step's end */
    float last_position[3];
    bool has_parent;
    bool is_spread;       /* births fill `from` to `until`, along the way from `last_position` */
    bool has_lost_leader; /* so this step is the runner's last */
    bool may_have_jumped; /* the origin was teleported since the runner's last step */
    scalar parent[];
};

static inline size_t order_size(const struct description *description)
{
    return (sizeof(struct order) + description->parent_size * sizeof(scalar) + 7) / 8 * 8;
}

static inline size_t order_count(const struct simulation *simulation, const struct buffer *orders)
{
    return orders->size ? orders->size / order_size(simulation->description) : 0;
}

static inline struct order *order_at(const struct simulation *simulation,
                                     const struct buffer *orders, size_t index)
{
    return (struct order *)((char *)orders->start + index * order_size(simulation->description));
}

/* Seconds into the step at which the order's births are over. */
static inline float order_end(const struct order *order, float dt)
{
    return order->until < dt ? order->until : dt;
}

/* Whether the emitter's layer is in local space. */
static inline bool emits_locally(const struct description *description, uint32_t emitter)
{
    return description->layers[description->emitters[emitter].layer].is_local;
}

/* Whether the site's `emit` or `start` is for this emitter, which is within the site's range. */
static inline bool is_target(const struct description *description,
                             const struct site_description *site, uint32_t emitter)
{
    return site->emitter_count == 1 || !description->emitters[emitter].is_template;
}

/* The order's parent becomes a particle of the layer `source`, or with null `fields` the system. */
void set_parent(const struct simulation *simulation, struct order *order, uint32_t source,
                const scalar *fields, size_t stride);

/* Adds an order or a runner, from the values that were recorded at the site. */
void place_order(struct simulation *simulation, const struct site_description *site,
                 uint32_t emitter, const scalar *values);
void advance_runners(struct simulation *simulation, float dt);

/* Moves the origin, and the runners that sit on it, without leaving a trail of births. */
void teleport_origin(struct simulation *simulation, const struct pose *pose);
