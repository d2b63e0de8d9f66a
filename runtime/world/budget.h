/* Keeping a world within its particle budget. Lower densities do so gently, but act only as
 * particles are replaced; what a step still leaves over the budget is removed. */
#pragma once

#include "runtime/world/world.h"

/* Before a step: thins each effect by its cost, just enough for all to fit. */
void thin_effects(mote_world *world);

/* After it: removes particles from the costliest effects, until the rest fit. */
void enforce_budget(mote_world *world, float dt);
