/* The functions and limits of the host's OpenGL context. */
#pragma once

#include "base/gl_api.h"
#include "runtime/gl/renderer.h"

/* State that only some contexts have. Asking any other about it is an error. */
enum gl_feature {
    FEATURE_DESKTOP = 1 << 0, /* not OpenGL ES, of which WebGL is a kind */
    FEATURE_LEGACY = 1 << 1,  /* the compatibility profile */
    FEATURE_WEB = 1 << 2,
    FEATURE_BORDER = 1 << 3,
    FEATURE_CLIP_CONTROL = 1 << 4,
    FEATURE_CLIP_DISTANCES = 1 << 5,
    FEATURE_CONSERVATIVE_INTEL = 1 << 6,
    FEATURE_CONSERVATIVE_NV = 1 << 7,
    FEATURE_DEPTH_BOUNDS = 1 << 8,
    FEATURE_DEPTH_CLAMP = 1 << 9,
    FEATURE_FLOAT_FILTER = 1 << 10, /* textures of 32-bit floats can be filtered */
    FEATURE_SAMPLE_MASK = 1 << 11,
    FEATURE_SEPARATE_CLAMP = 1 << 12,
    FEATURE_SRGB_CONTROL = 1 << 13, /* without it, an sRGB buffer always encodes */
    FEATURE_GPU_BATCHES = 1 << 14   /* OpenGL 4.3 */
};

#define OPTIONAL_FUNCTION(name) __typeof__(gl##name) *name

struct gl_context {
    void *handle; /* from get_current_context; null without that */
    struct gl_api gl;
    /* Each function from here on is null if the context lacks it. Without these five, all colour
     * buffers are masked alike, and either all or none of them blend. */
    OPTIONAL_FUNCTION(ColorMaski);
    OPTIONAL_FUNCTION(GetBooleani_v);
    OPTIONAL_FUNCTION(Enablei);
    OPTIONAL_FUNCTION(Disablei);
    OPTIONAL_FUNCTION(IsEnabledi);
    /* Without these three, all that blend do so alike. */
    OPTIONAL_FUNCTION(BlendFuncSeparatei);
    OPTIONAL_FUNCTION(BlendEquationi);
    OPTIONAL_FUNCTION(BlendEquationSeparatei);
    void(APIENTRY *PolygonOffsetClamp)(GLfloat factor, GLfloat units, GLfloat clamp);
    OPTIONAL_FUNCTION(PolygonMode);
    OPTIONAL_FUNCTION(GetTexLevelParameteriv);
    OPTIONAL_FUNCTION(PauseTransformFeedback);
    OPTIONAL_FUNCTION(ResumeTransformFeedback);
    OPTIONAL_FUNCTION(PixelTransferf);
    OPTIONAL_FUNCTION(GetTexEnvfv);
    OPTIONAL_FUNCTION(TexEnvf);
    /* These five come with FEATURE_GPU_BATCHES. */
    OPTIONAL_FUNCTION(BindVertexBuffer);
    OPTIONAL_FUNCTION(CopyBufferSubData);
    OPTIONAL_FUNCTION(DrawArraysIndirect);
    OPTIONAL_FUNCTION(DrawElementsIndirect);
    OPTIONAL_FUNCTION(MemoryBarrier);
    unsigned features;
    bool is_software;
    GLint max_texture_side, max_colour_buffers;
    GLfloat max_anisotropy; /* 0 without the extension */
};

/* Describes the current context. Fails if there is none, or if it is too old. */
mote_status gl_context_load(struct gl_context *context, const mote_renderer_desc *desc);

/* Whether the context has every one of the features. */
static inline bool gl_has(const struct gl_context *context, unsigned features)
{
    return (features & ~context->features) == 0;
}
