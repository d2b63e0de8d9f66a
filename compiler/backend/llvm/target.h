/* Which machines code can be made for. */
#pragma once

#include "compiler/backend/llvm/triple.h"

struct llvm_target {
    struct triple triple;
    unsigned levels; /* a bit for each cpu_level to make kernels for */
    unsigned width;  /* lanes, in place of the level's own number; for tests */
};

/* With no `triple`, it is this machine. With no `cpu`, gives the levels that cover every CPU.
 * Returns an error message, or null. */
const char *llvm_choose_target(struct arena *arena, const char *triple, const char *cpu,
                               struct llvm_target *target);

void initialise_llvm(void);
const char *level_name(const struct llvm_target *target, enum cpu_level level);

static inline bool is_x86(const struct llvm_target *target)
{
    return target->triple.architecture == ARCHITECTURE_X86_64;
}

static inline bool is_wasm(const struct llvm_target *target)
{
    return target->triple.architecture == ARCHITECTURE_WASM32;
}

static inline size_t pointer_size(const struct llvm_target *target)
{
    return is_wasm(target) ? sizeof(uint32_t) : sizeof(uint64_t);
}
