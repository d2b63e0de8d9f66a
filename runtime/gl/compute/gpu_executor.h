/* The executor of a layer on the GPU. */
#pragma once

#include "runtime/gl/compute/gpu.h"

/* `host` is the simulation's own executor, which has the particles. */
void gpu_executor_begin(struct gpu_layer *layer, struct gpu_system *system, struct executor *host);

/* Makes room for the layer's next update. False on failure. */
bool gpu_reserve_update(const struct gpu_layer *layer);

/* Runs the update to no effect, but that the report tells if the driver cut its loops short. */
void gpu_rehearse_update(const struct gpu_layer *layer);
