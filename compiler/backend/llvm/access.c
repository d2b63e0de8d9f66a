#include "compiler/backend/llvm/access.h"

#include "compiler/backend/llvm/layout.h"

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

LLVMValueRef element(const struct translator *translator, LLVMBuilderRef builder,
                     LLVMValueRef array, LLVMValueRef index)
{
    return LLVMBuildGEP2(builder, translator->i32, array, &index, 1, "");
}

LLVMValueRef byte_address(const struct translator *translator, LLVMBuilderRef builder,
                          LLVMValueRef start, LLVMValueRef offset)
{
    return LLVMBuildGEP2(builder, LLVMInt8TypeInContext(translator->module->context), start,
                         &offset, 1, "");
}

LLVMValueRef call_member_address(const struct translator *translator, LLVMBuilderRef builder,
                                 size_t offset)
{
    const size_t place =
        target_offset(&kernel_call_layout, offset, pointer_size(translator->module->target));
    return byte_address(translator, builder, translator->call, size_constant(translator, place));
}

LLVMValueRef load_call_member(const struct translator *translator, LLVMTypeRef type, size_t offset)
{
    LLVMBuilderRef prologue = translator->module->prologue;
    return load(prologue, type, call_member_address(translator, prologue, offset));
}

LLVMValueRef plane_address(const struct translator *translator, size_t planes, uint32_t field)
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

LLVMValueRef table_start(const struct translator *translator, uint32_t table)
{
    LLVMBuilderRef prologue = translator->module->prologue;
    LLVMValueRef offset =
        size_constant(translator, table * pointer_size(translator->module->target));
    return load(
        prologue, translator->pointer,
        byte_address(translator, prologue, CALL_MEMBER(translator, pointer, tables), offset));
}
