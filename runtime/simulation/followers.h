/* A follower is a runner that is attached to a particle, its leader. */
#pragma once

#include "runtime/simulation/simulation.h"

/* Keeps the values that a SITE_DEATH recorded, for the leader's followers to take their last step.
 */
void note_death(struct simulation *simulation, const struct site_description *site,
                const scalar *values);

/* Brings each follower to its leader, or to where that died in this step. */
void follow_leaders(struct simulation *simulation);
