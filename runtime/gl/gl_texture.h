/* Textures and samplers. */
#pragma once

#include "runtime/gl/gl_context.h"

/* As glTexImage2D takes them. */
struct texel_format {
    GLenum stored, channels, type;
};

/* Fills the bound texture, whatever the host's state for unpacking pixels. `texels` may be null. */
void gl_upload(const struct gl_context *context, struct texel_format format, GLsizei width,
               GLsizei height, const void *texels);

/* What the context's samplers cannot do, and so the shader must. It is all zero for nothing. */
mote_sampler gl_emulated_part(const struct gl_context *context, const mote_sampler *state);

mote_status gl_bind_sampler(const struct gl_context *context, mote_renderer *renderer,
                            uint32_t index, const mote_sampler *state);

/* Binds the image and the unit's sampler to the active unit, whose number is `index`. */
mote_status gl_bind_texture(const struct gl_context *context, mote_renderer *renderer,
                            uint32_t index, const mote_texture_unit *unit, const mote_image *image);
