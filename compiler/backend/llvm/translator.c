#include "compiler/backend/llvm/translator.h"

#include "compiler/backend/llvm/access.h"
#include "compiler/backend/llvm/control.h"
#include "compiler/backend/llvm/convention.h"
#include "compiler/backend/llvm/effects.h"
#include "compiler/backend/llvm/operations.h"
#include "compiler/backend/llvm/reductions.h"

#include <limits.h>

/* Starts a block in which `first` is 0 if it is entered from the prologue. */
static void enter_particles(struct translator *translator, LLVMBasicBlockRef block)
{
    LLVMBuilderRef builder = translator->builder;
    LLVMPositionBuilderAtEnd(builder, block);
    translator->first = LLVMBuildPhi(builder, translator->size, "first");
    add_incoming(translator->first, size_constant(translator, 0),
                 LLVMGetInsertBlock(translator->module->prologue));
}

/* With no `count`, the vector is known to be full. */
static void translate_vector(struct translator *translator, LLVMValueRef count)
{
    LLVMBuilderRef builder = translator->builder;
    LLVMValueRef numbers[MAX_LANES];
    for (unsigned i = 0; i < translator->width; i++)
        numbers[i] = int32(translator, i);
    LLVMValueRef first = LLVMBuildTrunc(builder, translator->first, translator->i32, "");
    translator->lanes = LLVMBuildAdd(builder, broadcast(translator, builder, first),
                                     LLVMConstVector(numbers, translator->width), "lanes");
    translator->mask = count ? apply(translator, IR_LESS, IR_INT, translator->lanes,
                                     broadcast(translator, translator->module->prologue, count))
                             : LLVMConstAllOnes(type_of(translator, IR_BOOL, true));
    translate_range(translator, translator->kernel->body, translator->kernel->code.count);
}

/* Loops again, unless the next vector would start at `end` or later. Gives that start. */
static LLVMValueRef end_iteration(struct translator *translator, LLVMValueRef end,
                                  LLVMBasicBlockRef after)
{
    LLVMBuilderRef builder = translator->builder;
    LLVMValueRef next = LLVMBuildNUWAdd(builder, translator->first,
                                        size_constant(translator, translator->width), "");
    add_incoming(translator->first, next, LLVMGetInsertBlock(builder));
    LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntSLT, next, end, ""),
                    LLVMGetInstructionParent(translator->first), after);
    return next;
}

/* Kernels are never called with no particles. */
static void translate_masked_loop(struct translator *translator, LLVMValueRef count)
{
    LLVMBuilderRef prologue = translator->module->prologue;
    LLVMBasicBlockRef head = add_block(translator, "particles");
    LLVMValueRef end = LLVMBuildZExt(prologue, count, translator->size, "");
    LLVMPositionBuilderBefore(prologue, LLVMBuildBr(prologue, head));
    enter_particles(translator, head);
    translate_vector(translator, count);
    LLVMBasicBlockRef exit = add_block(translator, "exit");
    end_iteration(translator, end, exit);
    LLVMPositionBuilderAtEnd(translator->builder, exit);
}

/* Only the last vector can be partly empty, so it alone gets a masked copy of the body. */
static void translate_peeled_loop(struct translator *translator, LLVMValueRef count)
{
    LLVMBuilderRef prologue = translator->module->prologue;
    LLVMBasicBlockRef head = add_block(translator, "particles");
    LLVMBasicBlockRef last = add_block(translator, "last");
    LLVMValueRef end = LLVMBuildSub(prologue, LLVMBuildZExt(prologue, count, translator->size, ""),
                                    size_constant(translator, translator->width), "");
    LLVMValueRef has_several =
        LLVMBuildICmp(prologue, LLVMIntSGT, end, size_constant(translator, 0), "");
    LLVMPositionBuilderBefore(prologue, LLVMBuildCondBr(prologue, has_several, head, last));
    enter_particles(translator, head);
    translate_vector(translator, NULL);
    LLVMValueRef next = end_iteration(translator, end, last);
    LLVMBasicBlockRef latch = LLVMGetInsertBlock(translator->builder);
    enter_particles(translator, last);
    add_incoming(translator->first, next, latch);
    translate_vector(translator, count);
}

/* Masking is a sixth of a short update. In a long one, peeling would not repay its compile time. */
static bool is_worth_peeling(const struct translator *translator)
{
    enum { LONGEST = 96 };
    const struct ir_function *kernel = translator->kernel;
    return kernel->extent == IR_MANY && kernel->code.count - kernel->body <= LONGEST &&
           ir_immediate_bound(kernel, IR_REMOVE, IR_REMOVE);
}

static void declare_function(struct translator *translator, const char *name)
{
    const struct module *module = translator->module;
    LLVMTypeRef type =
        LLVMFunctionType(LLVMVoidTypeInContext(module->context), &translator->pointer, 1, false);
    translator->function = LLVMAddFunction(module->llvm, name, type);
    translator->call = LLVMGetParam(translator->function, 0);
    LLVMSetLinkage(translator->function, LLVMInternalLinkage);
    follow_convention(module, translator->function);
    add_attribute(module, translator->function, "target-cpu",
                  level_name(module->target, translator->level));
    add_attribute(module, translator->function, "prefer-vector-width", "512");
    add_attribute(module, translator->function, "min-legal-vector-width", "512");
}

/* Eight lanes even on narrower CPUs, where two registers at a time hide latency. Sixteen would slow
 * the one or two births of a small effect. */
static unsigned width_for(const struct llvm_target *target, const struct ir_function *kernel,
                          enum cpu_level level)
{
    if (kernel->extent == IR_NONE)
        return 1;
    if (target->width)
        return target->width;
    return level == CPU_AVX512 && kernel->extent == IR_MANY ? MAX_LANES : MAX_LANES / 2;
}

LLVMValueRef translate_kernel(struct module *module, const struct ir_function *kernel,
                              const char *name, enum cpu_level level)
{
    LLVMContextRef context = module->context;
    struct translator translator = {
        .module = module,
        .kernel = kernel,
        .builder = module->prologue,
        .level = level,
        .width = width_for(module->target, kernel, level),
        .has_mask_registers = level == CPU_AVX512,
        .i1 = LLVMInt1TypeInContext(context),
        .i32 = LLVMInt32TypeInContext(context),
        .size = LLVMIntTypeInContext(context, CHAR_BIT * (unsigned)pointer_size(module->target)),
        .real = LLVMFloatTypeInContext(context),
        .pointer = LLVMPointerTypeInContext(context, 0),
        .values = NEW_ARRAY(module->arena, LLVMValueRef, kernel->code.count),
        .broadcasts = NEW_ARRAY(module->arena, LLVMValueRef, kernel->code.count),
        .regions = NEW_ARRAY(module->arena, struct open_region, kernel->code.count)};
    declare_function(&translator, name);
    LLVMPositionBuilderAtEnd(module->prologue, add_block(&translator, "entry"));
    translate_range(&translator, 1, kernel->body);

    translator.builder = module->builder;
    LLVMValueRef count = CALL_MEMBER(&translator, i32, count);
    if (is_worth_peeling(&translator))
        translate_peeled_loop(&translator, count);
    else
        translate_masked_loop(&translator, count);
    if (translator.dead_end)
        finish_marks(&translator);
    finish_reductions(&translator);
    LLVMBuildRetVoid(translator.builder);
    return translator.function;
}
