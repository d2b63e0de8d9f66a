#include "compiler/backend/llvm/operations.h"

LLVMTypeRef type_of(const struct translator *translator, enum ir_type type, bool is_varying)
{
    LLVMTypeRef lane = type == IR_FLOAT ? translator->real : translator->i32;
    if (type == IR_BOOL && (!is_varying || translator->has_mask_registers))
        lane = translator->i1;
    return is_varying ? LLVMVectorType(lane, translator->width) : lane;
}

LLVMValueRef int32(const struct translator *translator, uint32_t value)
{
    return LLVMConstInt(translator->i32, value, false);
}

LLVMValueRef constant(const struct translator *translator, enum ir_type type, scalar value)
{
    if (type == IR_BOOL)
        return LLVMConstInt(translator->i1, value.bits, false);
    return LLVMConstBitCast(int32(translator, value.bits), type_of(translator, type, false));
}

static bool is_vector(LLVMValueRef value)
{
    return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMVectorTypeKind;
}

LLVMValueRef broadcast(const struct translator *translator, LLVMBuilderRef builder,
                       LLVMValueRef value)
{
    if (LLVMTypeOf(value) == translator->i1 && !translator->has_mask_registers)
        value = LLVMBuildSExt(builder, value, translator->i32, "");
    LLVMValueRef blank = LLVMGetPoison(LLVMVectorType(LLVMTypeOf(value), translator->width));
    LLVMValueRef first = LLVMBuildInsertElement(builder, blank, value, int32(translator, 0), "");
    return LLVMBuildShuffleVector(builder, first, blank,
                                  LLVMConstNull(type_of(translator, IR_INT, true)), "");
}

LLVMValueRef operand(struct translator *translator, ir_value value, bool is_varying)
{
    const enum ir_rate rate = ir_at(translator->kernel, value)->rate;
    if (!is_varying || rate == IR_VARYING)
        return translator->values[value];
    if (rate == IR_UNIFORM)
        return broadcast(translator, translator->builder, translator->values[value]);
    if (!translator->broadcasts[value])
        translator->broadcasts[value] =
            broadcast(translator, translator->module->prologue, translator->values[value]);
    return translator->broadcasts[value];
}

static LLVMValueRef as_condition(const struct translator *translator, LLVMValueRef mask)
{
    if (!is_vector(mask) || translator->has_mask_registers)
        return mask;
    return LLVMBuildICmp(translator->builder, LLVMIntSLT, mask, LLVMConstNull(LLVMTypeOf(mask)),
                         "");
}

static LLVMValueRef as_mask(const struct translator *translator, LLVMValueRef condition)
{
    if (!is_vector(condition) || translator->has_mask_registers)
        return condition;
    return LLVMBuildSExt(translator->builder, condition, type_of(translator, IR_BOOL, true), "");
}

LLVMValueRef choose(const struct translator *translator, LLVMValueRef condition, LLVMValueRef a,
                    LLVMValueRef b)
{
    return LLVMBuildSelect(translator->builder, as_condition(translator, condition), a, b, "");
}

/* For more than four lanes, LLVM would take each out of its vector by itself. */
static LLVMValueRef wasm_lane_bits(const struct translator *translator, LLVMValueRef mask)
{
    LLVMBuilderRef builder = translator->builder;
    LLVMValueRef bits = int32(translator, 0);
    for (unsigned i = 0; i < translator->width; i += 4) {
        LLVMValueRef quad = lane_range(translator, mask, mask, i, 4);
        LLVMTypeRef type = LLVMTypeOf(quad);
        LLVMValueRef signs = call_intrinsic(translator, "llvm.wasm.bitmask", &type, 1, &quad, 1);
        bits =
            LLVMBuildOr(builder, LLVMBuildShl(builder, signs, int32(translator, i), ""), bits, "");
    }
    return bits;
}

LLVMValueRef lane_bits(const struct translator *translator, LLVMValueRef mask)
{
    LLVMTypeRef bits = LLVMIntTypeInContext(translator->module->context, translator->width);
    if (is_wasm(translator->module->target) && translator->width > 1)
        return LLVMBuildTrunc(translator->builder, wasm_lane_bits(translator, mask), bits, "");
    return LLVMBuildBitCast(translator->builder, as_condition(translator, mask), bits, "");
}

