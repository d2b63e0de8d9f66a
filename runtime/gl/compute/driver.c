#include "runtime/gl/compute/driver.h"

#include "base/hints.h"

#include <string.h>

const struct obstacle out_of_memory = {"there was no memory for a buffer", MOTE_ERROR_MEMORY};
const struct obstacle lost_context = {"the OpenGL context was lost", MOTE_ERROR_LOST};

/* If this is found before a step, the effect only moves to the CPU, which is no error. */
static const struct obstacle too_large = {"it needs a larger buffer than the driver allows",
                                          MOTE_OK};

/* ---- The context --------------------------------------------------------------------------- */

static GLint get_integer(const struct compute_api *gl, GLenum name)
{
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

static bool links_in_parallel(const struct compute_api *gl)
{
    return gl_has_extension(gl->GetIntegerv, gl->GetStringi, "GL_KHR_parallel_shader_compile") ||
           gl_has_extension(gl->GetIntegerv, gl->GetStringi, "GL_ARB_parallel_shader_compile");
}

const char *gpu_load_driver(struct gpu_driver *driver)
{
    struct compute_api *gl = &driver->gl;
    bool has_all = true;
#define X(name) \
    has_all &= (gl->name = (__typeof__(gl->name))driver->desc.get_proc_address("gl" #name)) != NULL;
    COMPUTE_FUNCTIONS(X)
#undef X
    driver->context = driver->desc.get_current_context ? driver->desc.get_current_context() : NULL;
    const char *version = gl->GetString ? (const char *)gl->GetString(GL_VERSION) : NULL;
    if (!version)
        return "no OpenGL context is current";
    /* OpenGL ES has its name before its number. */
    if (!has_all || *version > '9' || strncmp(version, "4.3", 3) < 0)
        return "the context is not one of OpenGL 4.3 or later";
    if (get_integer(gl, GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS) < BINDING_COUNT ||
        get_integer(gl, GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS) < BINDING_COUNT)
        return "the driver gives a compute shader too few buffers";
    GLint64 largest = 0;
    gl->GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &largest);
    /* Drivers work out a place in a buffer in 32 bits, some of them signed. */
    driver->largest_buffer =
        at_most((uint64_t)largest, INT32_MAX) / sizeof(scalar) * sizeof(scalar);
    driver->alignment = (uint32_t)get_integer(gl, GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT);
    if (driver->alignment < sizeof(scalar))
        driver->alignment = sizeof(scalar);
    driver->links_in_parallel = links_in_parallel(gl);
    return NULL;
}

bool gpu_is_current(const struct gpu_driver *driver)
{
    return !driver->context || driver->desc.get_current_context() == driver->context;
}

/* Asking for the reset status instead could keep the news from the host. */
bool gpu_is_lost(struct gpu_driver *driver)
{
    driver->is_lost |= driver->mailbox.name && !driver->gl.IsBuffer(driver->mailbox.name);
    return driver->is_lost;
}

bool gpu_fail(struct gpu_driver *driver, const struct obstacle *failure)
{
    if (!driver->failure)
        driver->failure = gpu_is_lost(driver) ? &lost_context : failure;
    return false;
}

/* ---- The host's state ---------------------------------------------------------------------- */

static const struct {
    GLenum target, binding;
} saved_targets[SAVED_TARGET_COUNT] = {
    {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING},
    {GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING},
    {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
    {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING}};

void gpu_enter(struct gpu_driver *driver)
{
    if (driver->depth++)
        return;
    driver->failure = gpu_is_lost(driver) ? &lost_context : NULL;
    driver->program = 0;
    driver->saved = (struct host_bindings){0};
    memset(driver->bound, 0, sizeof driver->bound);
    for (size_t i = 0; !driver->desc.resets_gl_state && i < SAVED_TARGET_COUNT; i++)
        driver->saved.targets[i] = get_integer(&driver->gl, saved_targets[i].binding);
}

static void save_storage_binding(struct gpu_driver *driver, GLuint index)
{
    GLint name = 0;
    GLint64 offset = 0, size = 0;
    driver->gl.GetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, index, &name);
    if (name) {
        driver->gl.GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, index, &offset);
        driver->gl.GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, index, &size);
    }
    driver->saved.storage[index] =
        (struct gpu_view){(GLuint)name, (uint64_t)offset, (uint64_t)size};
}

