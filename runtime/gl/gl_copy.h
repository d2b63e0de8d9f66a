/* Copies of the depth and the colour of the framebuffer that the host has bound. */
#pragma once

#include "runtime/gl/gl_context.h"

enum host_buffer { HOST_DEPTH, HOST_COLOUR };

/* A texture that holds one of the host's buffers. */
struct scene_texture {
    GLuint name;   /* 0 if there is none */
    GLenum format; /* 0 if it is not known */
};

/* Copies the viewport's part of a buffer to the same place in a texture, if there is such a buffer.
 * It may bind another texture to the active unit, and turn sRGB encoding off. */
mote_status gl_copy_buffer(const struct gl_context *context, mote_renderer *renderer,
                           enum host_buffer buffer, const GLint viewport[4],
                           struct scene_texture *texture);

/* These two ask of the framebuffer that is drawn into. */
bool gl_has_depth_buffer(const struct gl_context *context);
bool gl_is_target_srgb(const struct gl_context *context);

/* Whether the texture is what the framebuffer has attached as that buffer. */
bool gl_is_attached(const struct gl_context *context, enum host_buffer buffer, GLuint texture);
