/* Finds out whether the driver computes as the CPU does, and what its limits are. */
#pragma once

#include "runtime/gl/compute/gpu.h"

/* Tries awkward operands, and that many rounds of random ones. Fills in the limits in the device's
 * info. Gives null, or why no effect can run on the device. Details go to report_error. */
const struct obstacle *gpu_self_test(struct gpu_device *device, uint32_t rounds);
