#include "compiler/backend/llvm/emit.h"

#include "base/bits.h"
#include "compiler/backend/llvm/convention.h"
#include "compiler/backend/llvm/embed.h"
#include "compiler/backend/llvm/translator.h"
#include "compiler/backend/llvm/wasm_limits.h"
#include "runtime/program/embedded.h"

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
                              level_name(module->target, level));
    for (char *letter = name; *letter; letter++)
        if (!strchr("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.", *letter))
            *letter = '_';
    return name;
}

static bool is_huge(const struct ir_function *kernel)
{
    return kernel->code.count > LARGEST_TO_OPTIMISE;
}

/* Only a huge kernel itself goes unoptimised, so that it slows neither the module's other systems
 * nor, if it is an adopter's, the system's plain form. */
static LLVMValueRef add_kernel(struct module *module, const struct code_unit *unit, uint32_t index,
                               enum cpu_level level)
{
    const struct ir_function *kernel = unit->kernels[index];
    LLVMValueRef function =
        translate_kernel(module, kernel, function_name(module, unit, kernel, level), level);
    if (module->is_optimised && is_huge(kernel)) {
        add_attribute(module, function, "noinline", NULL);
        add_attribute(module, function, "optnone", NULL);
    }
    return function;
}

static LLVMValueRef *add_kernels(struct module *module, const struct code_unit *unit,
                                 enum cpu_level level)
{
    LLVMValueRef *functions = NEW_ARRAY(module->arena, LLVMValueRef, unit->kernel_count);
    for (uint32_t i = 0; i < unit->kernel_count; i++)
        functions[i] = add_kernel(module, unit, i, level);
    return functions;
}

static LLVMValueRef add_table(struct module *module, LLVMValueRef *functions, uint32_t count,
                              const char *name)
{
    LLVMTypeRef pointer = LLVMPointerTypeInContext(module->context, 0);
    return add_constant(module, LLVMConstArray(pointer, functions, count), name);
}

/* Kernels that both forms have are shared with `functions`, which are the unit's for that level. */
static LLVMValueRef add_adopter_table(struct module *module, const struct code_unit *unit,
                                      LLVMValueRef *functions, enum cpu_level level)
{
    const struct code_unit *adopter = unit->adopter;
    uint64_t *hashes = NEW_ARRAY(module->arena, uint64_t, unit->kernel_count);
    for (uint32_t k = 0; k < unit->kernel_count; k++)
        hashes[k] = ir_hash(0, unit->kernels[k]);
    LLVMValueRef *table = NEW_ARRAY(module->arena, LLVMValueRef, adopter->kernel_count);
    for (uint32_t i = 0; i < adopter->kernel_count; i++) {
        const uint64_t hash = ir_hash(0, adopter->kernels[i]);
        uint32_t k = 0;
        while (k < unit->kernel_count && hashes[k] != hash)
            k++;
        table[i] = k < unit->kernel_count ? functions[k] : add_kernel(module, adopter, i, level);
    }
    return add_table(module, table, adopter->kernel_count, NULL);
}

static enum cpu_level lowest_level(const struct module *module)
{
    return (enum cpu_level)lowest_bit(module->target->levels);
}

/* The members of an embedded_system, in its order. LLVM lays them out for the target. */
enum embedded_member {
    EMBEDDED_STAMP,
    EMBEDDED_PLATFORM, /* with its `spare` */
    EMBEDDED_DESCRIPTION,
    EMBEDDED_KERNELS,
    EMBEDDED_KEY = EMBEDDED_KERNELS + CPU_LEVEL_COUNT,
    EMBEDDED_LAYOUT_KEY,
    EMBEDDED_ADOPTER,
    EMBEDDED_ADOPTER_KERNELS,
    EMBEDDED_ADOPTER_LAYOUT_KEY,
    EMBEDDED_MEMBER_COUNT
};

