#include "compiler/backend/llvm/effects.h"

#include "compiler/backend/llvm/access.h"
#include "compiler/backend/llvm/operations.h"

/* ---- Instance records ---------------------------------------------------------------------- */

/* `size` is 4 or 8 fields. */
static void store_records(const struct translator *translator, LLVMValueRef array,
                          LLVMValueRef *fields, unsigned size)
{
    LLVMBuilderRef builder = translator->builder;
    for (unsigned i = 0; i < size; i += 4)
        transpose_quads(translator, fields + i);
    LLVMValueRef start =
        element(translator, builder, array,
                LLVMBuildMul(builder, translator->first, size_constant(translator, size), ""));
    for (unsigned lane = 0; lane < translator->width; lane++) {
        unsigned picks[INSTANCE_FIELDS];
        for (unsigned i = 0; i < size; i++)
            picks[i] = lane / 4 * 4 + i % 4 + i / 4 * translator->width;
        store(
            builder,
            shuffle(translator, fields[lane % 4], fields[size - 4 + lane % 4], picks, size),
            element(translator, builder, start, size_constant(translator, (uint64_t)lane * size)));
    }
}

static void gather_instance(struct translator *translator, uint32_t field, LLVMValueRef value)
{
    LLVMValueRef *fields = translator->instance;
    fields[field] =
        LLVMBuildBitCast(translator->builder, value, type_of(translator, IR_FLOAT, true), "");
    if (field == INSTANCE_FIELDS - 1)
        store_records(translator, CALL_MEMBER(translator, pointer, instances), fields,
                      INSTANCE_FIELDS);
    if (field == INSTANCE_FIELDS + HEADING_FIELDS - 1)
        store_records(translator, CALL_MEMBER(translator, pointer, headings),
                      fields + INSTANCE_FIELDS, HEADING_FIELDS);
}

/* ---- Other effects ------------------------------------------------------------------------- */

enum { OCCURRENCE_HEAD = offsetof(struct occurrence, values) / sizeof(scalar) };

static LLVMValueRef occurrence_place(struct translator *translator, uint32_t index)
{
    if (!translator->occurrence) {
        const uint32_t size =
            OCCURRENCE_HEAD + translator->width * ir_immediate_bound(translator->kernel,
                                                                     IR_RECORD_VALUE,
                                                                     IR_RECORD_VALUE);
        translator->occurrence =
            LLVMBuildAlloca(translator->module->prologue, LLVMArrayType(translator->i32, size), "");
    }
    return element(translator, translator->builder, translator->occurrence,
                   size_constant(translator, index));
}

static void record(struct translator *translator, uint32_t site)
{
    LLVMBuilderRef builder = translator->builder;
    LLVMValueRef head[OCCURRENCE_HEAD] = {
        int32(translator, site),
        LLVMBuildZExt(builder, lane_bits(translator, translator->mask), translator->i32, ""),
        LLVMBuildTrunc(builder, translator->first, translator->i32, ""),
        int32(translator, translator->width)};
    for (uint32_t i = 0; i < OCCURRENCE_HEAD; i++)
        store(builder, head[i], occurrence_place(translator, i));
    LLVMTypeRef parameters[] = {translator->pointer, translator->pointer};
    LLVMTypeRef type =
        LLVMFunctionType(LLVMVoidTypeInContext(translator->module->context), parameters, 2, false);
    LLVMBuildCall2(builder, type, CALL_MEMBER(translator, pointer, record),
                   (LLVMValueRef[]){translator->call, translator->occurrence}, 2, "");
}

