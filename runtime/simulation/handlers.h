/* Scheduling the handlers that are kernels of their own: the system's, and those that pick. */
#pragma once

#include "runtime/simulation/simulation.h"

/* Does nothing if the kernel is absent. */
void run_system_kernel(struct simulation *simulation, uint32_t kernel, uint32_t firing);

/* Runs the system's handlers of one kind, in one layer, or in all if `layer` is ABSENT. */
void run_handlers(struct simulation *simulation, enum handler_kind kind, uint32_t layer);

/* Runs the handlers that are due in the step from `start_time` to the simulation's time. */
void run_due_handlers(struct simulation *simulation, double start_time);
void run_picks(struct simulation *simulation, uint32_t layer);

/* Foresees only the handlers that the clock will fire. */
bool may_handlers_emit(const struct simulation *simulation);
