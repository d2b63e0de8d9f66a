/* Writes a layer's instances into buffers that a renderer draws from. */
#pragma once

#include "runtime/gl/compute/gpu.h"

struct device_batch *gpu_draw(const struct simulation *simulation, struct executor *executor,
                              const float view[4], const struct instance_conversion *conversion);

void gpu_measure_strands(struct executor *executor);
