/* Moves a layer's particles between the GPU and the simulation's own executor. */
#pragma once

#include "runtime/gl/compute/gpu.h"

/* Makes sure that the host's executor has them. No report may be late. False on failure. */
bool gpu_download(struct gpu_layer *layer);

/* Makes sure that the GPU has them, and frees the host's copy. False on failure. */
bool gpu_upload(struct gpu_layer *layer);

/* For when the host's executor is the one that knows best. */
void gpu_follow_host(struct gpu_layer *layer);
