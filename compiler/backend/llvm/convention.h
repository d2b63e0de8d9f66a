/* What each platform asks of a function: stack probes, unwind tables and frame pointers. */
#pragma once

#include "compiler/backend/llvm/module.h"

/* With no `value`, it is one of LLVM's built-in attributes. */
void add_attribute(const struct module *module, LLVMValueRef function, const char *name,
                   const char *value);

/* Call the first once for a module, and the second for each of its functions. */
void add_platform_support(const struct module *module);
void follow_convention(const struct module *module, LLVMValueRef function);
