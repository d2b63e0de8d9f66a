#include "tests/runtime/gl/compute/faulty_gl.h"

#include "tests/support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct faults faults;

static GLenum pending_error;

static const GLubyte *APIENTRY get_string(GLenum name)
{
    return name == GL_VERSION && faults.version ? (const GLubyte *)faults.version
                                                : HEADLESS_GL(GetString)(name);
}

static void APIENTRY get_integer64(GLenum name, GLint64 *value)
{
    HEADLESS_GL(GetInteger64v)(name, value);
    if (name == GL_MAX_SHADER_STORAGE_BLOCK_SIZE && faults.largest_buffer)
        *value = faults.largest_buffer;
}

static void APIENTRY shader_source(GLuint shader, GLsizei count, const GLchar *const *texts,
                                   const GLint *lengths)
{
    char *text = faults.is_rough ? roughen_shader(texts[0]) : strdup(texts[0]);
    char *place = text && faults.spoilt ? strstr(text, faults.spoilt) : NULL;
    for (size_t i = 0; place && faults.with[i]; i++)
        place[i] = faults.with[i];
    if (faults.keeps_shaders)
        scratch_write(scratch_format("%u.comp", shader), text);
    HEADLESS_GL(ShaderSource)(shader, count, (const char *const[]){text}, lengths);
    free(text);
}

static void APIENTRY get_program(GLuint program, GLenum name, GLint *value)
{
    HEADLESS_GL(GetProgramiv)(program, name, value);
    if (name == GL_COMPLETION_STATUS_KHR)
        *value = !faults.is_still_linking;
}

static void APIENTRY buffer_data(GLenum target, GLsizeiptr size, const void *bytes, GLenum use)
{
    if (faults.is_lost || faults.buffers_left == 0)
        pending_error = faults.is_lost ? GL_CONTEXT_LOST : GL_OUT_OF_MEMORY;
    else
        HEADLESS_GL(BufferData)(target, size, bytes, use);
    faults.buffers_left -= faults.buffers_left > 0;
}

static GLenum APIENTRY get_error(void)
{
    const GLenum error = pending_error;
    pending_error = GL_NO_ERROR;
    return error;
}

static GLboolean APIENTRY is_buffer(GLuint name)
{
    return !faults.is_lost && HEADLESS_GL(IsBuffer)(name);
}

static void APIENTRY read_buffer(GLenum target, GLintptr offset, GLsizeiptr size, void *bytes)
{
    faults.reads++;
    if (!faults.is_lost)
        HEADLESS_GL(GetBufferSubData)(target, offset, size, bytes);
}

static void APIENTRY make_buffers(GLsizei count, GLuint *names)
{
    faults.buffers += count;
    HEADLESS_GL(GenBuffers)(count, names);
}

static void APIENTRY delete_buffers(GLsizei count, const GLuint *names)
{
    faults.buffers -= count;
    HEADLESS_GL(DeleteBuffers)(count, names);
}

static GLuint APIENTRY make_program(void)
{
    faults.programs++;
    return HEADLESS_GL(CreateProgram)();
}

static void APIENTRY delete_program(GLuint name)
{
    faults.programs--;
    HEADLESS_GL(DeleteProgram)(name);
}

static void *get_proc_address(const char *name)
{
    static const struct {
        const char *name;
        void (*function)(void);
    } ours[] = {
#define OURS(name, function) {"gl" #name, (void (*)(void))(function)}
        OURS(GetString, get_string),       OURS(GetInteger64v, get_integer64),
        OURS(ShaderSource, shader_source), OURS(GetProgramiv, get_program),
        OURS(BufferData, buffer_data),     OURS(GetError, get_error),
        OURS(IsBuffer, is_buffer),         OURS(GetBufferSubData, read_buffer),
        OURS(GenBuffers, make_buffers),    OURS(DeleteBuffers, delete_buffers),
        OURS(CreateProgram, make_program), OURS(DeleteProgram, delete_program)};
    void *address = headless_device_desc().get_proc_address(name);
    for (size_t i = 0; i < sizeof ours / sizeof *ours; i++)
        if (strcmp(name, ours[i].name) == 0)
            memcpy((void *)&address, (const void *)&ours[i].function, sizeof address);
    return address;
}

static void *get_current_context(void)
{
    return faults.is_elsewhere ? &faults : headless_device_desc().get_current_context();
}

static void keep_message(void *context, const char *message)
{
    (void)context;
    const size_t length = strlen(faults.message);
    snprintf(faults.message + length, sizeof faults.message - length, "%s\n", message);
}

mote_device_desc faulty_device_desc(void)
{
    mote_device_desc desc = test_device_desc(DEVICE_PLAIN);
    faults = (struct faults){.buffers_left = -1};
    desc.get_proc_address = get_proc_address;
    desc.get_current_context = get_current_context;
    desc.report_error = keep_message;
    return desc;
}