LLVMValueRef shuffle(const struct translator *translator, LLVMValueRef a, LLVMValueRef b,
                     const unsigned *picks, unsigned count)
{
    LLVMValueRef indices[MAX_LANES];
    for (unsigned i = 0; i < count; i++)
        indices[i] = int32(translator, picks[i]);
    return LLVMBuildShuffleVector(translator->builder, a, b, LLVMConstVector(indices, count), "");
}

LLVMValueRef lane_range(const struct translator *translator, LLVMValueRef a, LLVMValueRef b,
                        unsigned first, unsigned count)
{
    unsigned picks[MAX_LANES];
    for (unsigned i = 0; i < count; i++)
        picks[i] = first + i;
    return shuffle(translator, a, b, picks, count);
}

LLVMValueRef interleave(const struct translator *translator, LLVMValueRef a, LLVMValueRef b,
                        unsigned run, unsigned half)
{
    unsigned picks[MAX_LANES];
    for (unsigned i = 0; i < translator->width; i++) {
        const bool is_from_b = i / run % 2;
        const unsigned lane = i / 4 * 4 + 2 * half + (run == 1 ? i / 2 % 2 : i % 2);
        picks[i] = lane + (is_from_b ? translator->width : 0);
    }
    return shuffle(translator, a, b, picks, translator->width);
}

void transpose_quads(const struct translator *translator, LLVMValueRef rows[4])
{
    LLVMValueRef halves[2][2];
    for (unsigned i = 0; i < 4; i++)
        halves[i / 2][i % 2] =
            interleave(translator, rows[i % 2 * 2], rows[i % 2 * 2 + 1], 1, i / 2);
    for (unsigned i = 0; i < 4; i++)
        rows[i] = interleave(translator, halves[i / 2][0], halves[i / 2][1], 2, i % 2);
}

LLVMValueRef call_intrinsic(const struct translator *translator, const char *name,
                            LLVMTypeRef *types, size_t type_count, LLVMValueRef *arguments,
                            unsigned count)
{
    const unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
    LLVMValueRef callee =
        LLVMGetIntrinsicDeclaration(translator->module->llvm, id, types, type_count);
    return LLVMBuildCall2(translator->builder, LLVMGlobalGetValueType(callee), callee, arguments,
                          count, "");
}

static LLVMValueRef call_on(const struct translator *translator, const char *name, LLVMValueRef a,
                            LLVMValueRef b)
{
    LLVMTypeRef type = LLVMTypeOf(a);
    return call_intrinsic(translator, name, &type, 1, (LLVMValueRef[]){a, b}, b ? 2 : 1);
}

static LLVMValueRef real_like(const struct translator *translator, LLVMValueRef model, float value)
{
    LLVMValueRef number = LLVMConstReal(translator->real, value);
    return is_vector(model) ? broadcast(translator, translator->builder, number) : number;
}

/* SSE2 cannot round, and llvm.floor would call libm. Adding 2^23 leaves no room for a fraction. */
static LLVMValueRef floor_of(const struct translator *translator, LLVMValueRef x)
{
    LLVMBuilderRef builder = translator->builder;
    if (translator->level > CPU_BASELINE || !is_x86(translator->module->target))
        return call_on(translator, "llvm.floor", x, NULL);
    LLVMValueRef large = real_like(translator, x, 0x1p23F);
    LLVMValueRef size = call_on(translator, "llvm.fabs", x, NULL);
    LLVMValueRef rounded =
        LLVMBuildFSub(builder, LLVMBuildFAdd(builder, size, large, ""), large, "");
    LLVMValueRef nearest =
        LLVMBuildSelect(builder, LLVMBuildFCmp(builder, LLVMRealOLT, size, large, ""),
                        call_on(translator, "llvm.copysign", rounded, x), x, "");
    return LLVMBuildSelect(builder, LLVMBuildFCmp(builder, LLVMRealOGT, nearest, x, ""),
                           LLVMBuildFSub(builder, nearest, real_like(translator, x, 1), ""),
                           nearest, "");
}

