/* A device runs a simulation's particles somewhere other than on the CPU. libmote-gl has the one
 * kind, and libmote knows it only by these operations.
 *
 * Attaching puts the device's executors in front of the CPU's, which from then on only hold a copy
 * of the particles while the host reads, writes, saves or reloads them. The device also takes over
 * the births: it keeps what particles `emit`, shares out the quota, and spawns. So a step need not
 * wait for it, and the simulation learns what happened from reports, one for each step.
 */
#pragma once

#include "runtime/simulation/simulation.h"

struct mote_device {
    const struct device_ops *ops;
    atomic_uint references;
};

/* The start of a device's own struct for each simulation. Only the device writes to it. */
struct device_system {
    const struct device_ops *ops;
    uint32_t late_steps; /* steps whose reports the simulation has yet to take */
    /* The limit on `late_steps` after a step. With 1, each step has the report of the one before.
     * With 0, the passes wait too: they give their records at once, and keep the counts exact. */
    uint32_t most_late_steps;
};

/* Operations that are given a simulation may set its `cpu_reason`, and its account's
 * `device_fault`. If the context is lost, take_report detaches the simulation. */
struct device_ops {
    bool (*is_current)(mote_device *device);
    /* Starts to link the version's shaders. False while the driver is still linking. */
    bool (*has_linked)(mote_device *device, const struct version *version);
    void (*destroy)(mote_device *device);

    /* Takes over the simulation's particles, or else sets its `cpu_reason`. */
    void (*attach)(mote_device *device, struct simulation *simulation);
    /* Gives the simulation its own executors back, with the particles or with none. To keep them,
     * no report may be late. */
    void (*detach)(struct simulation *simulation, bool keeps_particles);

    /* After the system's handlers, and before the first layer's update. False, with nothing done,
     * if the simulation must go on on the CPU. */
    bool (*begin_step)(struct simulation *simulation);
    /* Spawns what the emitters and the orders want, in place of `reserve` and `spawn`. */
    const struct records *(*give_births)(struct simulation *simulation);
    void (*end_step)(struct simulation *simulation);
    /* Unless at most `most_left` steps are late, brings the executors up to the end of the oldest
     * late step, and gives the messages that particles notified in that step. */
    const struct buffer *(*take_report)(struct simulation *simulation, uint32_t most_left);

    /* As an executor's `draw`. Null if a buffer could not be had. */
    struct device_batch *(*draw)(const struct simulation *simulation, struct executor *executor,
                                 const float view[4], const struct instance_conversion *conversion);
};

static inline bool is_in_wrong_context(mote_device *device)
{
    return device && !device->ops->is_current(device);
}

static inline mote_device *device_retain(mote_device *device)
{
    if (device)
        atomic_fetch_add_explicit(&device->references, 1, memory_order_relaxed);
    return device;
}

static inline void device_release(mote_device *device)
{
    if (device && atomic_fetch_sub_explicit(&device->references, 1, memory_order_acq_rel) == 1)
        device->ops->destroy(device);
}