/* A view with no size is a whole buffer. */
static void bind_storage(const struct compute_api *gl, GLuint index, struct gpu_view view)
{
    if (view.size)
        gl->BindBufferRange(GL_SHADER_STORAGE_BUFFER, index, view.name, (GLintptr)view.offset,
                            (GLsizeiptr)view.size);
    else
        gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, index, view.name);
}

const struct obstacle *gpu_leave(struct gpu_driver *driver)
{
    const struct compute_api *gl = &driver->gl;
    if (--driver->depth)
        return driver->failure;
    for (GLuint i = 0; i < BINDING_COUNT; i++)
        if (driver->bound[i].name)
            bind_storage(gl, i, driver->saved.storage[i]);
    for (size_t i = 0; i < SAVED_TARGET_COUNT; i++)
        gl->BindBuffer(saved_targets[i].target, (GLuint)driver->saved.targets[i]);
    /* A program that the host deleted while it was in use is now gone. */
    const GLuint program = (GLuint)driver->saved.program;
    if (driver->program)
        gl->UseProgram(program && gl->IsProgram(program) ? program : 0);
    return driver->failure;
}

/* ---- Buffers ------------------------------------------------------------------------------- */

/* Only the error flag tells that memory ran out, so any errors of the host's must go first. */
static bool allocate(const struct compute_api *gl, struct gpu_buffer *buffer, enum buffer_use use)
{
    enum { MOST_FLAGS = 8 };
    for (unsigned i = 0; i < MOST_FLAGS && gl->GetError() != GL_NO_ERROR; i++)
        continue;
    gl->GenBuffers(1, &buffer->name);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    gl->BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)buffer->size, NULL,
                   use == BUFFER_TO_READ ? GL_STREAM_READ : GL_DYNAMIC_COPY);
    return gl->GetError() == GL_NO_ERROR && buffer->name;
}

bool gpu_grow(struct gpu_driver *driver, struct gpu_buffer *buffer, uint64_t size,
              enum buffer_use use)
{
    if (buffer->name && size <= buffer->size)
        return true;
    if (size > driver->largest_buffer)
        return gpu_fail(driver, &too_large);
    struct gpu_buffer larger = {.size = size ? size : sizeof(scalar)};
    if (!allocate(&driver->gl, &larger, use)) {
        gpu_free(driver, &larger);
        return gpu_fail(driver, &out_of_memory);
    }
    if (use == BUFFER_TO_KEEP) {
        gpu_copy(driver, view_of(*buffer), larger, 0);
        gpu_clear(driver, view_from(larger, buffer->size));
    }
    gpu_free(driver, buffer);
    *buffer = larger;
    return true;
}

bool gpu_reserve(struct gpu_driver *driver, struct gpu_buffer *buffer, uint64_t size,
                 enum buffer_use use)
{
    enum { GRAIN = 1024 };
    const uint64_t ample = (size + size / 4 + GRAIN) / GRAIN * GRAIN;
    const bool fits = (buffer->name && size <= buffer->size) || ample > driver->largest_buffer;
    return gpu_grow(driver, buffer, fits ? size : ample, use);
}

void gpu_free(struct gpu_driver *driver, struct gpu_buffer *buffer)
{
    if (buffer->name && gpu_is_current(driver))
        driver->gl.DeleteBuffers(1, &buffer->name);
    /* A new buffer may get the same name. */
    for (size_t i = 0; i < BINDING_COUNT; i++)
        if (driver->bound[i].name == buffer->name)
            driver->bound[i].size = 0;
    *buffer = (struct gpu_buffer){0};
}

