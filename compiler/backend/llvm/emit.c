#include "compiler/backend/llvm/emit.h"

#include "compiler/backend/llvm/embed.h"
#include "compiler/backend/llvm/translator.h"

#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/Config/llvm-config.h>

/* Above this many instructions in a kernel, LLVM's better algorithms take quadratic time. */
enum { LARGEST_TO_OPTIMISE = 6000 };

struct emission {
    struct module module;
    const struct code_unit *units;
    size_t count;
    mote_format format;
    struct text *output;
    const char *error;
    /* These must be disposed of, even if the arena runs out. */
    LLVMTargetMachineRef machine;
    LLVMMemoryBufferRef buffer;
    char *triple, *message, *pass_message;
};

/* Scripts name kernels, so only what is safe in assembly text is kept. */
static const char *function_name(struct module *module, const struct code_unit *unit,
                                 const struct ir_function *kernel, enum cpu_level level)
{
    char *name = arena_format(module->arena, "%s.%s.%s", unit->symbol, kernel->name,
                              level_name(module->target->architecture, level));
    for (char *letter = name; *letter; letter++)
        if (!strchr("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.", *letter))
            *letter = '_';
    return name;
}

static LLVMValueRef add_kernel_table(struct module *module, const struct code_unit *unit,
                                     enum cpu_level level, const char *name)
{
    LLVMValueRef *functions = NEW_ARRAY(module->arena, LLVMValueRef, unit->kernel_count);
    for (uint32_t i = 0; i < unit->kernel_count; i++)
        functions[i] = translate_kernel(
            module, unit->kernels[i], function_name(module, unit, unit->kernels[i], level), level);
    return add_constant(
        module,
        LLVMConstArray(LLVMPointerTypeInContext(module->context, 0), functions, unit->kernel_count),
        name);
}

static void add_unit(struct module *module, const struct code_unit *unit)
{
    if (!unit->description) {
        add_kernel_table(module, unit, (enum cpu_level)__builtin_ctz(module->target->levels),
                         unit->symbol);
        return;
    }
    const mote_embedded model = {.stamp = DESCRIPTION_STAMP};
    LLVMValueRef members[2 + CPU_LEVEL_COUNT] = {
        LLVMConstStringInContext(module->context, model.stamp, sizeof model.stamp, true),
        embed_description(module, unit->description)};
    for (enum cpu_level level = 0; level < CPU_LEVEL_COUNT; level++)
        members[2 + level] = module->target->levels & 1U << level
                                 ? add_kernel_table(module, unit, level, NULL)
                                 : LLVMConstNull(LLVMPointerTypeInContext(module->context, 0));
    add_constant(module,
                 LLVMConstStructInContext(module->context, members, COUNT_OF(members), false),
                 unit->symbol);
}

static LLVMCodeGenOptLevel optimisation_level(const struct emission *emission)
{
    for (size_t i = 0; i < emission->count; i++)
        for (uint32_t k = 0; k < emission->units[i].kernel_count; k++)
            if (emission->units[i].kernels[k]->code.count > LARGEST_TO_OPTIMISE)
                return LLVMCodeGenLevelNone;
    return LLVMCodeGenLevelLess;
}

/* Older JITs map code and constants separately, and so may put them over 2 GB apart. */
static LLVMCodeModel code_model_for(const struct emission *emission)
{
    const bool is_for_jit = emission->count > 0 && !emission->units[0].description;
    const bool is_x86 = emission->module.target->architecture == ARCHITECTURE_X86_64;
    return is_for_jit && is_x86 && LLVM_VERSION_MAJOR < 19 ? LLVMCodeModelLarge
                                                           : LLVMCodeModelSmall;
}

