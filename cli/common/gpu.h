/* Finding a device for --gpu. To find none is no failure: the effects then run on the CPU. */
#pragma once

#include "cli/common/terminal.h"

#include <mote_gl.h>

/* Both are null if there is none, after a warning that says why. The first works in the current
 * context, and needs the description's two functions for it. */
mote_device *open_device(mote_device_desc desc);
mote_device *open_headless_device(void);

static inline void warn_of_running_on_cpu(const char *reason)
{
    print_warning("running on the CPU: %s", reason);
}
