/* Programs and their versions. The compiler publishes versions; effects and draw lists pin them.
 * This is all inline so that libmote need export none of it. */
#pragma once

#include "base/memory.h"
#include "base/os.h"
#include "runtime/program/description.h"

#include <stdatomic.h>

/* Immutable, but for its reference counts. */
struct version {
    atomic_uint references;
    atomic_uint keepers; /* those of the references that only keep a renderer's resources */
    const struct description *description;
    kernel_function *const *kernels;
    uint64_t key; /* two versions with equal keys behave and draw alike */
    double compile_seconds;
    void (*destroy)(struct version *version);
};

struct mote_program {
    atomic_uint references;
    mote_allocator allocator;
    os_mutex lock; /* so that `newest` is not released between being read and retained */
    struct version *_Atomic newest;
    bool is_embedded; /* or else a library owns it */
};

static inline struct version *version_retain(struct version *version)
{
    atomic_fetch_add_explicit(&version->references, 1, memory_order_relaxed);
    return version;
}

static inline void version_release(struct version *version)
{
    if (version && atomic_fetch_sub_explicit(&version->references, 1, memory_order_acq_rel) == 1)
        version->destroy(version);
}

/* Takes over the caller's reference to `first`, unless it fails. */
static inline mote_program *program_create(const mote_allocator *allocator, struct version *first)
{
    mote_program *program = memory_zeroed(allocator, sizeof *program);
    if (!program)
        return NULL;
    program->lock = OS_MUTEX_INIT;
    atomic_init(&program->references, 1);
    atomic_init(&program->newest, first);
    program->allocator = *allocator;
    return program;
}

static inline mote_program *program_retain(mote_program *program)
{
    atomic_fetch_add_explicit(&program->references, 1, memory_order_relaxed);
    return program;
}

static inline void program_release(mote_program *program)
{
    if (!program || atomic_fetch_sub_explicit(&program->references, 1, memory_order_acq_rel) != 1)
        return;
    version_release(program->newest);
    os_mutex_destroy(&program->lock);
    memory_free(&program->allocator, program);
}

/* Takes over the caller's reference to `version`, and gives back one to the version it replaces. */
static inline struct version *program_publish(mote_program *program, struct version *version)
{
    os_lock(&program->lock);
    struct version *old = atomic_exchange(&program->newest, version);
    os_unlock(&program->lock);
    return old;
}

static inline struct version *program_pin_newest(mote_program *program)
{
    os_lock(&program->lock);
    struct version *version = version_retain(program->newest);
    os_unlock(&program->lock);
    return version;
}
