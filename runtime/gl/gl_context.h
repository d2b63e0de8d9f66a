/* The functions and limits of the host's OpenGL context. */
#pragma once

#include "base/gl_api.h"
#include "runtime/gl/renderer.h"

/* State that only some contexts have. Asking any other about it is an error. */
enum gl_feature {
    FEATURE_LEGACY = 1, /* the compatibility profile */
    FEATURE_CLIP_CONTROL = 2,
    FEATURE_DEPTH_BOUNDS = 4,
    FEATURE_CONSERVATIVE_NV = 8,
    FEATURE_CONSERVATIVE_INTEL = 16,
    FEATURE_SEPARATE_CLAMP = 32
};

struct gl_context {
    void *handle; /* from get_current_context; null without that */
    struct gl_api gl;
    /* Each of these is null if the context lacks it. Without the first three, all colour buffers
     * blend alike. */
    PFNGLBLENDFUNCSEPARATEIPROC BlendFuncSeparatei;
    PFNGLBLENDEQUATIONIPROC BlendEquationi;
    PFNGLBLENDEQUATIONSEPARATEIPROC BlendEquationSeparatei;
    PFNGLPOLYGONOFFSETCLAMPPROC PolygonOffsetClamp;
    PFNGLPAUSETRANSFORMFEEDBACKPROC PauseTransformFeedback;
    PFNGLRESUMETRANSFORMFEEDBACKPROC ResumeTransformFeedback;
    __typeof__(glPixelTransferf) *PixelTransferf;
    __typeof__(glGetTexEnvfv) *GetTexEnvfv;
    __typeof__(glTexEnvf) *TexEnvf;
    unsigned features;
    bool is_software;
    GLint max_texture_side, max_colour_buffers;
    GLfloat max_anisotropy; /* 0 without the extension */
};

/* Describes the current context. Fails if there is none, or if it is too old. */
mote_status gl_context_load(struct gl_context *context, const mote_renderer_desc *desc);
