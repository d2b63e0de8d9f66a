/* The shader text that joins a ribbon's particles into quads, for GEOMETRY_SEGMENTS. */
#pragma once

#include "runtime/gl/gl_shader.h"

/* Writes the whole vertex shader, which only hands each particle on to the geometry shader. */
void write_segment_end_shader(const struct shader_recipe *recipe, struct glsl_text *text);

/* Declares the geometry shader's inputs, and the functions that find a segment's sides. */
void declare_segment(const struct shader_recipe *recipe, struct glsl_text *text);

/* These two go in main(), around the code for one corner. That code finds all that it would in the
 * vertex shader of any other geometry. */
void begin_segment_corners(const struct shader_recipe *recipe, struct glsl_text *text);
void end_segment_corners(struct glsl_text *text);
