/* The OpenGL functions that are used. They are found at run time, so nothing links to libGL. */
#pragma once

#include <stdbool.h>

/* The prototypes only lend their types. */
#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>

/* clang-format off */
#define GL_FUNCTIONS(X) \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindSampler) X(BindTexture)                   \
    X(BindVertexArray) X(BlendEquationSeparate) X(BlendFuncSeparate) X(BufferData) X(ColorMaski)   \
    X(CompileShader) X(CreateProgram) X(CreateShader) X(CullFace) X(DeleteBuffers)                 \
    X(DeleteProgram) X(DeleteSamplers) X(DeleteShader) X(DeleteTextures) X(DeleteVertexArrays)     \
    X(DepthFunc) X(DepthMask) X(Disable) X(DisableVertexAttribArray) X(Disablei)                   \
    X(DrawArraysInstanced) X(DrawElements) X(Enable) X(EnableVertexAttribArray) X(Enablei)         \
    X(FrontFace) X(GenBuffers) X(GenSamplers) X(GenTextures) X(GenVertexArrays) X(GenerateMipmap)  \
    X(GetBooleani_v) X(GetFloatv) X(GetIntegerv) X(GetProgramInfoLog) X(GetProgramiv)              \
    X(GetShaderInfoLog) X(GetShaderiv) X(GetString) X(GetUniformLocation) X(IsEnabled)             \
    X(IsEnabledi) X(IsProgram) X(LinkProgram) X(PixelStorei) X(PolygonMode) X(PolygonOffset)       \
    X(SamplerParameterf) X(SamplerParameterfv) X(SamplerParameteri) X(ShaderSource) X(TexImage2D)  \
    X(Uniform1iv) X(Uniform4fv) X(UniformMatrix4fv) X(UseProgram) X(VertexAttribDivisor)           \
    X(VertexAttribIPointer) X(VertexAttribPointer)
/* clang-format on */

struct gl_api {
#define X(name) __typeof__(gl##name) *(name);
    GL_FUNCTIONS(X)
#undef X
    /* Null before OpenGL 4.0, where all colour buffers blend alike. */
    PFNGLBLENDFUNCSEPARATEIPROC BlendFuncSeparatei;
    PFNGLBLENDEQUATIONSEPARATEIPROC BlendEquationSeparatei;
    bool is_compatibility_profile;
    bool is_software;
    GLint max_texture_side, max_colour_buffers;
    GLfloat max_anisotropy; /* 0 without the extension */
};

/* For the current context. Sets SDL's error if it is too old. */
bool gl_api_load(struct gl_api *gl);
