/* The functions that the renderer and the program call, of those that OpenGL 3.3 and ES 3.0 share.
 * They are looked up at run time, so that nothing links to libGL, and a machine may have none. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* Otherwise these headers include <windows.h>, which is slow and makes a macro of MemoryBarrier. */
#if defined(_WIN32) && !defined(APIENTRY)
#define APIENTRY __stdcall
#define WINGDIAPI
#endif

/* The prototypes only lend their types. */
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

/* clang-format off */
#define GL_FUNCTIONS(X)                                                                            \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindFramebuffer) X(BindRenderbuffer)          \
    X(BindSampler) X(BindTexture) X(BindVertexArray) X(BlendEquation) X(BlendEquationSeparate)     \
    X(BlendFunc) X(BlendFuncSeparate) X(BlitFramebuffer) X(BufferData) X(CheckFramebufferStatus)   \
    X(Clear) X(ClearColor) X(ColorMask) X(CompileShader) X(CopyTexSubImage2D) X(CreateProgram)     \
    X(CreateShader) X(CullFace) X(DeleteBuffers) X(DeleteFramebuffers) X(DeleteProgram)            \
    X(DeleteSamplers) X(DeleteShader) X(DeleteTextures) X(DeleteVertexArrays) X(DepthFunc)         \
    X(DepthMask) X(Disable) X(DisableVertexAttribArray) X(DrawArrays) X(DrawArraysInstanced)       \
    X(DrawBuffers) X(DrawElements) X(DrawElementsInstanced) X(Enable) X(EnableVertexAttribArray)   \
    X(Finish) X(FramebufferRenderbuffer) X(FramebufferTexture2D) X(FrontFace) X(GenBuffers)        \
    X(GenFramebuffers) X(GenRenderbuffers) X(GenSamplers) X(GenTextures) X(GenVertexArrays)        \
    X(GenerateMipmap) X(GetBooleanv) X(GetError) X(GetFloatv)                                      \
    X(GetFramebufferAttachmentParameteriv) X(GetIntegeri_v) X(GetIntegerv) X(GetProgramInfoLog)    \
    X(GetProgramiv) X(GetShaderInfoLog) X(GetShaderiv) X(GetString) X(GetStringi)                  \
    X(GetUniformLocation) X(IsEnabled) X(IsProgram) X(IsTexture) X(LinkProgram) X(PixelStorei)     \
    X(PolygonOffset) X(ReadBuffer) X(ReadPixels) X(RenderbufferStorage) X(SamplerParameterf)       \
    X(SamplerParameterfv) X(SamplerParameteri) X(Scissor) X(ShaderSource) X(TexImage2D)            \
    X(TexParameteri) X(Uniform1iv) X(Uniform2f) X(Uniform4fv) X(UniformMatrix4fv) X(UseProgram)    \
    X(VertexAttribDivisor) X(VertexAttribIPointer) X(VertexAttribPointer) X(Viewport)
/* clang-format on */

struct gl_api {
#define X(name) __typeof__(gl##name) *(name);
    GL_FUNCTIONS(X)
#undef X
};

/* Returns the name of the first function that is missing, or null. */
static inline const char *gl_api_load(struct gl_api *gl, void *(*get_proc_address)(const char *))
{
    const char *missing = NULL;
#define X(name)                                                                       \
    if (!missing && !(gl->name = (__typeof__(gl->name))get_proc_address("gl" #name))) \
        missing = "gl" #name;
    GL_FUNCTIONS(X)
#undef X
    return missing;
}

/* It takes the two functions, and not a gl_api, so that any table of functions can serve. */
static inline bool gl_has_extension(__typeof__(glGetIntegerv) *get_integers,
                                    __typeof__(glGetStringi) *get_string, const char *name)
{
    GLint count = 0;
    get_integers(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++) {
        const char *extension = (const char *)get_string(GL_EXTENSIONS, (GLuint)i);
        if (extension && strcmp(extension, name) == 0)
            return true;
    }
    return false;
}

enum { SHADER_LOG_SIZE = 256 };

struct gl_stage {
    GLenum type;
    const char *source;
};

/* Compiles and links. Returns 0 on failure, with the driver's complaint in `log`. */
static inline GLuint gl_build_stages(const struct gl_api *gl, const struct gl_stage *stages,
                                     size_t count, char log[SHADER_LOG_SIZE])
{
    const GLuint program = gl->CreateProgram();
    GLint is_ok = GL_TRUE;
    for (size_t i = 0; i < count && is_ok; i++) {
        const GLuint shader = gl->CreateShader(stages[i].type);
        gl->ShaderSource(shader, 1, &stages[i].source, NULL);
        gl->CompileShader(shader);
        gl->GetShaderiv(shader, GL_COMPILE_STATUS, &is_ok);
        /* A driver need not repeat a shader's complaint in the program's log. */
        gl->GetShaderInfoLog(shader, SHADER_LOG_SIZE, NULL, log);
        gl->AttachShader(program, shader);
        gl->DeleteShader(shader);
    }
    if (is_ok) {
        gl->LinkProgram(program);
        gl->GetProgramiv(program, GL_LINK_STATUS, &is_ok);
        gl->GetProgramInfoLog(program, SHADER_LOG_SIZE, NULL, log);
    }
    if (is_ok)
        return program;
    gl->DeleteProgram(program);
    return 0;
}

static inline GLuint gl_build_program(const struct gl_api *gl, const char *vertex_shader,
                                      const char *fragment_shader, char log[SHADER_LOG_SIZE])
{
    const struct gl_stage stages[] = {{GL_VERTEX_SHADER, vertex_shader},
                                      {GL_FRAGMENT_SHADER, fragment_shader}};
    return gl_build_stages(gl, stages, 2, log);
}
