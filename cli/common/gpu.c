#include "cli/common/gpu.h"

#include "cli/common/headless.h"

static void print_report(void *context, const char *message)
{
    (void)context;
    print_warning("%s", message);
}

mote_device *open_device(mote_device_desc desc)
{
    desc.report_error = print_report;
    mote_device *device = mote_gl_create_device(&desc);
    if (!device)
        warn_of_running_on_cpu(mote_status_text(MOTE_ERROR_MEMORY));
    return device;
}

mote_device *open_headless_device(void)
{
    const char *problem = headless_open();
    if (problem) {
        warn_of_running_on_cpu(problem);
        return NULL;
    }
    mote_device_desc desc = headless_device_desc();
    desc.resets_gl_state = true; /* nothing else uses this context */
    return open_device(desc);
}
