/* Programs and their versions. The compiler publishes versions; effects and draw lists pin them.
 * This is all inline so that libmote need export none of it. */
#pragma once

#include "base/atomic.h"
#include "base/memory.h"
#include "base/os_thread.h"
#include "runtime/program/description.h"

/* A table of kernels that another thread may come to set, once. */
typedef ATOMIC_POINTER(kernel_function *const) later_kernels;

/* Immutable, but for its reference counts. A system has two forms: a plain one, and one that stores
 * more so that it can take over another version's particles. */
struct version {
    atomic_uint references;
    atomic_uint keepers; /* those of the references that only keep a renderer's resources */
    const struct description *description;
    kernel_function *const *kernels;
    /* Null unless `kernels` are the interpreter's. Machine code for the same may then come here. */
    const later_kernels *machine_code;
    uint64_t key; /* two versions with equal keys behave and draw alike; both forms have the same */
    /* Equal keys mean one release, description and IR, whatever the back end and the target. So
     * the bytes of one's state and columns are good for the other. */
    uint64_t layout_key;
    bool can_adopt; /* it is of the second form */
    double compile_seconds;
    void (*destroy)(struct version *version);
};

struct mote_program {
    atomic_uint references;
    mote_allocator allocator;
    os_mutex lock; /* so that `newest` is not released between being read and retained */
    ATOMIC_POINTER(struct version) newest;
    struct version *adopter; /* the second form of a plain `newest`, once made; under `lock` */

    /* The library cannot go while this lock is held. It comes before the library's own. */
    os_mutex library_lock;
    struct mote_library *library;
    void (*make_adopter)(mote_program *program); /* null without a library */

    bool is_embedded; /* or else a library owns it */
    char name[];      /* a copy, since a reload may free a version at any time */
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
    const size_t name_size = strlen(first->description->name) + 1;
    mote_program *program = memory_zeroed(allocator, sizeof *program + name_size);
    if (!program)
        return NULL;
    memcpy(program->name, first->description->name, name_size);
    program->lock = OS_MUTEX_INIT;
    program->library_lock = OS_MUTEX_INIT;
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
    version_release(atomic_load(&program->newest));
    version_release(program->adopter);
    os_mutex_destroy(&program->lock);
    os_mutex_destroy(&program->library_lock);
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
    struct version *version = version_retain(atomic_load(&program->newest));
    os_unlock(&program->lock);
    return version;
}

static inline struct version *pin_adopter_if_made(mote_program *program)
{
    os_lock(&program->lock);
    struct version *newest = atomic_load(&program->newest);
    struct version *adopter = newest->can_adopt ? newest : program->adopter;
    if (adopter)
        version_retain(adopter);
    os_unlock(&program->lock);
    return adopter;
}

/* The newest version, in the form that can adopt particles. The first call may compile it. Null if
 * memory ran out, if it is too large, or if it was still to be compiled when the library went. */
static inline struct version *pin_adopter(mote_program *program)
{
    struct version *adopter = pin_adopter_if_made(program);
    if (adopter)
        return adopter;
    os_lock(&program->library_lock);
    if (program->make_adopter)
        program->make_adopter(program);
    os_unlock(&program->library_lock);
    return pin_adopter_if_made(program);
}
