/* Runs a kernel over a layer, with the passes that add up its sums and route its records. */
#pragma once

#include "runtime/gl/compute/gpu.h"

/* Makes room for a run on at most that many particles, with the step's orders and events. */
bool gpu_reserve_kernel(const struct gpu_layer *layer, const struct gpu_kernel *kernel,
                        uint32_t most);

/* The caller gives the dispatch what the kernel's role needs, and this adds the rest. */
void gpu_run_kernel(const struct gpu_layer *layer, const struct gpu_kernel *kernel, uint32_t most,
                    struct gpu_dispatch *dispatch);

/* Adds to the step's orders any of the simulation's orders that the GPU lacks. */
void gpu_append_orders(struct gpu_system *system, const struct simulation *simulation);

/* How many of the step's orders, and words of its events, there can be so far. */
uint32_t gpu_order_capacity(const struct gpu_system *system);
uint32_t gpu_event_capacity(const struct gpu_system *system);
