#include "compiler/backend/llvm/reads.h"

#include "compiler/backend/llvm/access.h"
#include "compiler/backend/llvm/operations.h"
#include "runtime/program/mesh_tables.h"

#include <llvm/Config/llvm-config.h>

static LLVMValueRef gather(const struct translator *translator, LLVMTypeRef type,
                           LLVMValueRef addresses)
{
    LLVMTypeRef types[] = {type, LLVMTypeOf(addresses)};
    LLVMValueRef all = LLVMConstAllOnes(LLVMVectorType(translator->i1, translator->width));
#if LLVM_VERSION_MAJOR >= 22
    LLVMValueRef arguments[] = {addresses, all, LLVMGetPoison(type)};
#else
    LLVMValueRef arguments[] = {addresses, int32(translator, sizeof(scalar)), all,
                                LLVMGetPoison(type)};
#endif
    return call_intrinsic(translator, "llvm.masked.gather", types, COUNT_OF(types), arguments,
                          COUNT_OF(arguments));
}

/* Joins `count` vectors of four floats into one. `count` is a power of two. */
static LLVMValueRef join_quads(const struct translator *translator, const LLVMValueRef *quads,
                               unsigned count)
{
    if (count == 1)
        return quads[0];
    LLVMValueRef low = join_quads(translator, quads, count / 2);
    LLVMValueRef high = join_quads(translator, quads + count / 2, count / 2);
    return lane_range(translator, low, high, 0, 4 * count);
}

/* An index into a table of records, split into the record's start and a constant. */
struct record_field {
    LLVMValueRef record;
    uint32_t field;
};

static struct record_field split_index(const struct translator *translator, ir_value index)
{
    const struct ir_instruction *sum = ir_at(translator->kernel, index);
    if (sum->op != IR_ADD || !ir_is_constant(translator->kernel, sum->operands[1]))
        return (struct record_field){translator->values[index], 0};
    return (struct record_field){translator->values[sum->operands[0]],
                                 ir_at(translator->kernel, sum->operands[1])->immediate.bits};
}

static LLVMValueRef field_address(const struct translator *translator, LLVMValueRef table,
                                  LLVMValueRef record, uint32_t field)
{
    LLVMBuilderRef builder = translator->builder;
    LLVMValueRef start =
        element(translator, builder, table, LLVMBuildZExt(builder, record, translator->size, ""));
    return element(translator, builder, start, size_constant(translator, field));
}

/* A record is mostly read whole, and loading four fields for each lane and transposing them is
 * several times faster than four gathers. LLVM merges the loads that its fields have in common. */
static LLVMValueRef fetch_from_records(const struct translator *translator, LLVMValueRef table,
                                       struct record_field index)
{
    LLVMBuilderRef builder = translator->builder;
    LLVMValueRef rows[4], quads[4][MAX_LANES / 4];
    for (unsigned lane = 0; lane < translator->width; lane++) {
        LLVMValueRef record =
            LLVMBuildExtractElement(builder, index.record, int32(translator, lane), "");
        quads[lane % 4][lane / 4] =
            load(builder, LLVMVectorType(translator->real, 4),
                 field_address(translator, table, record, index.field - index.field % 4));
    }
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        rows[i] = join_quads(translator, quads[i], translator->width / 4);
    transpose_quads(translator, rows);
    return rows[index.field % 4];
}

/* Whether the table can be read four fields at a time, from the start of any record. In the grid's
 * starts, a record is a row's cells and the cell after them. */
static bool has_records(uint32_t table)
{
    return table == TABLE_GRID_STARTS || table == TABLE_GRID_RECORDS ||
           (table >= TABLE_FIRST_MESH && (table - TABLE_FIRST_MESH) % MESH_TABLES == MESH_TREE);
}

static LLVMValueRef fetch(struct translator *translator, const struct ir_instruction *instruction,
                          LLVMTypeRef type)
{
    LLVMBuilderRef builder = translator->builder;
    LLVMValueRef table = table_start(translator, instruction->immediate.bits);
    const bool is_varying = instruction->rate == IR_VARYING;
    if (has_records(instruction->immediate.bits)) {
        const struct record_field index = split_index(translator, instruction->operands[0]);
        return is_varying ? LLVMBuildBitCast(builder, fetch_from_records(translator, table, index),
                                             type, "")
                          : load(builder, type,
                                 field_address(translator, table, index.record, index.field));
    }
    LLVMValueRef address =
        element(translator, builder, table, translator->values[instruction->operands[0]]);
    return is_varying ? gather(translator, type, address) : load(builder, type, address);
}

LLVMValueRef translate_read(struct translator *translator, const struct ir_instruction *instruction)
{
    LLVMBuilderRef builder = translator->builder;
    LLVMTypeRef type = type_of(translator, instruction->type, instruction->rate == IR_VARYING);
    const uint32_t index = instruction->immediate.bits;
    switch (instruction->op) {
    case IR_CONSTANT:
        return constant(translator, instruction->type, instruction->immediate);
    case IR_ARGUMENT:
        return load_call_member(translator, type,
                                offsetof(struct kernel_call, arguments) + index * sizeof(scalar));
    case IR_STATE:
        return load(builder, type,
                    element(translator, builder, CALL_MEMBER(translator, pointer, state),
                            size_constant(translator, index)));
    case IR_LANE:
        return translator->lanes;
    case IR_LOAD:
        return load(builder, type,
                    plane_address(translator, offsetof(struct kernel_call, columns), index));
    case IR_INPUT:
        return load(builder, type,
                    plane_address(translator, offsetof(struct kernel_call, inputs), index));
    default:
        return fetch(translator, instruction, type);
    }
}