void gpu_write(struct gpu_driver *driver, struct gpu_view to, const void *bytes)
{
    if (!to.size)
        return;
    driver->gl.BindBuffer(GL_COPY_WRITE_BUFFER, to.name);
    driver->gl.BufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)to.offset, (GLsizeiptr)to.size, bytes);
}

void gpu_read_directly(struct gpu_driver *driver, struct gpu_view from, void *bytes)
{
    if (!from.size)
        return;
    driver->gl.BindBuffer(GL_COPY_READ_BUFFER, from.name);
    driver->gl.GetBufferSubData(GL_COPY_READ_BUFFER, (GLintptr)from.offset, (GLsizeiptr)from.size,
                                bytes);
    if (gpu_is_lost(driver))
        gpu_fail(driver, &lost_context);
}

void gpu_clear(struct gpu_driver *driver, struct gpu_view view)
{
    if (!view.size)
        return;
    driver->gl.BindBuffer(GL_COPY_WRITE_BUFFER, view.name);
    driver->gl.ClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_R32UI, (GLintptr)view.offset,
                                  (GLsizeiptr)view.size, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
}

void gpu_copy(struct gpu_driver *driver, struct gpu_view from, struct gpu_buffer to,
              uint64_t offset)
{
    if (!from.size)
        return;
    driver->gl.BindBuffer(GL_COPY_READ_BUFFER, from.name);
    driver->gl.BindBuffer(GL_COPY_WRITE_BUFFER, to.name);
    driver->gl.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)from.offset,
                                 (GLintptr)offset, (GLsizeiptr)from.size);
}

/* A driver may move a buffer that the CPU reads out of the GPU's own memory, where shaders need it.
 */
void gpu_read(struct gpu_driver *driver, struct gpu_view from, void *bytes)
{
    for (uint64_t done = 0; done < from.size; done += MAILBOX_SIZE) {
        const uint32_t size = at_most(from.size - done, MAILBOX_SIZE);
        gpu_copy(driver, part_of(from, done, size), driver->mailbox, 0);
        gpu_read_directly(driver, part_of(view_of(driver->mailbox), 0, size), (char *)bytes + done);
    }
}

/* ---- Dispatches ---------------------------------------------------------------------------- */

static void bind_views(struct gpu_driver *driver, const struct gpu_view views[BINDING_COUNT])
{
    for (GLuint i = 0; i < BINDING_COUNT; i++) {
        struct gpu_view *bound = &driver->bound[i];
        const struct gpu_view view = views[i].name ? views[i] : view_of(driver->filler);
        const bool is_same =
            view.name == bound->name && view.offset == bound->offset && view.size == bound->size;
        if (is_same || (!views[i].name && bound->size))
            continue;
        if (!bound->name && !driver->desc.resets_gl_state)
            save_storage_binding(driver, i);
        *bound = view;
        bind_storage(&driver->gl, i, *bound);
    }
}

void gpu_dispatch(struct gpu_driver *driver, GLuint program, GLint parameters,
                  const struct gpu_dispatch *dispatch)
{
    const struct compute_api *gl = &driver->gl;
    if (driver->failure)
        return;
    if (!driver->program && !driver->desc.resets_gl_state)
        driver->saved.program = get_integer(gl, GL_CURRENT_PROGRAM);
    if (program != driver->program)
        gl->UseProgram(driver->program = program);
    gl->Uniform1uiv(parameters, sizeof dispatch->given / sizeof(GLuint), &dispatch->given.zero);
    bind_views(driver, dispatch->views);
    if (dispatch->indirect.name) {
        gl->BindBuffer(GL_DISPATCH_INDIRECT_BUFFER, dispatch->indirect.name);
        gl->DispatchComputeIndirect((GLintptr)dispatch->indirect.offset);
    } else {
        gl->DispatchCompute(dispatch->groups, 1, 1);
    }
    /* The one barrier. A software driver would hide a missing one, so none is left to chance. */
    gl->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT |
                      GL_BUFFER_UPDATE_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
}
