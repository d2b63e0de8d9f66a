/* Shader text that grows as it is written. */
#pragma once

#include "base/hints.h"
#include "runtime/gl/growable.h"

/* Start with only the allocator set, and free `bytes` afterwards. */
struct glsl_text {
    const mote_allocator *allocator;
    struct growable bytes;
    size_t length;
    bool has_failed; /* memory ran out, so the text is incomplete */
};

PRINTF_LIKE(2, 3) void glsl_add(struct glsl_text *text, const char *format, ...);
