/* All that a kernel reads and writes. Arrays are padded, so loads and stores need no masks. */
#pragma once

#include "compiler/backend/llvm/translator.h"

#define CALL_MEMBER(translator, type, member) \
    load_call_member(translator, (translator)->type, offsetof(struct kernel_call, member))

LLVMValueRef size_constant(const struct translator *translator, uint64_t value);
LLVMValueRef load(LLVMBuilderRef builder, LLVMTypeRef type, LLVMValueRef address);
void store(LLVMBuilderRef builder, LLVMValueRef value, LLVMValueRef address);
LLVMValueRef element(const struct translator *translator, LLVMBuilderRef builder,
                     LLVMValueRef array, LLVMValueRef index);
LLVMValueRef load_call_member(const struct translator *translator, LLVMTypeRef type, size_t offset);
LLVMValueRef translate_read(struct translator *translator,
                            const struct ir_instruction *instruction);
void translate_effect(struct translator *translator, const struct ir_instruction *instruction);
void finish_marks(const struct translator *translator);
