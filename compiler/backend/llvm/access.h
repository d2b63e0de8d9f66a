/* The addresses of what a kernel reads and writes. Arrays are padded, so loads and stores need no
 * masks. */
#pragma once

#include "compiler/backend/llvm/translator.h"

LLVMValueRef size_constant(const struct translator *translator, uint64_t value);
LLVMValueRef load(LLVMBuilderRef builder, LLVMTypeRef type, LLVMValueRef address);
void store(LLVMBuilderRef builder, LLVMValueRef value, LLVMValueRef address);

/* The address of a scalar in an array of them. */
LLVMValueRef element(const struct translator *translator, LLVMBuilderRef builder,
                     LLVMValueRef array, LLVMValueRef index);
LLVMValueRef byte_address(const struct translator *translator, LLVMBuilderRef builder,
                          LLVMValueRef start, LLVMValueRef offset);

/* `offset` is that of a member of struct kernel_call on this machine, and not on the target. */
LLVMValueRef call_member_address(const struct translator *translator, LLVMBuilderRef builder,
                                 size_t offset);

/* Loads in the prologue, where LLVM merges repeated loads. */
LLVMValueRef load_call_member(const struct translator *translator, LLVMTypeRef type, size_t offset);
#define CALL_MEMBER(translator, type, member) \
    load_call_member(translator, (translator)->type, offsetof(struct kernel_call, member))

/* Where lane 0 has that field. `planes` is the offset of the call's columns, inputs or outputs. */
LLVMValueRef plane_address(const struct translator *translator, size_t planes, uint32_t field);
LLVMValueRef table_start(const struct translator *translator, uint32_t table);
