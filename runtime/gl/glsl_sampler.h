/* Reading a texture unit, with the border and the mip bias that OpenGL ES's samplers lack. */
#pragma once

#include "runtime/gl/gl_shader.h"

/* Defines sampleN, sample_slopesN and sample_levelN for unit N. They are GLSL's texture,
 * textureGrad and textureLod, and also do what is in `emulated`. */
void write_sampler(const mote_sampler *emulated, unsigned unit, struct glsl_text *text);

/* Whether there is anything for those functions to add. */
bool is_emulated(const mote_sampler *emulated);
