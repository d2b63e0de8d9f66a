/* Translates a kernel to a function that loops over vectors of particles. */
#pragma once

#include "compiler/backend/llvm/module.h"
#include "compiler/ir/ir.h"

/* What an IF or a LOOP needs until its end. */
struct open_region {
    LLVMValueRef outer_mask, mask_phi;
    LLVMBasicBlockRef before, head, after;
};

/* A varying value is a vector with a lane for each particle, and any other is a scalar. A varying
 * bool has 1-bit lanes where the CPU has mask registers, and elsewhere 32 equal bits in each. */
struct translator {
    struct module *module;
    const struct ir_function *kernel;
    LLVMBuilderRef builder;
    enum cpu_level level;
    unsigned width;
    bool has_mask_registers;
    LLVMTypeRef i1, i32, real, pointer;
    LLVMTypeRef size; /* the target's size_t */
    LLVMValueRef function, call;
    LLVMValueRef first;       /* the particle in lane 0 */
    LLVMValueRef lanes;       /* the particle in each lane */
    LLVMValueRef mask;        /* lanes that hold a particle, and are on this path */
    LLVMValueRef *values;     /* for each instruction; for a reduction, its total's address */
    LLVMValueRef *broadcasts; /* of invariant values */
    struct open_region *regions;
    LLVMValueRef occurrence;
    LLVMValueRef dead_end; /* a variable for the call's `dead_end`, if the kernel removes any */
    LLVMValueRef instance[INSTANCE_FIELDS + HEADING_FIELDS];
};

LLVMValueRef translate_kernel(struct module *module, const struct ir_function *kernel,
                              const char *name, enum cpu_level level);
