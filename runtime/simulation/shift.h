/* Moving all that a simulation has in the world, for a host whose origin moves. */
#pragma once

#include "runtime/simulation/simulation.h"

/* Reserves memory for the signal that simulation_shift sends. False if memory ran out. */
bool reserve_shift(struct simulation *simulation);
void simulation_shift(struct simulation *simulation, const float offset[3]);

/* Adds up the shifts whose signals the script has yet to handle. False if the sum is zero. */
bool sum_waiting_shifts(const struct simulation *simulation, float sum[3]);

/* Runs the initialisers of a first step. If a shift's signal is waiting, they see the world as it
 * was before that shift, since the script is about to move the places that they give. */
void initialise_before_shifts(struct simulation *simulation);

void add_offset(float point[3], const float offset[3]);
