/* Writes the part of a fragment shader that samples and combines a pass's textures. */
#pragma once

#include "runtime/gl/gl_shader.h"

/* Defines mote_material(), and for a pass with a surface, mote_material_at(). */
void write_material(const struct shader_recipe *recipe, struct glsl_text *text);
