/* The real driver behind a layer that can be told to go wrong. */
#pragma once

#include "tests/support/gpu.h"

extern struct faults {
    const char *version;       /* in place of the driver's */
    const char *spoilt, *with; /* text in any shader, and what of the same length replaces it */
    bool is_rough;             /* see roughen_shader */
    bool keeps_shaders;        /* as N.comp, in the scratch folder */
    int64_t largest_buffer;
    long buffers_left; /* after which no memory is to be had; -1 for no end */
    bool is_lost, is_elsewhere, is_still_linking;

    char message[1024];     /* all that the device has reported */
    long buffers, programs; /* that exist */
    long reads;             /* that wait for the GPU */
} faults;

/* Clears the faults. */
mote_device_desc faulty_device_desc(void);