static LLVMValueRef compare(const struct translator *translator, enum ir_op op, enum ir_type type,
                            LLVMValueRef a, LLVMValueRef b)
{
    static const struct {
        LLVMRealPredicate real;
        LLVMIntPredicate integer;
    } predicates[] = {
        [IR_MIN] = {LLVMRealOLT, LLVMIntSLT},  [IR_MAX] = {LLVMRealOGT, LLVMIntSGT},
        [IR_LESS] = {LLVMRealOLT, LLVMIntSLT}, [IR_LESS_EQUAL] = {LLVMRealOLE, LLVMIntSLE},
        [IR_EQUAL] = {LLVMRealOEQ, LLVMIntEQ},
    };
    if (type == IR_FLOAT)
        return LLVMBuildFCmp(translator->builder, predicates[op].real, a, b, "");
    return LLVMBuildICmp(translator->builder, predicates[op].integer, a, b, "");
}

LLVMValueRef apply(const struct translator *translator, enum ir_op op, enum ir_type type,
                   LLVMValueRef a, LLVMValueRef b)
{
    static const LLVMOpcode binary[][2] = {
        [IR_ADD] = {LLVMAdd, LLVMFAdd},
        [IR_SUBTRACT] = {LLVMSub, LLVMFSub},
        [IR_MULTIPLY] = {LLVMMul, LLVMFMul},
        [IR_DIVIDE] = {LLVMSDiv, LLVMFDiv},
        [IR_REMAINDER] = {LLVMSRem},
        [IR_AND] = {LLVMAnd},
        [IR_OR] = {LLVMOr},
        [IR_XOR] = {LLVMXor},
        [IR_SHIFT_LEFT] = {LLVMShl},
        [IR_SHIFT_RIGHT] = {LLVMLShr},
    };
    LLVMBuilderRef builder = translator->builder;
    LLVMTypeRef other_type =
        type_of(translator, type == IR_FLOAT ? IR_INT : IR_FLOAT, is_vector(a));
    switch (op) {
    case IR_MIN:
    case IR_MAX:
        return LLVMBuildSelect(builder, compare(translator, op, type, a, b), a, b, "");
    case IR_LESS:
    case IR_LESS_EQUAL:
    case IR_EQUAL:
        return as_mask(translator, compare(translator, op, type, a, b));
    case IR_NEGATE:
        return type == IR_FLOAT ? LLVMBuildFNeg(builder, a, "") : LLVMBuildNeg(builder, a, "");
    case IR_NOT:
        return LLVMBuildNot(builder, a, "");
    case IR_ABS:
        return call_on(translator, "llvm.fabs", a, NULL);
    case IR_SQRT:
        return call_on(translator, "llvm.sqrt", a, NULL);
    case IR_FLOOR:
        return floor_of(translator, a);
    case IR_TO_FLOAT:
        return LLVMBuildSIToFP(builder, a, other_type, "");
    case IR_TRUNCATE:
        return LLVMBuildFPToSI(builder, a, other_type, "");
    case IR_TO_BITS:
    case IR_FROM_BITS:
        return LLVMBuildBitCast(builder, a, other_type, "");
    default:
        return LLVMBuildBinOp(builder, binary[op][type == IR_FLOAT], a, b, "");
    }
}

LLVMValueRef translate_pure(struct translator *translator, const struct ir_instruction *instruction)
{
    /* One comparison for NOT(a <= b), the test for death. LLVM would keep both it and a <= b. */
    const struct ir_instruction *test = ir_at(translator->kernel, instruction->operands[0]);
    if (instruction->op == IR_NOT && test->op == IR_LESS_EQUAL && test->rate == IR_VARYING &&
        ir_at(translator->kernel, test->operands[0])->type == IR_FLOAT) {
        LLVMValueRef a = operand(translator, test->operands[0], true);
        LLVMValueRef b = operand(translator, test->operands[1], true);
        return as_mask(translator, LLVMBuildFCmp(translator->builder, LLVMRealUGT, a, b, ""));
    }
    if (instruction->op == IR_LEAST_LANE) {
        LLVMValueRef a = translator->values[instruction->operands[0]];
        return is_vector(a) ? call_on(translator, "llvm.vector.reduce.smin", a, NULL) : a;
    }
    LLVMValueRef operands[3] = {0};
    for (unsigned i = 0; i < ir_ops[instruction->op].operands; i++)
        operands[i] =
            operand(translator, instruction->operands[i], instruction->rate == IR_VARYING);
    if (instruction->op == IR_SELECT)
        return choose(translator, operands[0], operands[1], operands[2]);
    return apply(translator, instruction->op,
                 ir_at(translator->kernel, instruction->operands[0])->type, operands[0],
                 operands[1]);
}
