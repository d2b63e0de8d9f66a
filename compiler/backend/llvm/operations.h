/* Pure operations, on scalars or on vectors. Each gives the bits that ir_compute does. */
#pragma once

#include "compiler/backend/llvm/translator.h"

LLVMTypeRef type_of(const struct translator *translator, enum ir_type type, bool is_varying);
LLVMValueRef int32(const struct translator *translator, uint32_t value);
LLVMValueRef constant(const struct translator *translator, enum ir_type type, scalar value);
LLVMValueRef broadcast(const struct translator *translator, LLVMBuilderRef builder,
                       LLVMValueRef value);

/* The value as a vector if `is_varying`, and otherwise as it is. */
LLVMValueRef operand(struct translator *translator, ir_value value, bool is_varying);
LLVMValueRef choose(const struct translator *translator, LLVMValueRef condition, LLVMValueRef a,
                    LLVMValueRef b);

/* An integer with one bit for each lane of the mask. */
LLVMValueRef lane_bits(const struct translator *translator, LLVMValueRef mask);
LLVMValueRef shuffle(const struct translator *translator, LLVMValueRef a, LLVMValueRef b,
                     const unsigned *picks, unsigned count);

/* `count` lanes from `first` on, where those of `b` follow those of `a`. */
LLVMValueRef lane_range(const struct translator *translator, LLVMValueRef a, LLVMValueRef b,
                        unsigned first, unsigned count);

/* Within each four lanes, alternates `run` (1 or 2) lanes from that half of `a` and of `b`. */
LLVMValueRef interleave(const struct translator *translator, LLVMValueRef a, LLVMValueRef b,
                        unsigned run, unsigned half);

/* Transposes 4 by 4 in each group of four lanes, so that rows of fields become rows of particles,
 * or the reverse. */
void transpose_quads(const struct translator *translator, LLVMValueRef rows[4]);

LLVMValueRef call_intrinsic(const struct translator *translator, const char *name,
                            LLVMTypeRef *types, size_t type_count, LLVMValueRef *arguments,
                            unsigned count);

/* `type` is that of the operands. */
LLVMValueRef apply(const struct translator *translator, enum ir_op op, enum ir_type type,
                   LLVMValueRef a, LLVMValueRef b);
LLVMValueRef translate_pure(struct translator *translator,
                            const struct ir_instruction *instruction);
