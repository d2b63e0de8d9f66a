/* Copies of the depth and the colour of the framebuffer that the host has bound. */
#pragma once

#include "runtime/gl/gl_context.h"

enum host_buffer { HOST_DEPTH, HOST_COLOUR };

/* A texture that has one of the host's buffers. Each member is 0 for none, or if it is not known.
 */
struct scene_texture {
    GLuint name;
    GLenum format;
};

/* Copies the viewport's part of a buffer to the same place in a texture, if there is such a buffer.
 * It may bind another texture to the active unit, and turn sRGB encoding off. */
mote_status gl_copy_buffer(const struct gl_context *context, mote_renderer *renderer,
                           enum host_buffer buffer, const GLint viewport[4],
                           struct scene_texture *texture);

bool gl_is_target_srgb(const struct gl_context *context);

/* Whether the texture is that very buffer. */
bool gl_is_attached(const struct gl_context *context, enum host_buffer buffer, GLuint texture);
