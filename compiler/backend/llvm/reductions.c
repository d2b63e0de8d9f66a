#include "compiler/backend/llvm/reductions.h"

#include "compiler/backend/llvm/access.h"
#include "compiler/backend/llvm/operations.h"

/* The operation that a SUM, LOWEST or HIGHEST applies to its total and each value. */
static enum ir_op combining_op(enum ir_op reduction)
{
    return reduction == IR_SUM ? IR_ADD : reduction == IR_LOWEST ? IR_MIN : IR_MAX;
}

static enum ir_type term_type(const struct translator *translator, ir_value reduction)
{
    return ir_at(translator->kernel, ir_at(translator->kernel, reduction)->operands[0])->type;
}

static LLVMValueRef identity_of(const struct translator *translator, enum ir_op op,
                                enum ir_type type)
{
    return broadcast(translator, translator->builder,
                     constant(translator, type, ir_identity(op, type)));
}

/* Only a sum of floats depends on its order, and so has to keep the same lanes at any width. */
static LLVMTypeRef total_type(const struct translator *translator, ir_value reduction)
{
    const enum ir_type type = term_type(translator, reduction);
    const bool is_ordered = ir_at(translator->kernel, reduction)->op == IR_SUM && type == IR_FLOAT;
    return LLVMVectorType(type_of(translator, type, false),
                          is_ordered ? MAX_LANES : translator->width);
}

/* All ones is a NaN, which MIN and MAX both ignore. So one OR replaces a blend for each. */
static LLVMValueRef as_nan_unless(const struct translator *translator, LLVMValueRef mask,
                                  LLVMValueRef value)
{
    LLVMValueRef bits = apply(translator, IR_TO_BITS, IR_FLOAT, value, NULL);
    bits = LLVMBuildOr(translator->builder, bits, LLVMBuildNot(translator->builder, mask, ""), "");
    return apply(translator, IR_FROM_BITS, IR_INT, bits, NULL);
}

void translate_reduction(struct translator *translator, ir_value value)
{
    LLVMBuilderRef builder = translator->builder;
    LLVMBuilderRef prologue = translator->module->prologue;
    const struct ir_instruction *reduction = ir_at(translator->kernel, value);
    const enum ir_type type = term_type(translator, value);
    const enum ir_op op = combining_op(reduction->op);
    LLVMTypeRef whole = total_type(translator, value);
    if (!translator->values[value]) {
        translator->values[value] = LLVMBuildAlloca(prologue, whole, "");
        LLVMBuildStore(prologue,
                       op == IR_ADD ? LLVMConstNull(whole)
                                    : identity_of(translator, reduction->op, type),
                       translator->values[value]);
    }
    LLVMValueRef place = translator->values[value];
    if (LLVMGetVectorSize(whole) > translator->width)
        place = element(
            translator, builder, place,
            LLVMBuildAnd(builder, translator->first, size_constant(translator, MAX_LANES - 1), ""));

    LLVMValueRef counts = LLVMBuildAnd(builder, translator->mask,
                                       operand(translator, reduction->operands[1], true), "");
    LLVMValueRef term = operand(translator, reduction->operands[0], true);
    LLVMValueRef total = load(builder, LLVMTypeOf(term), place);
    if (type == IR_FLOAT && op != IR_ADD && !translator->has_mask_registers)
        total = apply(translator, op, type, as_nan_unless(translator, counts, term), total);
    else
        total = choose(translator, counts, apply(translator, op, type, term, total), total);
    store(builder, total, place);
}

static LLVMValueRef lanes_of(const struct translator *translator, ir_value reduction)
{
    return load(translator->builder, total_type(translator, reduction),
                translator->values[reduction]);
}

/* Folds the vector in half until `count` lanes are left, and adds those to as many results. */
static void fold_into_results(const struct translator *translator, enum ir_op op, enum ir_type type,
                              LLVMValueRef total, uint32_t first_result, unsigned count)
{
    LLVMBuilderRef builder = translator->builder;
    for (unsigned half = LLVMGetVectorSize(LLVMTypeOf(total)) / 2; half >= count; half /= 2)
        total = apply(translator, op, type, lane_range(translator, total, total, half, half),
                      lane_range(translator, total, total, 0, half));
    if (count == 1)
        total = LLVMBuildExtractElement(builder, total, int32(translator, 0), "");
    if (type == IR_FLOAT)
        total = LLVMBuildFAdd(builder, total, LLVMConstNull(LLVMTypeOf(total)), "");
    LLVMValueRef result = element(translator, builder, CALL_MEMBER(translator, pointer, results),
                                  size_constant(translator, first_result));
    store(builder, apply(translator, op, type, total, load(builder, LLVMTypeOf(total), result)),
          result);
}

static LLVMValueRef fold_pair(const struct translator *translator, enum ir_op op, LLVMValueRef a,
                              LLVMValueRef b, unsigned run)
{
    return apply(translator, op, IR_FLOAT, interleave(translator, a, b, run, 0),
                 interleave(translator, a, b, run, 1));
}

/* Folds a corner's four totals together, in a third of the instructions. Small effects gain. */
static void finish_corner(const struct translator *translator, enum ir_op reduction,
                          const ir_value members[CORNER_SIZE], uint32_t first_result)
{
    if (!members[0] && !members[1] && !members[2] && !members[3])
        return;
    const enum ir_op op = combining_op(reduction);
    LLVMValueRef rows[CORNER_SIZE];
    for (size_t i = 0; i < CORNER_SIZE; i++)
        rows[i] = members[i] ? lanes_of(translator, members[i])
                             : identity_of(translator, reduction, IR_FLOAT);
    LLVMValueRef first_pair = fold_pair(translator, op, rows[0], rows[1], 1);
    LLVMValueRef second_pair = fold_pair(translator, op, rows[2], rows[3], 1);
    fold_into_results(translator, op, IR_FLOAT,
                      fold_pair(translator, op, first_pair, second_pair, 2), first_result,
                      CORNER_SIZE);
}

void finish_reductions(const struct translator *translator)
{
    ir_value bounds[RESULT_FIXED_COUNT] = {0};
    for (ir_value i = translator->kernel->body; i < translator->kernel->code.count; i++) {
        const struct ir_instruction *instruction = ir_at(translator->kernel, i);
        if (!ir_is_reduction(instruction))
            continue;
        if (instruction->immediate.bits < RESULT_FIXED_COUNT)
            bounds[instruction->immediate.bits] = i;
        else
            fold_into_results(translator, combining_op(instruction->op), term_type(translator, i),
                              lanes_of(translator, i), instruction->immediate.bits, 1);
    }
    finish_corner(translator, IR_LOWEST, &bounds[RESULT_LOW], RESULT_LOW);
    finish_corner(translator, IR_HIGHEST, &bounds[RESULT_HIGH], RESULT_HIGH);
}
