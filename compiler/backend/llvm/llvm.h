/* Machine code from kernels. Nothing outside this folder sees LLVM. */
#pragma once

#include "compiler/ir/ir.h"
#include "runtime/program/description.h"

enum architecture { ARCHITECTURE_X86_64, ARCHITECTURE_AARCH64 };

struct target {
    const char *triple; /* null for this machine's */
    enum architecture architecture;
    unsigned levels; /* a bit for each cpu_level to make kernels for */
    unsigned width;  /* lanes, in place of the level's own number; for tests */
};

/* With no `cpu`, gives the levels that cover every CPU. Returns a complaint, or null. */
const char *target_choose(struct arena *arena, const char *triple, const char *cpu,
                          struct target *target);

/* A table of kernels, or with a description a whole mote_embedded, under one symbol. */
struct unit {
    const char *symbol;
    const struct ir_function *const *kernels;
    uint32_t kernel_count;
    const struct description *description;
};

enum code_form { CODE_OBJECT, CODE_ASSEMBLY, CODE_LLVM };

/* Returns a complaint, or null. Leaks nothing if the arena runs out. */
const char *backend_emit(struct arena *arena, const struct target *target, const struct unit *units,
                         size_t count, enum code_form form, struct text *output);

/* Differs between builds that could make different code. */
const char *backend_stamp(void);

/* Links objects into this process. One thread may use it at a time. */
struct jit;
struct jit_object;

struct jit *jit_create(void);
void jit_destroy(struct jit *jit);

/* Gives the table that the object defines as `symbol`, or null. */
kernel_function *const *jit_load(struct jit *jit, const struct text *object, const char *symbol,
                                 struct jit_object **loaded);
void jit_unload(struct jit_object *loaded);