static void add_system(struct module *module, const struct code_unit *unit)
{
    const mote_embedded model = {.stamp = DESCRIPTION_STAMP};
    _Static_assert(sizeof(struct embedded_system) ==
                       sizeof model.stamp + (EMBEDDED_MEMBER_COUNT - 1) * sizeof(uint64_t),
                   "each member must be written");
    LLVMContextRef context = module->context;
    LLVMTypeRef i64 = LLVMInt64TypeInContext(context);
    LLVMValueRef null = LLVMConstNull(LLVMPointerTypeInContext(context, 0));
    const struct code_unit *adopter = unit->adopter;
    LLVMValueRef members[EMBEDDED_MEMBER_COUNT] = {
        [EMBEDDED_STAMP] = LLVMConstStringInContext(context, model.stamp, sizeof model.stamp, true),
        [EMBEDDED_PLATFORM] = LLVMConstInt(i64, module->target->triple.platform, false),
        [EMBEDDED_KEY] = LLVMConstInt(i64, unit->key, false),
        [EMBEDDED_LAYOUT_KEY] = LLVMConstInt(i64, unit->layout_key, false),
        [EMBEDDED_ADOPTER_KERNELS] = null,
        [EMBEDDED_ADOPTER_LAYOUT_KEY] =
            LLVMConstInt(i64, adopter ? adopter->layout_key : 0, false)};
    members[EMBEDDED_DESCRIPTION] = embed_description(module, unit->description);
    members[EMBEDDED_ADOPTER] = adopter ? embed_description(module, adopter->description) : null;
    for (enum cpu_level level = 0; level < CPU_LEVEL_COUNT; level++) {
        LLVMValueRef *functions =
            module->target->levels & 1U << level ? add_kernels(module, unit, level) : NULL;
        members[EMBEDDED_KERNELS + level] =
            functions ? add_table(module, functions, unit->kernel_count, NULL) : null;
        if (adopter && functions && level == lowest_level(module))
            members[EMBEDDED_ADOPTER_KERNELS] = add_adopter_table(module, unit, functions, level);
    }
    add_constant(module, LLVMConstStructInContext(context, members, COUNT_OF(members), false),
                 unit->symbol);
}

static void add_unit(struct module *module, const struct code_unit *unit)
{
    if (unit->description)
        add_system(module, unit);
    else
        add_table(module, add_kernels(module, unit, lowest_level(module)), unit->kernel_count,
                  unit->symbol);
}

static bool has_ordinary_unit(const struct code_unit *units, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        bool has_huge_kernel = false;
        for (uint32_t k = 0; k < units[i].kernel_count; k++)
            has_huge_kernel |= is_huge(units[i].kernels[k]);
        if (!has_huge_kernel)
            return true;
    }
    return false;
}

/* Older JITs map code and constants separately, and so may put them over 2 GB apart. */
static LLVMCodeModel code_model_for(const struct emission *emission)
{
    const bool is_for_jit = emission->count > 0 && !emission->units[0].description;
    return is_for_jit && is_x86(emission->module.target) && LLVM_VERSION_MAJOR < 19
               ? LLVMCodeModelLarge
               : LLVMCodeModelSmall;
}

/* Every engine that has wasm's vectors has the other two features, and so has every linker. */
static const char *features_of(const struct llvm_target *target)
{
    return is_wasm(target) ? "+simd128,+nontrapping-fptoint,+sign-ext" : "";
}

/* False if this LLVM was built without the target's back end. */
static bool create_machine(struct emission *emission)
{
    const struct llvm_target *target = emission->module.target;
    emission->triple = LLVMNormalizeTargetTriple(target->triple.name);
    LLVMTargetRef registered;
    if (LLVMGetTargetFromTriple(emission->triple, &registered, &emission->message))
        return false;
    emission->machine = LLVMCreateTargetMachine(
        registered, emission->triple, level_name(target, CPU_BASELINE), features_of(target),
        emission->module.is_optimised ? LLVMCodeGenLevelLess : LLVMCodeGenLevelNone,
        is_wasm(target) ? LLVMRelocStatic : LLVMRelocPIC, code_model_for(emission));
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
    if (!create_machine(emission)) {
        emission->error = arena_format(
            emission->module.arena,
            "this build of LLVM " LLVM_VERSION_STRING " has no back end for %s", emission->triple);
        return;
    }
    add_platform_support(&emission->module);
    for (size_t i = 0; i < emission->count; i++)
        add_unit(&emission->module, &emission->units[i]);
    if (!optimise(emission) || !write_out(emission))
        emission->error =
            arena_format(emission->module.arena, "%s",
                         emission->pass_message ? emission->pass_message : emission->message);
    else if (!emission->error && emission->format == MOTE_FORMAT_OBJECT &&
             is_wasm(emission->module.target))
        emission->error = check_wasm_limits(&emission->module, emission->output);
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
                   .is_optimised = has_ordinary_unit(units, count),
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
