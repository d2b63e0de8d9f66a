/* Textures and samplers. */
#pragma once

#include "runtime/gl/gl_context.h"

/* Binds the image and the unit's sampler to the active unit, whose number is `index`. */
mote_status gl_bind_texture(const struct gl_context *context, mote_renderer *renderer,
                            uint32_t index, const mote_texture_unit *unit, const mote_image *image);
