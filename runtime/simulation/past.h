/* The state as the last two steps saw it, from which a collider tells how it moves. It is kept only
 * for a description that `reads_past`. */
#pragma once

#include "runtime/simulation/simulation.h"

/* Call offer_past before the particles' updates, and keep_as_past after their births. */
void offer_past(struct simulation *simulation, float dt);
void keep_as_past(struct simulation *simulation);