static void prefetch(const struct translator *translator, uint32_t table, LLVMValueRef indices)
{
    enum { LINES = 6, LINE_BYTES = 64, FOR_READING = 0, INTO_ALL_CACHES = 3, OF_DATA = 1 };
    LLVMBuilderRef builder = translator->builder;
    LLVMTypeRef type = translator->pointer;
    for (unsigned lane = 0; lane < translator->width; lane++) {
        LLVMValueRef index = LLVMBuildExtractElement(builder, indices, int32(translator, lane), "");
        LLVMValueRef start = element(translator, builder, table_start(translator, table), index);
        for (uint64_t line = 0; line < LINES; line++) {
            LLVMValueRef arguments[] = {byte_address(translator, builder, start,
                                                     size_constant(translator, line * LINE_BYTES)),
                                        int32(translator, FOR_READING),
                                        int32(translator, INTO_ALL_CACHES),
                                        int32(translator, OF_DATA)};
            call_intrinsic(translator, "llvm.prefetch", &type, 1, arguments, COUNT_OF(arguments));
        }
    }
}

static void store_column(struct translator *translator, const struct ir_instruction *instruction,
                         LLVMValueRef value)
{
    LLVMValueRef address = plane_address(translator, offsetof(struct kernel_call, columns),
                                         instruction->immediate.bits);
    if (instruction->region)
        value = choose(translator, translator->mask, value,
                       load(translator->builder, LLVMTypeOf(value), address));
    store(translator->builder, value, address);
}

static void store_dead(struct translator *translator, LLVMValueRef is_dead)
{
    LLVMBuilderRef builder = translator->builder;
    LLVMValueRef byte = LLVMBuildLShr(builder, translator->first, size_constant(translator, 3), "");
    LLVMValueRef bits = lane_bits(translator, LLVMBuildAnd(builder, translator->mask, is_dead, ""));
    LLVMSetAlignment(LLVMBuildStore(builder, bits,
                                    byte_address(translator, builder,
                                                 CALL_MEMBER(translator, pointer, dead), byte)),
                     1);

    LLVMBuilderRef prologue = translator->module->prologue;
    if (!translator->dead_end) {
        translator->dead_end = LLVMBuildAlloca(prologue, translator->size, "");
        store(prologue, size_constant(translator, 0), translator->dead_end);
    }
    LLVMValueRef end = LLVMBuildNUWAdd(builder, translator->first,
                                       size_constant(translator, translator->width), "");
    store(builder,
          LLVMBuildSelect(builder, LLVMBuildIsNotNull(builder, bits, ""), end,
                          load(builder, translator->size, translator->dead_end), ""),
          translator->dead_end);
}

void finish_marks(const struct translator *translator)
{
    LLVMBuilderRef builder = translator->builder;
    LLVMValueRef dead_end = load(builder, translator->size, translator->dead_end);
    store(builder, LLVMBuildTrunc(builder, dead_end, translator->i32, ""),
          call_member_address(translator, builder, offsetof(struct kernel_call, dead_end)));
}

void translate_effect(struct translator *translator, const struct ir_instruction *instruction)
{
    LLVMBuilderRef builder = translator->builder;
    const uint32_t index = instruction->immediate.bits;
    LLVMValueRef a = instruction->operands[0] ? operand(translator, instruction->operands[0],
                                                        instruction->op != IR_STORE_STATE)
                                              : NULL;
    switch (instruction->op) {
    case IR_STORE:
        store_column(translator, instruction, a);
        break;
    case IR_STORE_STATE:
        store(builder, a,
              element(translator, builder, CALL_MEMBER(translator, pointer, state),
                      size_constant(translator, index)));
        break;
    case IR_OUTPUT:
        store(builder, a, plane_address(translator, offsetof(struct kernel_call, outputs), index));
        break;
    case IR_INSTANCE:
        gather_instance(translator, index, a);
        break;
    case IR_REMOVE:
        store_dead(translator, a);
        break;
    case IR_PREFETCH:
        prefetch(translator, index, a);
        break;
    case IR_RECORD_VALUE:
        store(builder, a,
              occurrence_place(translator, OCCURRENCE_HEAD + index * translator->width));
        break;
    default:
        record(translator, index);
    }
}
