#include "compiler/backend/llvm/convention.h"

/* LLVM writes no probe inline for Windows, and MSVC and MinGW each have their own name for the one
 * that it would call. So an object has its own. It gets the frame's size in rax, reads each of the
 * frame's pages from the top down, and may change only r10, r11 and the flags. */
#define WINDOWS_PROBE "mote.probe_stack"
static const char windows_probe[] = ".text\n" WINDOWS_PROBE ":\n"
                                    "    leaq 8(%rsp), %r10\n"
                                    "    movq %r10, %r11\n"
                                    "    subq %rax, %r11\n"
                                    "1:  subq $4096, %r10\n"
                                    "    cmpq %r11, %r10\n"
                                    "    cmovbq %r11, %r10\n"
                                    "    testb $0, (%r10)\n"
                                    "    cmpq %r11, %r10\n"
                                    "    jne 1b\n"
                                    "    retq\n";

static void add_built_in(const struct module *module, LLVMValueRef function, const char *name,
                         uint64_t value)
{
    const unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                            LLVMCreateEnumAttribute(module->context, kind, value));
}

void add_attribute(const struct module *module, LLVMValueRef function, const char *name,
                   const char *value)
{
    if (value)
        LLVMAddTargetDependentFunctionAttr(function, name, value);
    else
        add_built_in(module, function, name, 0);
}

void add_platform_support(const struct module *module)
{
    if (module->target->triple.platform == PLATFORM_WINDOWS)
        LLVMSetModuleInlineAsm2(module->llvm, windows_probe, strlen(windows_probe));
}

/* A huge kernel's frame must not jump past the guard page of a small stack. Windows and macOS can
 * walk the stack, for a debugger or a crash report, only through functions that say how. */
void follow_convention(const struct module *module, LLVMValueRef function)
{
    enum { AT_CALLS = 1, AT_EVERY_INSTRUCTION = 2 };
    add_attribute(module, function, "nounwind", NULL);
    switch (module->target->triple.platform) {
    case PLATFORM_ELF:
        add_attribute(module, function, "probe-stack", "inline-asm");
        break;
    case PLATFORM_WINDOWS:
        add_attribute(module, function, "probe-stack", WINDOWS_PROBE);
        add_built_in(module, function, "uwtable", AT_EVERY_INSTRUCTION);
        break;
    case PLATFORM_MACOS:
        add_attribute(module, function, "probe-stack", "inline-asm");
        add_attribute(module, function, "frame-pointer", "all");
        add_built_in(module, function, "uwtable", AT_CALLS);
        break;
    case PLATFORM_WASM:
        break;
    }
}
