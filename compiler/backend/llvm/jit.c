/* ORC, used only as a linker. */
#include "compiler/backend/llvm/jit.h"

#include "base/os.h"
#include "compiler/backend/llvm/target.h"

#include <llvm-c/Core.h>
#include <llvm-c/LLJIT.h>

struct jit {
    mote_allocator allocator;
    os_mutex lock;       /* for all below, and for each object's references */
    LLVMOrcLLJITRef orc; /* made when first needed */
    struct jit_object *objects;
    bool is_destroyed; /* it lasts only until its last object is released */
};

struct jit_object {
    struct code code;
    struct jit *jit;
    struct jit_object *next;
    uint32_t references;
    LLVMOrcResourceTrackerRef tracker;
    char symbol[];
};

static bool failed(LLVMErrorRef error)
{
    if (error)
        LLVMConsumeError(error);
    return error != NULL;
}

/* The default prints. A failure also comes back from the lookup that caused it. */
static void ignore_error(void *context, LLVMErrorRef error)
{
    (void)context;
    LLVMConsumeError(error);
}

static bool start_orc(struct jit *jit)
{
    initialise_llvm();
    if (failed(LLVMOrcCreateLLJIT(&jit->orc, NULL)))
        return false;
    LLVMOrcExecutionSessionSetErrorReporter(LLVMOrcLLJITGetExecutionSession(jit->orc), ignore_error,
                                            NULL);
    return true;
}

struct jit *jit_create(struct arena *arena)
{
    struct jit *jit = memory_zeroed(&arena->allocator, sizeof *jit);
    if (!jit)
        arena_fail(arena);
    *jit = (struct jit){.allocator = arena->allocator, .lock = OS_MUTEX_INIT};
    return jit;
}

static void unlock_and_free_if_unused(struct jit *jit)
{
    const bool is_unused = jit->is_destroyed && !jit->objects;
    os_unlock(&jit->lock);
    if (!is_unused)
        return;
    if (jit->orc)
        failed(LLVMOrcDisposeLLJIT(jit->orc));
    os_mutex_destroy(&jit->lock);
    memory_free(&jit->allocator, jit);
}

void jit_destroy(struct jit *jit)
{
    os_lock(&jit->lock);
    jit->is_destroyed = true;
    unlock_and_free_if_unused(jit);
}

static void release(struct code *code)
{
    struct jit_object *object = (struct jit_object *)code;
    struct jit *jit = object->jit;
    os_lock(&jit->lock);
    if (--object->references == 0) {
        struct jit_object **link = &jit->objects;
        while (*link != object)
            link = &(*link)->next;
        *link = object->next;
        if (object->tracker) {
            failed(LLVMOrcResourceTrackerRemove(object->tracker));
            LLVMOrcReleaseResourceTracker(object->tracker);
        }
        memory_free(&jit->allocator, object);
    }
    unlock_and_free_if_unused(jit);
}

static void link_object(LLVMOrcLLJITRef orc, struct jit_object *object, const struct text *bytes)
{
    /* The names of unloaded objects would otherwise pile up. */
    LLVMOrcSymbolStringPoolClearDeadEntries(
        LLVMOrcExecutionSessionGetSymbolStringPool(LLVMOrcLLJITGetExecutionSession(orc)));
    object->tracker = LLVMOrcJITDylibCreateResourceTracker(LLVMOrcLLJITGetMainJITDylib(orc));
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRangeCopy(bytes->bytes, bytes->length, object->symbol);
    LLVMOrcExecutorAddress address = 0;
    if (!failed(LLVMOrcLLJITAddObjectFileWithRT(orc, object->tracker, buffer)) &&
        !failed(LLVMOrcLLJITLookup(orc, &address, object->symbol)))
        object->code.kernels = (kernel_function *const *)(uintptr_t)address;
}

/* A new reference, or null. The lock must be held. */
static struct jit_object *find_object(const struct jit *jit, const char *symbol)
{
    struct jit_object *object = jit->objects;
    while (object && (!object->code.kernels || strcmp(object->symbol, symbol) != 0))
        object = object->next;
    if (object)
        object->references++;
    return object;
}

/* Null if memory ran out. The lock must be held. */
static struct jit_object *add_object(struct jit *jit, const struct text *bytes, const char *symbol)
{
    struct jit_object *object = memory_zeroed(&jit->allocator, sizeof *object + strlen(symbol) + 1);
    if (!object)
        return NULL;
    *object = (struct jit_object){{.release = release}, jit, jit->objects, .references = 1};
    memcpy(object->symbol, symbol, strlen(symbol) + 1);
    jit->objects = object;
    if (jit->orc || start_orc(jit))
        link_object(jit->orc, object, bytes);
    return object;
}

/* Another thread may have loaded the same code while this one made it. */
struct code *jit_load(struct jit *jit, struct arena *arena, const struct text *bytes,
                      const char *symbol)
{
    os_lock(&jit->lock);
    struct jit_object *object = find_object(jit, symbol);
    if (!object)
        object = add_object(jit, bytes, symbol);
    os_unlock(&jit->lock);
    if (!object)
        arena_fail(arena);
    if (object->code.kernels)
        return &object->code;
    release(&object->code);
    return NULL;
}

struct code *jit_find(struct jit *jit, const char *symbol)
{
    os_lock(&jit->lock);
    struct jit_object *object = find_object(jit, symbol);
    os_unlock(&jit->lock);
    return (struct code *)object;
}
