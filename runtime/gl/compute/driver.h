/* The host's OpenGL 4.3 context, as compute shaders need it: its state, buffers and dispatches. */
#pragma once

#include "base/gl_api.h"
#include "mote_gl.h"
#include "runtime/gl/compute/control.h"

/* clang-format off */
#define COMPUTE_FUNCTIONS(X)                                                                       \
    X(AttachShader) X(BindBuffer) X(BindBufferBase) X(BindBufferRange) X(BufferData)               \
    X(BufferSubData) X(ClearBufferSubData) X(CompileShader) X(CopyBufferSubData) X(CreateProgram)  \
    X(CreateShader) X(DeleteBuffers) X(DeleteProgram) X(DeleteShader) X(DispatchCompute)           \
    X(DispatchComputeIndirect) X(Flush) X(GenBuffers) X(GetBufferSubData) X(GetError)              \
    X(GetInteger64i_v) X(GetInteger64v) X(GetIntegeri_v) X(GetIntegerv) X(GetProgramInfoLog)       \
    X(GetProgramiv) X(GetShaderInfoLog) X(GetShaderiv) X(GetString) X(GetStringi)                  \
    X(GetUniformLocation) X(IsBuffer) X(IsProgram) X(LinkProgram) X(MemoryBarrier) X(ShaderSource) \
    X(Uniform1uiv) X(UseProgram)
/* clang-format on */

struct compute_api {
#define X(name) __typeof__(gl##name) *(name);
    COMPUTE_FUNCTIONS(X)
#undef X
};

/* Why effects stay on the CPU, or go back to it, and what the host's next step then returns. */
struct obstacle {
    const char *reason;
    mote_status status;
};

extern const struct obstacle out_of_memory, lost_context;

struct gpu_buffer {
    GLuint name;
    uint64_t size;
};

struct gpu_view {
    GLuint name;
    uint64_t offset, size;
};

enum { SAVED_TARGET_COUNT = 4, MAILBOX_SIZE = 1 << 20, FILLER_SIZE = 1 << 10 };

struct host_bindings {
    GLint program, targets[SAVED_TARGET_COUNT];
    struct gpu_view storage[BINDING_COUNT];
};

struct gpu_driver {
    mote_device_desc desc;
    struct compute_api gl;
    void *context; /* from get_current_context; null without that */
    /* gpu_read copies through the mailbox. IsBuffer denies it only once the context is lost. */
    struct gpu_buffer mailbox;
    /* For bindings that a shader declares, and has no use for this time. */
    struct gpu_buffer filler;
    uint64_t largest_buffer;
    uint32_t alignment; /* of a view's offset */
    bool links_in_parallel, is_lost;

    /* Between gpu_enter and gpu_leave. After a failure, dispatches do nothing. */
    const struct obstacle *failure;
    unsigned depth;
    struct host_bindings saved;
    struct gpu_view bound[BINDING_COUNT];
    GLuint program;
};

/* Null, or why the current context cannot run effects. `desc` is already set. */
const char *gpu_load_driver(struct gpu_driver *driver);

bool gpu_is_current(const struct gpu_driver *driver);
bool gpu_is_lost(struct gpu_driver *driver);

/* All that follows must be called between these two, which may be nested. The outermost pair keeps
 * the host's state. gpu_leave gives the first failure since the outermost gpu_enter, or null. */
void gpu_enter(struct gpu_driver *driver);
const struct obstacle *gpu_leave(struct gpu_driver *driver);

/* Keeps the failure, unless there is an earlier one. Always gives false. */
bool gpu_fail(struct gpu_driver *driver, const struct obstacle *failure);

/* ---- Buffers ------------------------------------------------------------------------------- */

enum buffer_use {
    BUFFER_TO_OVERWRITE, /* growing it loses what it held */
    BUFFER_TO_KEEP,      /* growing it adds zeros */
    BUFFER_TO_READ       /* like the first, but only the CPU reads it */
};

/* Grows the buffer to exactly that size, if it is smaller. A failure leaves it as it was. */
bool gpu_grow(struct gpu_driver *driver, struct gpu_buffer *buffer, uint64_t size,
              enum buffer_use use);
/* The same, with room to spare. */
bool gpu_reserve(struct gpu_driver *driver, struct gpu_buffer *buffer, uint64_t size,
                 enum buffer_use use);
/* This alone needs no gpu_enter. In another context it only forgets the buffer. */
void gpu_free(struct gpu_driver *driver, struct gpu_buffer *buffer);

/* The buffer from that offset on. */
static inline struct gpu_view view_from(struct gpu_buffer buffer, uint64_t offset)
{
    return (struct gpu_view){buffer.name, offset, buffer.size - offset};
}

static inline struct gpu_view view_of(struct gpu_buffer buffer)
{
    return view_from(buffer, 0);
}

static inline struct gpu_view part_of(struct gpu_view view, uint64_t offset, uint64_t size)
{
    return (struct gpu_view){view.name, view.offset + offset, size};
}

static inline uint64_t gpu_aligned(const struct gpu_driver *driver, uint64_t offset)
{
    return (offset + driver->alignment - 1) / driver->alignment * driver->alignment;
}

/* Each of these takes the whole of the view. Reading waits for the GPU. */
void gpu_write(struct gpu_driver *driver, struct gpu_view to, const void *bytes);
void gpu_read(struct gpu_driver *driver, struct gpu_view from, void *bytes);
/* For a BUFFER_TO_READ. Waits only for the last write to that buffer. */
void gpu_read_directly(struct gpu_driver *driver, struct gpu_view from, void *bytes);
void gpu_clear(struct gpu_driver *driver, struct gpu_view view);
void gpu_copy(struct gpu_driver *driver, struct gpu_view from, struct gpu_buffer to,
              uint64_t offset);

/* ---- Dispatches ---------------------------------------------------------------------------- */

struct gpu_dispatch {
    struct parameters given;
    struct gpu_view views[BINDING_COUNT];
    uint32_t groups;          /* unless there is an indirect command */
    struct gpu_view indirect; /* whose size is not used */
};

/* Later commands see what the dispatch wrote. `parameters` is the location of that uniform. */
void gpu_dispatch(struct gpu_driver *driver, GLuint program, GLint parameters,
                  const struct gpu_dispatch *dispatch);

/* For a pass over an array of at most that length. */
static inline uint32_t groups_over(uint64_t most)
{
    enum { ITEMS_EACH = 4, MOST_GROUPS = 2048 };
    const uint64_t groups = most / ((uint64_t)ITEMS_EACH * TILE) + 1;
    return groups < MOST_GROUPS ? (uint32_t)groups : MOST_GROUPS;
}

static inline uint32_t at_most(uint64_t number, uint32_t limit)
{
    return number < limit ? (uint32_t)number : limit;
}

static inline uint64_t word_bytes(uint64_t words)
{
    return words * sizeof(scalar);
}
