/* Saving and restoring the host's OpenGL state. */
#pragma once

#include "runtime/gl/gl_pass_state.h"
#include "runtime/gl/gl_shader.h"

/* As many as OpenGL has names for. */
enum { MAX_COLOUR_BUFFERS = GL_DRAW_BUFFER15 - GL_DRAW_BUFFER0 + 1 };

struct gl_host_state {
    struct gl_pass_state pass;
    uint32_t capabilities;   /* a bit for each of unwanted_capabilities that was enabled */
    uint32_t masked_buffers; /* a bit for each colour buffer in use, after the first */
    GLboolean colour_masks[MAX_COLOUR_BUFFERS][4];
    GLint other_blends[MAX_COLOUR_BUFFERS - 1][6]; /* four factors and two equations */
    uint32_t other_blend_count;
    GLenum draw_buffers[MAX_COLOUR_BUFFERS];
    GLsizei draw_buffer_count; /* 0 unless some of them have been left out */
    GLint program, vertex_array, array_buffer, active_texture, front_face, polygon_modes[2];
    GLint indirect_buffer;
    GLint textures[UNIT_COUNT], samplers[UNIT_COUNT];
    GLfloat mip_biases[UNIT_COUNT]; /* the compatibility profile has one for each unit */
    uint32_t saved_units;           /* a bit for each */
    bool saved_indirect_buffer;
    bool is_assumed;    /* these are OpenGL's defaults, and not what the host had */
    bool was_capturing; /* transform feedback was active, and not paused */
};

/* Saves the host's state, and disables what would spoil the picture. */
void gl_save_state(const struct gl_context *context, struct gl_host_state *host);

/* The same without a query: it takes the host's state to be OpenGL's defaults, but for the depth
 * function. */
void gl_assume_state(const struct gl_context *context, struct gl_host_state *host,
                     GLint depth_function);

/* Activates a texture unit, and saves its bindings the first time. */
void gl_activate_unit(const struct gl_context *context, struct gl_host_state *host, uint32_t unit);

/* Binds the buffer of an indirect draw, and saves that binding the first time. */
void gl_bind_command(const struct gl_context *context, struct gl_host_state *host, GLuint buffer);

void gl_restore_state(const struct gl_context *context, const struct gl_host_state *host);
