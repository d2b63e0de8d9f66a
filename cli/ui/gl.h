/* The OpenGL functions that a screen calls. They are looked up, so that the program starts on a
 * machine that has none. */
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>

/* clang-format off */
#define GL_FUNCTIONS(X)                                                                           \
    X(AttachShader) X(BindBuffer) X(BindFramebuffer) X(BindRenderbuffer) X(BindTexture)           \
    X(BindVertexArray) X(BlendFunc) X(BufferData) X(CheckFramebufferStatus) X(Clear)              \
    X(ClearColor) X(CompileShader) X(CreateProgram) X(CreateShader) X(Disable) X(DrawArrays)      \
    X(Enable) X(EnableVertexAttribArray) X(Finish) X(FramebufferRenderbuffer) X(GenBuffers)       \
    X(GenFramebuffers) X(GenRenderbuffers) X(GenTextures) X(GenVertexArrays) X(GetError)          \
    X(GetProgramiv) X(GetUniformLocation) X(LinkProgram) X(ReadPixels) X(RenderbufferStorage)     \
    X(Scissor) X(ShaderSource) X(TexImage2D) X(TexParameteri) X(Uniform2f) X(UseProgram)          \
    X(VertexAttribPointer) X(Viewport)
/* clang-format on */

struct gl_functions {
#define DECLARE(name) __typeof__(gl##name) *(name);
    GL_FUNCTIONS(DECLARE)
#undef DECLARE
};
