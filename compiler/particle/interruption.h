/* Stops a flight among colliders partway through the step, for timed handlers. */
#pragma once

#include "compiler/particle/model.h"

struct interruption {
    const ir_value *before, *on_arrival; /* the cells; null if there is no collider */
    ir_value elapsed;
};

/* If the handlers between these leave the motion alone, the flight goes on as if they had not
 * run. Otherwise it goes on from where they left the particle. */
struct interruption interrupt_flight(struct model *model, ir_value elapsed);
void resume_flight(struct model *model, const struct interruption *interruption);
