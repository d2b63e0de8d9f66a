/* Copies of the depth and the colour of the framebuffer that the host has bound. */
#pragma once

#include "runtime/gl/gl_context.h"

enum host_buffer { HOST_DEPTH, HOST_COLOUR };

/* Copies the viewport's part of a buffer to the same place in a texture. The texture is 0 if there
 * is no such buffer. It may bind another texture to the active unit, and turns sRGB encoding off.
 */
mote_status gl_copy_buffer(const struct gl_context *context, mote_renderer *renderer,
                           enum host_buffer buffer, const GLint viewport[4], GLuint *texture);
