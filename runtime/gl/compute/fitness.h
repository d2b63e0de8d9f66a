/* Whether a system can run on a device, with which programs, and how much it must wait. */
#pragma once

#include "runtime/gl/compute/gpu.h"

/* Fills in those of the system's zeroed kernels that run on the GPU, and makes it a user of their
 * programs. False if memory ran out. */
bool gpu_take_kernels(struct gpu_system *system, const struct compute_description *compute);

/* Gives what keeps the version's system, or one that it plays, off the device; or null. It starts
 * to link their programs. With `waits` it finishes the links, and otherwise *is_linking tells
 * whether the driver is still at work. */
const struct obstacle *gpu_examine(struct gpu_device *device, const struct version *version,
                                   bool waits, bool *is_linking);

/* See struct device_system. */
uint32_t gpu_most_late_steps(const struct gpu_system *system, const struct version *version);
