/* Births: how many each emitter and order wants, how many it gets, and spawning them. */
#pragma once

#include "runtime/simulation/simulation.h"

void emit_particles(struct simulation *simulation, float dt);
