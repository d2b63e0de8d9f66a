/* What kernels read besides their particles. The state and the tables that change with it are in
 * one buffer. Images, meshes and the sites' routes are in another, the assets. */
#pragma once

#include "runtime/gl/compute/gpu.h"

/* Uploads whatever the host has changed. Call it before a step's passes, or a drawing's. */
void gpu_send_assets(struct gpu_system *system, const struct simulation *simulation);

/* Uploads the state if it has changed. Call it before each kernel. */
void gpu_send_state(struct gpu_system *system);

/* Whether a record of that site in that kernel stays on the GPU, as orders. What is emitted at
 * birth waits a step, and may be saved or reloaded meanwhile, so it goes to the CPU. */
static inline bool makes_orders(const struct kernel_use *use, const struct site_description *site)
{
    return site->kind == SITE_EMIT && !is_spawn(use);
}
