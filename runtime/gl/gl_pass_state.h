/* The part of OpenGL's fixed state that a material's pass decides. */
#pragma once

#include "runtime/gl/gl_context.h"

/* Blending and the colour mask are those of the first colour buffer. */
struct gl_pass_state {
    GLint blend_factors[4], blend_equations[2];
    GLint depth_function, depth_mask, cull_face;
    GLfloat offset_factor, offset_units, offset_clamp;
    GLboolean colour_mask[4];
    bool blends, tests_depth, culls, offsets_depth, encodes_srgb;
};

void gl_read_pass_state(const struct gl_context *context, struct gl_pass_state *state);
void gl_write_pass_state(const struct gl_context *context, const struct gl_pass_state *state);

/* Sets all the buffers' masks where the context has no mask for each. */
void gl_set_colour_mask(const struct gl_context *context, GLuint buffer, const GLboolean mask[4]);

/* With `premultiplied`, the shader has already worked the pass's blend into its output. */
void gl_set_pass_state(const struct gl_context *context, const struct gl_pass_state *host,
                       const struct draw_call *call, bool premultiplied);
