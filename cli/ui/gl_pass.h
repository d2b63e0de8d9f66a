/* Textures to draw into, and passes that fill one with a fragment shader. */
#pragma once

#include "base/gl_api.h"

#include <stdbool.h>

/* Empty when zeroed. */
struct gl_surface {
    GLuint texture, framebuffer;
    GLenum format;
    int width, height;
};

/* Binds the surface's framebuffer, after making it anew if it differs. True if it did. */
bool gl_surface_fit(const struct gl_api *gl, struct gl_surface *surface, GLenum format, int width,
                    int height);

/* Binds the framebuffer, and sets the viewport to all of it. */
void gl_surface_draw_into(const struct gl_api *gl, const struct gl_surface *surface);

/* The shaders keep to the GLSL that OpenGL 3.3 and WebGL 2 share, so an int is never a float. */
#ifdef __EMSCRIPTEN__
#define GL_PASS_VERSION "#version 300 es\nprecision highp float;\nprecision highp sampler2D;\n"
#else
#define GL_PASS_VERSION "#version 330 core\n"
#endif

/* Each pass's shader starts with this. `uv` runs from 0 to 1 over the viewport. */
#define GL_PASS_HEADER            \
    GL_PASS_VERSION               \
    "uniform sampler2D source;\n" \
    "uniform vec4 settings;\n"    \
    "in vec2 uv;\n"               \
    "out vec4 pixel;\n"

/* Returns 0 on failure, with the driver's complaint in `log`. */
GLuint gl_pass_create(const struct gl_api *gl, const char *fragment_shader,
                      char log[SHADER_LOG_SIZE]);

/* Fills the viewport. `source` is a texture, and goes to unit 0. */
void gl_pass_run(const struct gl_api *gl, GLuint pass, GLuint source, const float settings[4]);
