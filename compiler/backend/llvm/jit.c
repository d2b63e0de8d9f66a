/* ORC, used only as a linker. The handles are LLVM's own, under names that hide it. */
#include "compiler/backend/llvm/translator.h"

#include <llvm-c/LLJIT.h>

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

struct jit *jit_create(void)
{
    initialise_llvm();
    LLVMOrcLLJITRef orc;
    if (failed(LLVMOrcCreateLLJIT(&orc, NULL)))
        return NULL;
    LLVMOrcExecutionSessionSetErrorReporter(LLVMOrcLLJITGetExecutionSession(orc), ignore_error,
                                            NULL);
    return (struct jit *)orc;
}

void jit_destroy(struct jit *jit)
{
    if (jit)
        failed(LLVMOrcDisposeLLJIT((LLVMOrcLLJITRef)jit));
}

kernel_function *const *jit_load(struct jit *jit, const struct text *object, const char *symbol,
                                 struct jit_object **loaded)
{
    LLVMOrcLLJITRef orc = (LLVMOrcLLJITRef)jit;
    /* The names of unloaded objects would otherwise pile up. */
    LLVMOrcSymbolStringPoolClearDeadEntries(
        LLVMOrcExecutionSessionGetSymbolStringPool(LLVMOrcLLJITGetExecutionSession(orc)));
    LLVMOrcResourceTrackerRef tracker =
        LLVMOrcJITDylibCreateResourceTracker(LLVMOrcLLJITGetMainJITDylib(orc));
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRangeCopy(object->bytes, object->length, symbol);
    LLVMOrcExecutorAddress address = 0;
    *loaded = (struct jit_object *)tracker;
    if (failed(LLVMOrcLLJITAddObjectFileWithRT(orc, tracker, buffer)) ||
        failed(LLVMOrcLLJITLookup(orc, &address, symbol))) {
        jit_unload(*loaded);
        return NULL;
    }
    return (kernel_function *const *)(uintptr_t)address; // NOLINT(performance-no-int-to-ptr)
}

void jit_unload(struct jit_object *loaded)
{
    LLVMOrcResourceTrackerRef tracker = (LLVMOrcResourceTrackerRef)loaded;
    failed(LLVMOrcResourceTrackerRemove(tracker));
    LLVMOrcReleaseResourceTracker(tracker);
}
