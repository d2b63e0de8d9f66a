#include "compiler/backend/tiers.h"

#include "base/atomic.h"
#include "base/os.h"

#include <fenv.h>

struct tiered_code {
    struct code code;
    atomic_uint references; /* the holder's, and the queue's */
    struct code *quick, *fast;
    later_kernels machine_code;

    /* For the thread. */
    struct tiered_code *next;
    const struct backend *fast_backend;
    struct arena arena; /* holds a copy of the kernels until they are compiled */
    const struct ir_function *const *kernels;
    uint32_t kernel_count;
};

struct tiered_backend {
    struct backend backend;
    os_thread thread;
    os_mutex lock; /* for all below */
    os_condition has_changed;
    struct tiered_code *queue, **queue_end; /* the first stays in it while it is compiled */
    bool must_stop;
};

/* The interface's pointer is const, but the queue behind it changes. */
static struct tiered_backend *tiers_of(const struct backend *backend)
{
    return (struct tiered_backend *)backend;
}

static void release(struct code *released)
{
    struct tiered_code *code = (struct tiered_code *)released;
    if (atomic_fetch_sub(&code->references, 1) != 1)
        return;
    code_release(code->quick);
    code_release(code->fast);
    arena_free(&code->arena);
    memory_free(&code->arena.allocator, code);
}

/* ---- The thread ---------------------------------------------------------------------------- */

static void compile_fast_code(void *context)
{
    struct tiered_code *code = context;
    const char *error;
    code->fast = code->fast_backend->compile(code->fast_backend, &code->arena, code->kernels,
                                             code->kernel_count, &error);
    if (code->fast)
        atomic_store(&code->machine_code, code->fast->kernels);
}

/* The lock is held, but not during the work. Code that a later save has replaced is passed over. */
static void work_on_first(struct tiered_backend *tiers)
{
    struct tiered_code *code = tiers->queue;
    os_unlock(&tiers->lock);
    if (atomic_load(&code->references) > 1)
        arena_try(&code->arena, compile_fast_code, code);
    arena_free(&code->arena);
    os_lock(&tiers->lock);
    tiers->queue = code->next;
    if (!tiers->queue)
        tiers->queue_end = &tiers->queue;
    release(&code->code);
    os_wake_all(&tiers->has_changed);
}

static void *work(void *context)
{
    struct tiered_backend *tiers = context;
    /* A thread starts with its creator's floating-point traps. */
    (void)fesetenv(FE_DFL_ENV);
    os_lock(&tiers->lock);
    while (tiers->queue || !tiers->must_stop) {
        if (tiers->queue)
            work_on_first(tiers);
        else
            os_wait(&tiers->has_changed, &tiers->lock);
    }
    os_unlock(&tiers->lock);
    return NULL;
}

/* ---- The back end -------------------------------------------------------------------------- */

struct beginning {
    struct tiered_code *code;
    const struct backend *quick_backend;
    struct arena *scratch;
    const char **error;
};

static const struct ir_function *const *
copy_kernels(struct arena *arena, const struct ir_function *const *kernels, uint32_t count)
{
    const struct ir_function **copies = NEW_ARRAY(arena, const struct ir_function *, count);
    for (uint32_t i = 0; i < count; i++) {
        const struct ir_function *kernel = kernels[i];
        const uint32_t length = kernel->code.count;
        const struct ir_function copy = {
            arena,
            arena_string(arena, kernel->name),
            {arena_copy(arena, kernel->code.items, length, sizeof *kernel->code.items), length,
             length},
            kernel->extent,
            .body = kernel->body};
        copies[i] = arena_copy(arena, &copy, 1, sizeof copy);
    }
    return copies;
}

static void begin_code(void *context)
{
    const struct beginning *beginning = context;
    const struct backend *quick = beginning->quick_backend;
    struct tiered_code *code = beginning->code;
    code->kernels = copy_kernels(&code->arena, code->kernels, code->kernel_count);
    code->quick = quick->compile(quick, beginning->scratch, code->kernels, code->kernel_count,
                                 beginning->error);
}

static void add_to_queue(struct tiered_backend *tiers, struct tiered_code *code)
{
    atomic_fetch_add(&code->references, 1);
    os_lock(&tiers->lock);
    *tiers->queue_end = code;
    tiers->queue_end = &code->next;
    os_wake_all(&tiers->has_changed);
    os_unlock(&tiers->lock);
}

static struct code *compile(const struct backend *backend, struct arena *scratch,
                            const struct ir_function *const *kernels, uint32_t count,
                            const char **error)
{
    struct tiered_code *code = memory_zeroed(&scratch->allocator, sizeof *code);
    if (!code)
        arena_fail(scratch);
    *code = (struct tiered_code){.code = {.machine_code = &code->machine_code, .release = release},
                                 .references = 1,
                                 .fast_backend = backend->fast,
                                 .arena = {.allocator = scratch->allocator, .escape = scratch},
                                 .kernels = kernels,
                                 .kernel_count = count};
    const bool had_memory =
        arena_try(scratch, begin_code, &(struct beginning){code, backend->quick, scratch, error});
    code->arena.escape = NULL;
    if (code->quick) {
        code->code.kernels = code->quick->kernels;
        add_to_queue(tiers_of(backend), code);
        return &code->code;
    }
    release(&code->code);
    if (!had_memory)
        arena_fail(scratch);
    return NULL;
}

void tiered_backend_finish(const struct backend *backend)
{
    struct tiered_backend *tiers = tiers_of(backend);
    os_lock(&tiers->lock);
    while (tiers->queue)
        os_wait(&tiers->has_changed, &tiers->lock);
    os_unlock(&tiers->lock);
}

static void destroy(const struct backend *backend)
{
    struct tiered_backend *tiers = tiers_of(backend);
    os_lock(&tiers->lock);
    tiers->must_stop = true;
    os_wake_all(&tiers->has_changed);
    os_unlock(&tiers->lock);
    os_thread_join(tiers->thread);
    os_condition_destroy(&tiers->has_changed);
    os_mutex_destroy(&tiers->lock);
}

const struct backend *tiered_backend_create(struct arena *arena, const struct backend *quick,
                                            const struct backend *fast)
{
    struct tiered_backend *tiers = NEW(arena, struct tiered_backend);
    *tiers = (struct tiered_backend){.backend = {compile, destroy, quick, fast},
                                     .lock = OS_MUTEX_INIT,
                                     .has_changed = OS_CONDITION_INIT,
                                     .queue_end = &tiers->queue};
    if (!os_thread_start(&tiers->thread, work, tiers))
        arena_fail(arena);
    return &tiers->backend;
}
