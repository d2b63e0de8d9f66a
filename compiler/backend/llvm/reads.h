/* The values that a kernel reads: constants, arguments, the state, columns, inputs and tables. */
#pragma once

#include "compiler/backend/llvm/translator.h"

LLVMValueRef translate_read(struct translator *translator,
                            const struct ir_instruction *instruction);
