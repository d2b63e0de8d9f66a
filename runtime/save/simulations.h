/* One running system in a save: its values by name, and then its exact state. */
#pragma once

#include "runtime/save/archive.h"
#include "runtime/simulation/simulation.h"

/* To read, give a simulation that has just begun. It is of the saved layout if `is_exact`, and
 * otherwise of the save's outline. Writing is always exact. */
COLD void transfer_simulation(struct archive *archive, struct simulation *simulation,
                              bool is_exact);

/* Carries the saved simulation over into one that has just begun, as a reload would. */
COLD void adopt_simulation(struct archive *archive, struct simulation *simulation,
                           struct version *outline);
