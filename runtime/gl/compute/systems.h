/* A simulation's life on the device: the operations of the same names in struct device_ops. */
#pragma once

#include "runtime/gl/compute/gpu.h"

void gpu_attach(mote_device *base, struct simulation *simulation);
void gpu_detach(struct simulation *simulation, bool keeps_particles);

bool gpu_begin_system_step(struct simulation *simulation);
void gpu_end_system_step(struct simulation *simulation);
const struct buffer *gpu_take_late_report(struct simulation *simulation, uint32_t most_left);
