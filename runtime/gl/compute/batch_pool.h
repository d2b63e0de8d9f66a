/* The buffers that hold instances. They go to a draw list, and come back to be used again. */
#pragma once

#include "runtime/gl/compute/gpu.h"

enum batch_part {
    PART_INSTANCES,
    PART_HEADINGS,
    PART_STRIP,
    PART_EXTRAS,
    PART_COMMAND,
    PART_COUNT
};

/* A batch that is in use keeps its device alive. */
struct gpu_batch {
    struct device_batch base;
    struct gpu_device *device;
    struct gpu_buffer parts[PART_COUNT];
    struct gpu_batch *next_spare;
};

static inline uint32_t extras_of(const struct layer_description *layer)
{
    return layer->shader ? layer->shader->extra_count : 0;
}

/* Gives a batch with room for `most` instances, or null if the host's memory ran out. If a GPU
 * buffer could not be had, the batch is still given, and the driver's `failure` is set. */
struct gpu_batch *gpu_take_batch(const struct gpu_layer *layer, uint32_t most);
void gpu_release_batch(struct device_batch *base);

void gpu_free_spare_batches(struct gpu_device *device);
