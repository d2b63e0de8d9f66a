#include "runtime/gl/compute/batch_pool.h"

enum { COMMAND_WORDS = 5 };

void gpu_release_batch(struct device_batch *base)
{
    struct gpu_batch *batch = (struct gpu_batch *)base;
    struct gpu_device *device = batch->device;
    batch->next_spare = device->spare_batches;
    device->spare_batches = batch;
    if (!device->system_count)
        gpu_free_spare_batches(device);
    device_release(&device->base);
}

void gpu_free_spare_batches(struct gpu_device *device)
{
    for (struct gpu_batch *batch; (batch = device->spare_batches);) {
        device->spare_batches = batch->next_spare;
        for (size_t i = 0; i < PART_COUNT; i++)
            gpu_free(&device->driver, &batch->parts[i]);
        memory_free(&device->driver.desc.allocator, batch);
    }
}

/* Takes the smallest spare batch that is large enough, or else the largest, so that few grow. */
static struct gpu_batch *take_spare(struct gpu_device *device, uint64_t size)
{
    struct gpu_batch **best = &device->spare_batches;
    if (!*best)
        return memory_zeroed(&device->driver.desc.allocator, sizeof **best);
    for (struct gpu_batch **link = best; *link; link = &(*link)->next_spare) {
        const uint64_t own = (*link)->parts[PART_INSTANCES].size;
        const uint64_t other = (*best)->parts[PART_INSTANCES].size;
        if (other < size ? own > other : own >= size && own < other)
            best = link;
    }
    struct gpu_batch *batch = *best;
    *best = batch->next_spare;
    return batch;
}

struct gpu_batch *gpu_take_batch(const struct gpu_layer *layer, uint32_t most)
{
    struct gpu_device *device = layer->system->device;
    const mote_shape shape = layer->base.layer->billboard.shape;
    const uint64_t count = most;
    const uint64_t sizes[PART_COUNT] = {
        [PART_INSTANCES] = count * sizeof(mote_instance),
        [PART_HEADINGS] =
            has_headings(shape) || has_orientations(shape) ? count * sizeof(mote_heading) : 0,
        [PART_STRIP] = shape == MOTE_SHAPE_STRIP ? count * sizeof(mote_strip_point) : 0,
        [PART_EXTRAS] = word_bytes(count * extras_of(layer->base.layer)),
        [PART_COMMAND] = word_bytes(COMMAND_WORDS)};
    struct gpu_batch *batch = take_spare(device, sizes[PART_INSTANCES]);
    if (!batch) {
        gpu_fail(&device->driver, &out_of_memory);
        return NULL;
    }
    GLuint names[PART_COUNT] = {0};
    for (size_t i = 0; i < PART_COUNT; i++)
        if (sizes[i] &&
            gpu_reserve(&device->driver, &batch->parts[i], sizes[i], BUFFER_TO_OVERWRITE))
            names[i] = batch->parts[i].name;
    batch->device = device;
    batch->base = (struct device_batch){.buffers = {names[PART_INSTANCES], names[PART_HEADINGS],
                                                    names[PART_STRIP], names[PART_EXTRAS],
                                                    names[PART_COMMAND]},
                                        .most = most,
                                        .release = gpu_release_batch};
    device_retain(&device->base);
    return batch;
}
