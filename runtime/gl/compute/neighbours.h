/* The grid that `neighbours` searches. */
#pragma once

#include "runtime/gl/compute/gpu.h"

bool gpu_reserve_grid(const struct gpu_layer *layer);

/* Takes the layer's snapshot, and sorts it into cells. The grid lasts until the next is built. */
void gpu_build_grid(const struct gpu_layer *layer);

/* Adds what an update needs to search the grid. */
void gpu_offer_grid(const struct gpu_layer *layer, struct gpu_dispatch *dispatch);
