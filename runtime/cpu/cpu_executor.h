/* The executor that keeps particles in the host's memory. Its structs go in zeroed memory that the
 * caller provides, so that a small effect is one block. */
#pragma once

#include "runtime/program/executor.h"

/* What one simulation's CPU executors share. */
struct cpu_device;
size_t cpu_device_size(void);
void cpu_device_begin(struct cpu_device *device, const struct kernel_context *context);
void cpu_device_end(struct cpu_device *device);

/* Changes to other kernels, which must give the same bits as the present ones. */
void cpu_device_use(struct cpu_device *device, kernel_function *const *kernels);

/* The system's own kernels run on the CPU, wherever the particles are. */
const struct records *cpu_run_system_kernel(struct cpu_device *device, uint32_t kernel,
                                            uint32_t firing);

size_t cpu_executor_size(const struct layer_description *layer);
void cpu_executor_begin(struct executor *executor, struct cpu_device *device,
                        const struct layer_description *layer);
