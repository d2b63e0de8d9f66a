/* Builds a module, and writes it out. One path serves the JIT, the cache and `mote compile`. */
#pragma once

#include "compiler/backend/llvm/target.h"
#include "compiler/ir/ir.h"
#include "mote_compiler.h"

/* A table of kernels, or with a description a whole embedded_system, under one symbol. */
struct code_unit {
    const char *symbol;
    const struct ir_function *const *kernels;
    uint32_t kernel_count;
    const struct description *description;
    uint64_t key, layout_key;
    const struct code_unit *adopter; /* the system's other form, or null */
};

/* `format` is OBJECT, ASSEMBLY or LLVM. Returns an error message, or null. Leaks nothing if the
 * arena runs out. */
const char *llvm_emit(struct arena *arena, const struct llvm_target *target,
                      const struct code_unit *units, size_t count, mote_format format,
                      struct text *output);
