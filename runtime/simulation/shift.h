/* Moving all that a simulation has in the world, for a host whose origin moves. */
#pragma once

#include "runtime/simulation/simulation.h"

/* Makes sure that simulation_shift will have the memory for its signal. */
bool reserve_shift(struct simulation *simulation);
void simulation_shift(struct simulation *simulation, const float offset[3]);

void add_offset(float point[3], const float offset[3]);
