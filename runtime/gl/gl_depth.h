/* What OpenGL's state shows of how the host uses its depth buffer. */
#pragma once

#include "runtime/gl/gl_context.h"

struct gl_depth {
    mote_conventions implied; /* with zero for what the state does not show */
    GLfloat range[2];         /* as given to glDepthRange */
    GLint function;
    bool is_inverted;    /* glDepthRange runs backwards */
    bool looks_standard; /* it is cleared to 1, and the test passes what is less */
};

struct gl_depth gl_read_depth(const struct gl_context *context);
