/* The tests compile the same scripts many times, and LLVM's code generator takes most of that time.
 * So what it makes of each module is kept in the folder that MOTE_KEPT_CODE names. Mote's own code
 * all still runs, and any change in what it gives LLVM makes a new entry. The linker puts these
 * functions in front of LLVM's: see KEEP_CODE in tests.am. */
#include "base/hash.h"

#include <inttypes.h>
#include <limits.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

__typeof__(LLVMCreateTargetMachine) __real_LLVMCreateTargetMachine, __wrap_LLVMCreateTargetMachine;
__typeof__(LLVMTargetMachineEmitToMemoryBuffer) __real_LLVMTargetMachineEmitToMemoryBuffer,
    __wrap_LLVMTargetMachineEmitToMemoryBuffer;

/* LLVM does not give all of a machine's settings back. */
static _Thread_local struct {
    LLVMTargetMachineRef machine;
    uint64_t settings;
} newest;

LLVMTargetMachineRef __wrap_LLVMCreateTargetMachine(LLVMTargetRef target, const char *triple,
                                                    const char *cpu, const char *features,
                                                    LLVMCodeGenOptLevel level, LLVMRelocMode mode,
                                                    LLVMCodeModel model)
{
    const uint64_t names = hash_text(hash_text(hash_text(0, triple), cpu), features);
    newest.settings = hash_number(hash_number(hash_number(names, level), mode), model);
    newest.machine =
        __real_LLVMCreateTargetMachine(target, triple, cpu, features, level, mode, model);
    return newest.machine;
}

/* Bitcode names the version of LLVM too. */
static uint64_t hash_module(uint64_t hash, LLVMModuleRef module)
{
    LLVMMemoryBufferRef bitcode = LLVMWriteBitcodeToMemoryBuffer(module);
    hash = hash_bytes(hash, LLVMGetBufferStart(bitcode), LLVMGetBufferSize(bitcode));
    LLVMDisposeMemoryBuffer(bitcode);
    return hash;
}

static bool find_code(const char *path, LLVMMemoryBufferRef *code)
{
    char *message = NULL;
    const bool is_found = !LLVMCreateMemoryBufferWithContentsOfFile(path, code, &message);
    LLVMDisposeMessage(message);
    return is_found;
}

/* Other tests may be reading the folder, so an entry appears whole or not at all. */
static void keep_code(const char *path, LLVMMemoryBufferRef code)
{
    char draft[PATH_MAX + sizeof ".XXXXXX"];
    snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    const int file = mkstemp(draft);
    if (file < 0)
        return;
    const size_t size = LLVMGetBufferSize(code);
    const bool is_whole = write(file, LLVMGetBufferStart(code), size) == (ssize_t)size;
    if (close(file) != 0 || !is_whole || rename(draft, path) != 0)
        remove(draft);
}

/* Stands in front of a context's handler. Code that came with an error must not be kept. */
struct listener {
    LLVMDiagnosticHandler handler;
    void *context;
    bool has_heard_error;
};

static void pass_on(LLVMDiagnosticInfoRef info, void *context)
{
    struct listener *listener = context;
    listener->has_heard_error |= LLVMGetDiagInfoSeverity(info) == LLVMDSError;
    listener->handler(info, listener->context);
}

LLVMBool __wrap_LLVMTargetMachineEmitToMemoryBuffer(LLVMTargetMachineRef machine,
                                                    LLVMModuleRef module, LLVMCodeGenFileType type,
                                                    char **message, LLVMMemoryBufferRef *code)
{
    const char *folder = getenv("MOTE_KEPT_CODE");
    if (!folder || !*folder || machine != newest.machine)
        return __real_LLVMTargetMachineEmitToMemoryBuffer(machine, module, type, message, code);

    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%016" PRIx64, folder,
             hash_module(hash_number(newest.settings, type), module));
    if (find_code(path, code))
        return false;

    LLVMContextRef context = LLVMGetModuleContext(module);
    struct listener listener = {.handler = LLVMContextGetDiagnosticHandler(context),
                                .context = LLVMContextGetDiagnosticContext(context)};
    LLVMContextSetDiagnosticHandler(context, pass_on, &listener);
    const bool has_failed =
        __real_LLVMTargetMachineEmitToMemoryBuffer(machine, module, type, message, code);
    LLVMContextSetDiagnosticHandler(context, listener.handler, listener.context);
    if (!has_failed && !listener.has_heard_error)
        keep_code(path, *code);
    return has_failed;
}
