/* Devices for tests, in a context that needs no display, and reading back what they draw. */
#pragma once

#include "base/gl_api.h"
#include "cli/common/headless.h"

/* HEADLESS_GL(Finish)() */
#define HEADLESS_GL(name) \
    ((__typeof__(gl##name) *)headless_device_desc().get_proc_address("gl" #name))

/* An awkward device has rough quotients and roots, and pages of a tile or two. It also takes the
 * driver to have no limit on loops, as those of real GPUs have none. */
enum device_kind { DEVICE_PLAIN, DEVICE_AWKWARD };

/* A copy of a compute shader, whose quotients and roots are two units in the last place out before
 * they are corrected, as those of a real GPU may be. Free it. */
char *roughen_shader(const char *source);

/* Prints what the driver reports. It ends the program if there is no OpenGL 4.3. */
mote_device_desc test_device_desc(enum device_kind kind);

/* Made when first asked for, and destroyed as the program ends. */
mote_device *test_device(enum device_kind kind);

/* The batch as it would be on the CPU, with its true count. A batch on the CPU is only copied. */
struct fetched_batch {
    mote_batch batch;
    void *arrays[4];
};

struct fetched_batch fetch_batch(const mote_batch *batch);
void free_fetched(struct fetched_batch *fetched);
