/* The little of OpenGL that the hand-written shaders need, in the headless context. */
#pragma once

#include "base/gl_api.h"

#include <stdbool.h>

/* clang-format off */
#define COMPUTE_FUNCTIONS(X)                                                                       \
    X(BindBuffer) X(BindBufferBase) X(BufferData) X(BufferSubData) X(ClearBufferSubData)           \
    X(CopyBufferSubData) X(CreateShaderProgramv) X(DeleteBuffers) X(DeleteProgram)                 \
    X(DispatchCompute) X(GenBuffers) X(GetBufferSubData) X(GetError) X(GetInteger64v)              \
    X(GetProgramInfoLog) X(GetProgramiv) X(GetString) X(MemoryBarrier) X(UseProgram)
/* clang-format on */

extern struct compute_api {
#define X(name) __typeof__(gl##name) *(name);
    COMPUTE_FUNCTIONS(X)
#undef X
} gl;

enum { GROUP_SIZE = 256 };

/* Opens the context. The folder holds the .glsl files. */
void compute_open(const char *folder);

/* The most bytes that a shader can reach in one buffer. */
size_t largest_buffer(void);

/* A shader of common.glsl and one or two more files, whose main() makes the call. */
GLuint build_kernel(const char *file, const char *second_file, const char *call);

/* Zeroed, and bound to that storage binding. 0 if the driver has no memory for it. */
GLuint create_buffer(GLuint binding, size_t bytes);
void clear_buffer(GLuint buffer, size_t bytes);
void read_buffer(GLuint buffer, size_t offset, void *to, size_t bytes);

/* Enough workgroups for that many items, up to a number that fills any GPU. */
GLuint groups_for(size_t items);

/* Whatever comes next sees what the kernel wrote. */
void dispatch(GLuint kernel, GLuint groups);

/* Bytes read and written in a second, by a shader that only copies. */
double measure_bandwidth(void);
