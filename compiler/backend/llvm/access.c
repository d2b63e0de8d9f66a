#include "compiler/backend/llvm/access.h"

#include "compiler/backend/llvm/layout.h"
#include "compiler/backend/llvm/operations.h"
#include "runtime/program/mesh_tables.h"

#include <llvm/Config/llvm-config.h>

LLVMValueRef size_constant(const struct translator *translator, uint64_t value)
{
    return LLVMConstInt(translator->size, value, false);
}

LLVMValueRef load(LLVMBuilderRef builder, LLVMTypeRef type, LLVMValueRef address)
{
    LLVMValueRef value = LLVMBuildLoad2(builder, type, address, "");
    LLVMSetAlignment(value, sizeof(scalar));
    return value;
}

void store(LLVMBuilderRef builder, LLVMValueRef value, LLVMValueRef address)
{
    LLVMSetAlignment(LLVMBuildStore(builder, value, address), sizeof(scalar));
}

/* The address of a scalar in an array of them. */
LLVMValueRef element(const struct translator *translator, LLVMBuilderRef builder,
                     LLVMValueRef array, LLVMValueRef index)
{
    return LLVMBuildGEP2(builder, translator->i32, array, &index, 1, "");
}

static LLVMValueRef byte_address(const struct translator *translator, LLVMBuilderRef builder,
                                 LLVMValueRef start, LLVMValueRef offset)
{
    return LLVMBuildGEP2(builder, LLVMInt8TypeInContext(translator->module->context), start,
                         &offset, 1, "");
}

/* `offset` is the member's on this machine. */
static LLVMValueRef call_member_address(const struct translator *translator, LLVMBuilderRef builder,
                                        size_t offset)
{
    const size_t place =
        target_offset(&kernel_call_layout, offset, pointer_size(translator->module->target));
    return byte_address(translator, builder, translator->call, size_constant(translator, place));
}

/* Loads in the prologue, where LLVM merges repeated loads. */
LLVMValueRef load_call_member(const struct translator *translator, LLVMTypeRef type, size_t offset)
{
    LLVMBuilderRef prologue = translator->module->prologue;
    return load(prologue, type, call_member_address(translator, prologue, offset));
}

static LLVMValueRef plane_address(const struct translator *translator, size_t planes,
                                  uint32_t field)
{
    LLVMBuilderRef prologue = translator->module->prologue;
    LLVMValueRef start =
        load_call_member(translator, translator->pointer, planes + offsetof(struct planes, start));
    LLVMValueRef stride =
        load_call_member(translator, translator->size, planes + offsetof(struct planes, stride));
    LLVMValueRef plane =
        element(translator, prologue, start,
                LLVMBuildMul(prologue, stride, size_constant(translator, field), ""));
    return element(translator, translator->builder, plane, translator->first);
}

/* Transposes 4 by 4 in each group of four lanes, so that rows of fields become rows of particles,
 * or the reverse. */
static void transpose_quads(const struct translator *translator, LLVMValueRef rows[4])
{
    LLVMValueRef halves[2][2];
    for (unsigned i = 0; i < 4; i++)
        halves[i / 2][i % 2] =
            interleave(translator, rows[i % 2 * 2], rows[i % 2 * 2 + 1], 1, i / 2);
    for (unsigned i = 0; i < 4; i++)
        rows[i] = interleave(translator, halves[i / 2][0], halves[i / 2][1], 2, i % 2);
}

/* ---- Reading ------------------------------------------------------------------------------- */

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

static LLVMValueRef table_start(const struct translator *translator, uint32_t table)
{
    LLVMBuilderRef prologue = translator->module->prologue;
    LLVMValueRef offset =
        size_constant(translator, table * pointer_size(translator->module->target));
    return load(
        prologue, translator->pointer,
        byte_address(translator, prologue, CALL_MEMBER(translator, pointer, tables), offset));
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

/* Joins `count` vectors of four floats into one. `count` is a power of two. */
static LLVMValueRef join_quads(const struct translator *translator, const LLVMValueRef *quads,
                               unsigned count)
{
    static const unsigned in_order[MAX_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                 8, 9, 10, 11, 12, 13, 14, 15};
    if (count == 1)
        return quads[0];
    LLVMValueRef low = join_quads(translator, quads, count / 2);
    LLVMValueRef high = join_quads(translator, quads + count / 2, count / 2);
    return shuffle(translator, low, high, in_order, 4 * count);
}

/* An index into a table of records, parted into the record's start and a constant. */
struct record_field {
    LLVMValueRef record;
    uint32_t field;
};

static struct record_field part_index(const struct translator *translator, ir_value index)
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

/* Such a table can be read in fours from the start of any record. In the grid's starts, a record is
 * a row's cells and the cell after them. */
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
        const struct record_field index = part_index(translator, instruction->operands[0]);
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
            OCCURRENCE_HEAD +
            translator->width * ir_places(translator->kernel, IR_RECORD_VALUE, IR_RECORD_VALUE);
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
