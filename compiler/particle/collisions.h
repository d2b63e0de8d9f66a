/* Makes all of a step's colliders act together. The geometry is in the prelude: see
 * flight.particle.
 *
 * A script may call a collider anywhere, so the handlers themselves are the only list of them. They
 * are rehearsed, with no effect but on the flight: once to find where the particle departs from,
 * and once for each leg, to probe the colliders. When they then run in earnest, the first collider
 * that they call lands the particle, and each tells whether it was hit. A collider that is alone
 * needs no rehearsal, and acts where it is called. */
#pragma once

#include "compiler/particle/model.h"

typedef ARRAY(const struct handler *) handler_list;
typedef void handler_runner(struct model *model, const struct handler *handler);

const struct rehearsal *find_colliders(const struct model *model, const handler_list *handlers,
                                       handler_runner *run);
/* Runs all the handlers, in order. */
void run_with_collisions(struct model *model, const struct rehearsal *rehearsal);

/* Timed handlers and expiry come before the update's handlers, but partway through their flight.
 * fly_until takes the particle there; see fly_part. Both functions need `flight.of_update`. */
bool update_may_collide(const struct model *model);
ir_value fly_until(struct model *model, ir_value elapsed);

/* While this holds, statements such as `kill` and `emit` must do nothing. */
static inline bool is_rehearsing(const struct model *model)
{
    return model->flight.phase == FLIGHT_DEPARTING || model->flight.phase == FLIGHT_PROBING;
}

/* The functions through which the prelude's colliders take part. Null if there is no such one. */
const struct builtin_function *find_collision_function(const char *name);
