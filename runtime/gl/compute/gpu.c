/* The public calls that take a device. */
#include "runtime/gl/compute/gpu.h"

#include "base/float_mode.h"
#include "runtime/gl/compute/drawing.h"
#include "runtime/gl/compute/fitness.h"
#include "runtime/gl/compute/self_test.h"
#include "runtime/gl/compute/spawning.h"
#include "runtime/gl/compute/systems.h"

#include <stdio.h>

/* A round of the self-test tries 16,384 sets of operands. */
enum { QUICK_ROUNDS = 1, THOROUGH_ROUNDS = 64 };

/* Without effects on it, a device with a problem calls no OpenGL, and so works in any context. */
static bool is_current(mote_device *base)
{
    const struct gpu_device *device = (const struct gpu_device *)base;
    if ((!device->system_count && device->problem.reason) || gpu_is_current(&device->driver))
        return true;
    gpu_report(&device->driver, "the device's OpenGL context is not current");
    return false;
}

static bool has_linked(mote_device *base, const struct version *version)
{
    bool is_linking = false;
    return gpu_examine((struct gpu_device *)base, version, false, &is_linking) || !is_linking;
}

static void destroy(mote_device *base)
{
    struct gpu_device *device = (struct gpu_device *)base;
    const mote_allocator allocator = device->driver.desc.allocator;
    gpu_free_programs(&device->driver, &device->programs);
    gpu_free(&device->driver, &device->driver.mailbox);
    gpu_free(&device->driver, &device->driver.filler);
    memory_free(&allocator, device->staging.start);
    memory_free(&allocator, device);
}

static void set_problem(struct gpu_device *device, const char *problem)
{
    device->info.problem = device->problem.reason = problem;
}

mote_device *mote_gl_create_device_sized(const mote_device_desc *desc, size_t desc_size)
{
    ENTER_FLOAT_MODE(mote_device *, mote_gl_create_device_sized(desc, desc_size));
    static const struct device_ops ops = {.is_current = is_current,
                                          .has_linked = has_linked,
                                          .destroy = destroy,
                                          .attach = gpu_attach,
                                          .detach = gpu_detach,
                                          .begin_step = gpu_begin_system_step,
                                          .give_births = gpu_give_births,
                                          .end_step = gpu_end_system_step,
                                          .take_report = gpu_take_late_report,
                                          .draw = gpu_draw};
    mote_device_desc ours;
    read_desc(&ours, sizeof ours, desc, desc_size);
    struct gpu_device *device =
        ours.get_proc_address ? memory_zeroed(&ours.allocator, sizeof *device) : NULL;
    if (!device) {
        gpu_report(&(struct gpu_driver){.desc = ours}, "%s",
                   ours.get_proc_address ? "out of memory"
                                         : "the mote_device_desc has no get_proc_address");
        return NULL;
    }
    device->base.ops = &ops;
    atomic_init(&device->base.references, 1);
    device->driver.desc = ours;
    set_problem(device, gpu_load_driver(&device->driver));
    const struct compute_api *gl = &device->driver.gl;
    const char *name = gl->GetString ? (const char *)gl->GetString(GL_RENDERER) : NULL;
    snprintf(device->name, sizeof device->name, "%s", name ? name : "");
    device->info.name = device->name;
    device->info.largest_buffer = device->driver.largest_buffer;
    const struct obstacle *failure =
        device->problem.reason ? NULL : gpu_self_test(device, QUICK_ROUNDS);
    if (failure)
        set_problem(device, failure->reason);
    return &device->base;
}

void mote_device_destroy(mote_device *device)
{
    device_release(device);
}

const mote_device_info *mote_device_get_info(const mote_device *device)
{
    return device ? &((const struct gpu_device *)device)->info : NULL;
}

static mote_status check_device(struct gpu_device *device)
{
    if (!device)
        return MOTE_ERROR_ARGUMENT;
    if (device->problem.reason)
        return gpu_report(&device->driver, "%s", device->problem.reason);
    return is_current(&device->base) ? MOTE_OK : MOTE_ERROR_GRAPHICS;
}

static mote_status report_obstacle(const struct gpu_device *device, const struct obstacle *obstacle)
{
    if (!obstacle)
        return MOTE_OK;
    const mote_status status = gpu_report(&device->driver, "%s", obstacle->reason);
    return obstacle->status == MOTE_OK ? status : obstacle->status;
}

mote_status mote_device_self_test(mote_device *device)
{
    ENTER_FLOAT_MODE(mote_status, mote_device_self_test(device));
    struct gpu_device *self = (struct gpu_device *)device;
    const mote_status status = check_device(self);
    if (status != MOTE_OK)
        return status;
    const struct obstacle *failure = gpu_self_test(self, THOROUGH_ROUNDS);
    if (failure && failure != &out_of_memory)
        set_problem(self, failure->reason);
    return report_obstacle(self, failure);
}

mote_status mote_device_prepare(mote_device *device, mote_program *program)
{
    ENTER_FLOAT_MODE(mote_status, mote_device_prepare(device, program));
    struct gpu_device *self = (struct gpu_device *)device;
    const mote_status status = program ? check_device(self) : MOTE_ERROR_ARGUMENT;
    if (status != MOTE_OK)
        return status;
    struct version *version = program_pin_newest(program);
    const struct obstacle *obstacle = gpu_examine(self, version, true, NULL);
    version_release(version);
    return report_obstacle(self, obstacle);
}