static bool create_machine(struct emission *emission)
{
    const struct llvm_target *target = emission->module.target;
    emission->triple =
        target->triple ? LLVMNormalizeTargetTriple(target->triple) : LLVMGetDefaultTargetTriple();
    LLVMTargetRef registered;
    if (LLVMGetTargetFromTriple(emission->triple, &registered, &emission->message))
        return false;
    emission->machine = LLVMCreateTargetMachine(
        registered, emission->triple, level_name(target->architecture, CPU_BASELINE), "",
        optimisation_level(emission), LLVMRelocPIC, code_model_for(emission));
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(emission->machine);
    LLVMSetModuleDataLayout(emission->module.llvm, layout);
    LLVMDisposeTargetData(layout);
    LLVMSetTarget(emission->module.llvm, emission->triple);
    return true;
}

/* The code is folded and vectorised already. A full pipeline takes far longer to gain a few
 * percent. */
static bool optimise(struct emission *emission)
{
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMErrorRef error = LLVMRunPasses(emission->module.llvm, "function(mem2reg,early-cse)",
                                       emission->machine, options);
    LLVMDisposePassBuilderOptions(options);
    if (error)
        emission->pass_message = LLVMGetErrorMessage(error);
    return !error;
}

static bool write_out(struct emission *emission)
{
    struct module *module = &emission->module;
    if (emission->format == MOTE_FORMAT_LLVM) {
        emission->message = LLVMPrintModuleToString(module->llvm);
        text_append(module->arena, emission->output, emission->message, strlen(emission->message));
        return true;
    }
    const LLVMCodeGenFileType type =
        emission->format == MOTE_FORMAT_OBJECT ? LLVMObjectFile : LLVMAssemblyFile;
    if (LLVMTargetMachineEmitToMemoryBuffer(emission->machine, module->llvm, type,
                                            &emission->message, &emission->buffer))
        return false;
    text_append(module->arena, emission->output, LLVMGetBufferStart(emission->buffer),
                LLVMGetBufferSize(emission->buffer));
    return true;
}

static void emit(void *context)
{
    struct emission *emission = context;
    const bool has_machine = create_machine(emission);
    for (size_t i = 0; has_machine && i < emission->count; i++)
        add_unit(&emission->module, &emission->units[i]);
    if (!has_machine || !optimise(emission) || !write_out(emission))
        emission->error =
            arena_format(emission->module.arena, "%s",
                         emission->pass_message ? emission->pass_message : emission->message);
}

/* Without a handler of its own, a context prints, and exits on an error. */
static void note_diagnostic(LLVMDiagnosticInfoRef info, void *context)
{
    struct emission *emission = context;
    if (LLVMGetDiagInfoSeverity(info) == LLVMDSError)
        emission->error = "LLVM refused the code";
}

const char *llvm_emit(struct arena *arena, const struct llvm_target *target,
                      const struct code_unit *units, size_t count, mote_format format,
                      struct text *output)
{
    initialise_llvm();
    LLVMContextRef context = LLVMContextCreate();
    struct emission emission = {
        .module = {.arena = arena,
                   .target = target,
                   .context = context,
                   .llvm = LLVMModuleCreateWithNameInContext("mote", context),
                   .builder = LLVMCreateBuilderInContext(context),
                   .prologue = LLVMCreateBuilderInContext(context)},
        .units = units,
        .count = count,
        .format = format,
        .output = output};
    LLVMContextSetDiagnosticHandler(context, note_diagnostic, &emission);
    LLVMContextSetDiscardValueNames(context, format == MOTE_FORMAT_OBJECT);
    const bool had_memory = arena_try(arena, emit, &emission);

    LLVMDisposeErrorMessage(emission.pass_message);
    LLVMDisposeMessage(emission.message);
    LLVMDisposeMessage(emission.triple);
    LLVMDisposeMemoryBuffer(emission.buffer);
    LLVMDisposeTargetMachine(emission.machine);
    LLVMDisposeBuilder(emission.module.prologue);
    LLVMDisposeBuilder(emission.module.builder);
    LLVMDisposeModule(emission.module.llvm);
    LLVMContextDispose(context);
    if (!had_memory)
        arena_fail(arena);
    return emission.error;
}
