/* Which machines code can be made for. */
#pragma once

#include "base/arena.h"
#include "runtime/program/description.h"

enum architecture { ARCHITECTURE_X86_64, ARCHITECTURE_AARCH64 };

struct llvm_target {
    const char *triple; /* null for this machine's */
    enum architecture architecture;
    unsigned levels; /* a bit for each cpu_level to make kernels for */
    unsigned width;  /* lanes, in place of the level's own number; for tests */
};

/* With no `cpu`, gives the levels that cover every CPU. Returns an error message, or null. */
const char *llvm_choose_target(struct arena *arena, const char *triple, const char *cpu,
                               struct llvm_target *target);

void initialise_llvm(void);
const char *level_name(enum architecture architecture, enum cpu_level level);
