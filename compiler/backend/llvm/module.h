/* An LLVM module while it is built. */
#pragma once

#include "compiler/backend/llvm/target.h"

#include <llvm-c/Core.h>

struct module {
    struct arena *arena;
    const struct llvm_target *target;
    bool is_optimised; /* but for its huge kernels */
    LLVMContextRef context;
    LLVMModuleRef llvm;
    LLVMBuilderRef builder;
    LLVMBuilderRef prologue; /* stays at the end of a function's first block */
    ARRAY(struct embedded_array) arrays;
};
