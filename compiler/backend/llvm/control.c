#include "compiler/backend/llvm/control.h"

#include "compiler/backend/llvm/effects.h"
#include "compiler/backend/llvm/operations.h"
#include "compiler/backend/llvm/reads.h"
#include "compiler/backend/llvm/reductions.h"

LLVMBasicBlockRef add_block(const struct translator *translator, const char *name)
{
    return LLVMAppendBasicBlockInContext(translator->module->context, translator->function, name);
}

void add_incoming(LLVMValueRef phi, LLVMValueRef value, LLVMBasicBlockRef block)
{
    LLVMAddIncoming(phi, &value, &block, 1);
}

/* How many instructions in a row, from `first`, are an `op`. */
static uint32_t run_length(const struct translator *translator, ir_value first, enum ir_op op)
{
    ir_value end = first;
    while (end < translator->kernel->code.count && ir_at(translator->kernel, end)->op == op)
        end++;
    return end - first;
}

/* Narrows the mask to the lanes where the condition holds. With none, jumps to `otherwise`. */
static LLVMValueRef branch_on(struct translator *translator, ir_value condition,
                              LLVMBasicBlockRef otherwise)
{
    LLVMBuilderRef builder = translator->builder;
    LLVMValueRef test = translator->values[condition];
    if (ir_is_varying(translator->kernel, condition)) {
        translator->mask = LLVMBuildAnd(builder, translator->mask, test, "");
        test = LLVMBuildIsNotNull(builder, lane_bits(translator, translator->mask), "");
    }
    LLVMBasicBlockRef taken = add_block(translator, "taken");
    LLVMValueRef branch = LLVMBuildCondBr(builder, test, taken, otherwise);
    LLVMPositionBuilderAtEnd(builder, taken);
    return branch;
}

/* Registers are then spilled inside the region that needs them, and not around it. */
static void mark_as_rarely_taken(const struct translator *translator, LLVMValueRef branch)
{
    LLVMContextRef context = translator->module->context;
    LLVMTypeRef weight = LLVMInt32TypeInContext(context);
    LLVMMetadataRef fields[] = {
        LLVMMDStringInContext2(context, "branch_weights", strlen("branch_weights")),
        LLVMValueAsMetadata(LLVMConstInt(weight, 1, false)),
        LLVMValueAsMetadata(LLVMConstInt(weight, 1000, false))};
    LLVMSetMetadata(
        branch, LLVMGetMDKindIDInContext(context, "prof", strlen("prof")),
        LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, fields, COUNT_OF(fields))));
}

/* An operand as it is at the end of a block that is already finished. */
static LLVMValueRef operand_from(struct translator *translator, LLVMBasicBlockRef block,
                                 ir_value value, bool varying)
{
    LLVMBasicBlockRef here = LLVMGetInsertBlock(translator->builder);
    LLVMPositionBuilderBefore(translator->builder, LLVMGetBasicBlockTerminator(block));
    LLVMValueRef result = operand(translator, value, varying);
    LLVMPositionBuilderAtEnd(translator->builder, here);
    return result;
}

static void leave_region(struct translator *translator, const struct open_region *region)
{
    LLVMMoveBasicBlockAfter(region->after, LLVMGetInsertBlock(translator->builder));
    LLVMPositionBuilderAtEnd(translator->builder, region->after);
    translator->mask = region->outer_mask;
}

/* Running a short region for no lane costs less than the wrong guesses about skipping it. */
static bool is_always_run(const struct ir_function *kernel, ir_value start)
{
    enum { LONGEST = 80 };
    const struct ir_instruction *region = ir_at(kernel, start);
    if (region->immediate.bits != IR_HOT || region->rate != IR_VARYING ||
        region->end - start > LONGEST)
        return false;
    for (ir_value i = start; i < region->end; i++)
        if (ir_at(kernel, i)->op == IR_LOOP || ir_at(kernel, i)->op == IR_RECORD)
            return false;
    return true;
}

static void begin_if(struct translator *translator, ir_value start)
{
    struct open_region *region = &translator->regions[start];
    *region = (struct open_region){.outer_mask = translator->mask,
                                   .before = LLVMGetInsertBlock(translator->builder),
                                   .after = add_block(translator, "merge")};
    const struct ir_instruction *instruction = ir_at(translator->kernel, start);
    LLVMValueRef branch = branch_on(translator, instruction->operands[0], region->after);
    if (instruction->immediate.bits == IR_COLD)
        mark_as_rarely_taken(translator, branch);
    if (is_always_run(translator->kernel, start))
        LLVMSetCondition(branch, LLVMConstAllOnes(translator->i1));
}

