/* Constants in an object file. The linker fills in their pointers, so loading takes no work. */
#pragma once

#include "compiler/backend/llvm/module.h"

/* With no `name`, it is private. */
LLVMValueRef add_constant(struct module *module, LLVMValueRef initialiser, const char *name);
LLVMValueRef embed_description(struct module *module, const struct description *description);
