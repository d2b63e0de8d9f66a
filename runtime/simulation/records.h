/* Doing what kernels ask for: emit, start, play, notify, signal, enable and disable. */
#pragma once

#include "runtime/simulation/simulation.h"

/* In the order of the particles. */
void perform_records(struct simulation *simulation, const struct records *records);
