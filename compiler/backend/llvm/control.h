/* Branches and loops become masks, and a region is skipped when no lane needs it. */
#pragma once

#include "compiler/backend/llvm/translator.h"

LLVMBasicBlockRef add_block(const struct translator *translator, const char *name);
void add_incoming(LLVMValueRef phi, LLVMValueRef value, LLVMBasicBlockRef block);
void translate_range(struct translator *translator, ir_value first, ir_value end);
