#include "bench/gpu/compute.h"

#include "base/memory.h"
#include "bench/timing.h"
#include "cli/common/headless.h"

#include <math.h>
#include <stdio.h>

enum { MAX_GROUPS = 8192, MAX_SOURCE = 16384, MAX_PATH = 4096 };

struct compute_api gl;
static const char *shader_folder;

void compute_open(const char *folder)
{
    const char *problem = headless_open();
    if (problem)
        give_up(problem);
    const mote_device_desc desc = headless_device_desc();
#define X(name) gl.name = desc.get_proc_address("gl" #name);
    COMPUTE_FUNCTIONS(X)
#undef X
    shader_folder = folder;
}

size_t largest_buffer(void)
{
    GLint64 bytes = 0;
    gl.GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
    return (size_t)bytes;
}

static const char *read_source(const char *name, char text[MAX_SOURCE])
{
    char path[MAX_PATH];
    (void)snprintf(path, sizeof path, "%s/%s", shader_folder, name);
    FILE *file = fopen(path, "r");
    const size_t length = file ? fread(text, 1, MAX_SOURCE, file) : 0;
    if (length == 0 || length == MAX_SOURCE)
        give_up("a hand-written shader cannot be read");
    (void)fclose(file);
    text[length] = '\0';
    return text;
}

GLuint build_kernel(const char *file, const char *second_file, const char *call)
{
    static char texts[3][MAX_SOURCE];
    const char *const parts[] = {"#version 430 core\n",
                                 read_source("common.glsl", texts[0]),
                                 read_source(file, texts[1]),
                                 second_file ? read_source(second_file, texts[2]) : "",
                                 "void main() { ",
                                 call,
                                 "; }\n"};
    const GLuint kernel = gl.CreateShaderProgramv(GL_COMPUTE_SHADER, COUNT_OF(parts), parts);
    GLint is_linked = GL_FALSE;
    gl.GetProgramiv(kernel, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        gl.GetProgramInfoLog(kernel, MAX_SOURCE, NULL, texts[0]);
        give_up(texts[0]);
    }
    return kernel;
}

GLuint create_buffer(GLuint binding, size_t bytes)
{
    GLuint buffer = 0;
    gl.GenBuffers(1, &buffer);
    gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer);
    gl.BufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)bytes, NULL, GL_DYNAMIC_COPY);
    clear_buffer(buffer, bytes);
    headless_finish(); /* a driver may look for the memory only when it is used */
    if (gl.GetError() == GL_NO_ERROR)
        return buffer;
    while (gl.GetError() != GL_NO_ERROR)
        continue;
    gl.DeleteBuffers(1, &buffer);
    return 0;
}

void clear_buffer(GLuint buffer, size_t bytes)
{
    gl.BindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    gl.ClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_R32UI, 0, (GLsizeiptr)bytes, GL_RED_INTEGER,
                          GL_UNSIGNED_INT, NULL);
}

void read_buffer(GLuint buffer, size_t offset, void *to, size_t bytes)
{
    gl.BindBuffer(GL_COPY_READ_BUFFER, buffer);
    gl.GetBufferSubData(GL_COPY_READ_BUFFER, (GLintptr)offset, (GLsizeiptr)bytes, to);
}

GLuint groups_for(size_t items)
{
    const size_t groups = (items + GROUP_SIZE - 1) / GROUP_SIZE;
    return groups < MAX_GROUPS ? (GLuint)groups : MAX_GROUPS;
}

void dispatch(GLuint kernel, GLuint groups)
{
    gl.UseProgram(kernel);
    gl.DispatchCompute(groups, 1, 1);
    gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
}

double measure_bandwidth(void)
{
    enum { ROUNDS = 3, COPIES = 4, MOST_BYTES = 512 << 20 }; /* far more than any cache holds */
    const size_t bytes = largest_buffer() < MOST_BYTES ? largest_buffer() : MOST_BYTES;
    const GLuint kernel = build_kernel("copy.glsl", NULL, "copy()");
    const GLuint buffers[] = {create_buffer(1, bytes), create_buffer(2, bytes)};
    if (!buffers[0] || !buffers[1])
        give_up("the GPU has too little memory");
    /* Several copies at a time hide the cost of waiting, and the best round that of waking up. */
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        const double start = seconds_on(CLOCK_MONOTONIC);
        for (int i = 0; i < COPIES; i++)
            dispatch(kernel, groups_for(bytes / 16));
        headless_finish();
        best = fmin(best, (seconds_on(CLOCK_MONOTONIC) - start) / COPIES);
    }
    gl.DeleteBuffers(COUNT_OF(buffers), buffers);
    gl.DeleteProgram(kernel);
    return 2 * (double)bytes / best;
}
