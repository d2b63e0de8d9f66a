/* Neither LLVM nor the linker checks what engines allow in one function, and a browser would refuse
 * the host's whole program. */
#pragma once

#include "compiler/backend/llvm/module.h"

/* `object` is what LLVM made of the module. Returns an error message, or null. */
const char *check_wasm_limits(const struct module *module, const struct text *object);
