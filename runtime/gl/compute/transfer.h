/* Moves a layer's particles between the GPU and the simulation's own executor. */
#pragma once

#include "runtime/gl/compute/gpu.h"

/* Brings the particles to the host's executor. No report may be late. False on failure. */
bool gpu_download(struct gpu_layer *layer);

/* Makes sure that the GPU has the particles, and frees the host's copy. False on failure. */
bool gpu_upload(struct gpu_layer *layer);

/* Marks the host's executor as the one with the particles, and copies its counts and results. */
void gpu_follow_host(struct gpu_layer *layer);
