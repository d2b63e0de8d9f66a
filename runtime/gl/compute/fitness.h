/* Whether a system can run on a device, with which programs, and how much it must wait. */
#pragma once

#include "runtime/gl/compute/gpu.h"

/* Fills in `use` for each kernel that the description runs on the GPU. `kernels` has a zeroed one
 * for each of the version's. */
void gpu_list_kernels(struct gpu_kernel *kernels, const struct gpu_device *device,
                      const struct compute_description *compute,
                      const struct description *description);

/* Null, or why neither the version's system nor those that it plays are to run on the device. It
 * starts to link their programs, and if `waits`, it sees that they do. Otherwise *is_linking tells
 * whether the driver is still at it. */
const struct obstacle *gpu_examine(struct gpu_device *device, const struct version *version,
                                   bool waits, bool *is_linking);

/* See struct device_system. */
uint32_t gpu_most_late_steps(const struct gpu_system *system, const struct version *version);
