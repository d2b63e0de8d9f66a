/* The values of a simulation's variables, in the order of its outline. */
#pragma once

#include "runtime/save/archive.h"
#include "runtime/simulation/simulation.h"

COLD void transfer_values(struct archive *archive, struct simulation *simulation);

/* The whole state and its past, which only the same layout can use. It comes after the values. */
COLD void transfer_state(struct archive *archive, struct simulation *simulation);
