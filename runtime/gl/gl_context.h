/* The functions and limits of the host's OpenGL context. */
#pragma once

#include "base/gl_api.h"
#include "runtime/gl/renderer.h"

struct gl_context {
    void *handle; /* the platform's */
    struct gl_api gl;
    /* Null before OpenGL 4.0, where all colour buffers blend alike. */
    PFNGLBLENDFUNCSEPARATEIPROC BlendFuncSeparatei;
    PFNGLBLENDEQUATIONSEPARATEIPROC BlendEquationSeparatei;
    bool is_compatibility_profile;
    bool is_software;
    GLint max_texture_side, max_colour_buffers;
    GLfloat max_anisotropy; /* 0 without the extension */
};

/* Describes the current context. False, with the error set, if there is none or it is too old. */
bool gl_context_load(struct gl_context *context, const struct renderer_platform *platform);