static void end_if(struct translator *translator, ir_value end)
{
    const struct open_region *region = &translator->regions[ir_at(translator->kernel, end)->region];
    const ir_value last_merge = end + run_length(translator, end + 1, IR_MERGE);
    for (ir_value i = end + 1; i <= last_merge; i++) {
        const ir_value *operands = ir_at(translator->kernel, i)->operands;
        translator->values[i] =
            operand(translator, operands[1], ir_is_varying(translator->kernel, i));
        if (ir_is_varying(translator->kernel, operands[0]))
            translator->values[i] =
                choose(translator, translator->values[operands[0]], translator->values[i],
                       operand(translator, operands[2], true));
    }
    LLVMBasicBlockRef inside = LLVMGetInsertBlock(translator->builder);
    LLVMBuildBr(translator->builder, region->after);
    leave_region(translator, region);
    for (ir_value i = end + 1; i <= last_merge; i++) {
        LLVMValueRef phi = LLVMBuildPhi(translator->builder, LLVMTypeOf(translator->values[i]), "");
        add_incoming(phi, translator->values[i], inside);
        add_incoming(phi,
                     operand_from(translator, region->before,
                                  ir_at(translator->kernel, i)->operands[2],
                                  ir_is_varying(translator->kernel, i)),
                     region->before);
        translator->values[i] = phi;
    }
}

static void begin_loop(struct translator *translator, ir_value start)
{
    LLVMBuilderRef builder = translator->builder;
    struct open_region *region = &translator->regions[start];
    *region = (struct open_region){.outer_mask = translator->mask,
                                   .before = LLVMGetInsertBlock(builder),
                                   .head = add_block(translator, "loop"),
                                   .after = add_block(translator, "done")};
    LLVMBuildBr(builder, region->head);
    LLVMPositionBuilderAtEnd(builder, region->head);
    if (ir_is_varying(translator->kernel, start)) {
        translator->mask = region->mask_phi =
            LLVMBuildPhi(builder, LLVMTypeOf(translator->mask), "");
        add_incoming(region->mask_phi, region->outer_mask, region->before);
    }
}

static LLVMValueRef begin_carry(struct translator *translator, const struct ir_instruction *carry)
{
    LLVMBasicBlockRef before = translator->regions[carry->region].before;
    LLVMValueRef first =
        operand_from(translator, before, carry->operands[0], carry->rate == IR_VARYING);
    LLVMValueRef phi = LLVMBuildPhi(translator->builder, LLVMTypeOf(first), "");
    add_incoming(phi, first, before);
    return phi;
}

static bool has_result(const struct translator *translator, ir_value carry)
{
    const ir_value end = ir_at(translator->kernel, ir_at(translator->kernel, carry)->region)->end;
    for (ir_value i = end + run_length(translator, end + 1, IR_RESULT); i > end; i--)
        if (ir_at(translator->kernel, i)->operands[0] == carry)
            return true;
    return false;
}

/* A lane that has left the loop keeps its last value, if a RESULT will read it. */
static void update_carry(struct translator *translator, const struct ir_instruction *next)
{
    const ir_value carry = next->operands[0];
    LLVMValueRef value =
        operand(translator, next->operands[1], ir_is_varying(translator->kernel, carry));
    if (ir_is_varying(translator->kernel, next->region) && has_result(translator, carry))
        value = choose(translator, translator->mask, value, translator->values[carry]);
    add_incoming(translator->values[carry], value, LLVMGetInsertBlock(translator->builder));
}

static void end_loop(struct translator *translator, const struct open_region *region)
{
    if (region->mask_phi)
        add_incoming(region->mask_phi, translator->mask, LLVMGetInsertBlock(translator->builder));
    LLVMBuildBr(translator->builder, region->head);
    leave_region(translator, region);
}

static void translate_control(struct translator *translator, ir_value value)
{
    const struct ir_instruction *instruction = ir_at(translator->kernel, value);
    const struct open_region *region = &translator->regions[instruction->region];
    switch (instruction->op) {
    case IR_IF:
        begin_if(translator, value);
        break;
    case IR_END_IF:
        end_if(translator, value);
        break;
    case IR_LOOP:
        begin_loop(translator, value);
        break;
    case IR_CARRY:
        translator->values[value] = begin_carry(translator, instruction);
        break;
    case IR_WHILE:
        branch_on(translator, instruction->operands[0], region->after);
        break;
    case IR_NEXT:
        update_carry(translator, instruction);
        break;
    case IR_END_LOOP:
        end_loop(translator, region);
        break;
    case IR_RESULT:
        translator->values[value] = translator->values[instruction->operands[0]];
        break;
    default:
        break;
    }
}

void translate_range(struct translator *translator, ir_value first, ir_value end)
{
    for (ir_value i = first; i < end; i++) {
        const struct ir_instruction *instruction = ir_at(translator->kernel, i);
        const enum ir_class class = ir_ops[instruction->op].class;
        if (class == IR_CONTROL)
            translate_control(translator, i);
        else if (ir_is_reduction(instruction))
            translate_reduction(translator, i);
        else if (class == IR_EFFECT)
            translate_effect(translator, instruction);
        else if (class == IR_PURE && instruction->op != IR_FETCH)
            translator->values[i] = translate_pure(translator, instruction);
        else
            translator->values[i] = translate_read(translator, instruction);
    }
}
