/* A step's births, planned and spawned on the GPU. */
#pragma once

#include "runtime/gl/compute/gpu.h"

const struct records *gpu_give_births(struct simulation *simulation);
