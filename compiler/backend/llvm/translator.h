/* What the files of this folder share. */
#pragma once

#include "compiler/backend/llvm/llvm.h"

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>

struct module {
    struct arena *arena;
    const struct target *target;
    LLVMContextRef context;
    LLVMModuleRef llvm;
    LLVMBuilderRef builder;
    LLVMBuilderRef prologue; /* stays at the end of a function's first block */
    ARRAY(struct embedded_pixels) pixels;
};

struct embedded_pixels {
    uint64_t key;
    LLVMValueRef global;
};

/* What an IF or a LOOP needs until its end. */
struct open_region {
    LLVMValueRef outer_mask, mask_phi;
    LLVMBasicBlockRef before, head, after;
};

/* A varying value is a vector with a lane for each particle, and any other is a scalar. A varying
 * bool is one bit where the CPU has mask registers, and elsewhere all ones or all zeros in 32. */
struct translator {
    struct module *module;
    const struct ir_function *kernel;
    LLVMBuilderRef builder;
    enum cpu_level level;
    unsigned width;
    bool has_mask_registers;
    LLVMTypeRef i1, i32, i64, real, pointer;
    LLVMValueRef function, call;
    LLVMValueRef first;       /* the particle in lane 0 */
    LLVMValueRef lanes;       /* the particle in each lane */
    LLVMValueRef mask;        /* lanes that hold a particle, and are on this path */
    LLVMValueRef *values;     /* for each instruction; for a reduction, where it keeps its lanes */
    LLVMValueRef *broadcasts; /* of invariant values */
    struct open_region *regions;
    LLVMValueRef occurrence;
    LLVMValueRef marked; /* where it keeps the call's `marked`, if it removes any */
    LLVMValueRef instance[INSTANCE_FIELDS + HEADING_FIELDS];
};

/* target.c */
void initialise_llvm(void);
const char *level_name(enum architecture architecture, enum cpu_level level);

/* kernel.c */
LLVMValueRef translate_kernel(struct module *module, const struct ir_function *kernel,
                              const char *name, enum cpu_level level);

/* control.c */
LLVMBasicBlockRef add_block(const struct translator *translator, const char *name);
void add_incoming(LLVMValueRef phi, LLVMValueRef value, LLVMBasicBlockRef block);
void translate_range(struct translator *translator, ir_value first, ir_value end);

/* operations.c */
LLVMTypeRef type_of(const struct translator *translator, enum ir_type type, bool is_varying);
LLVMValueRef integer(const struct translator *translator, uint32_t value);
LLVMValueRef constant(const struct translator *translator, enum ir_type type, scalar value);
LLVMValueRef broadcast(const struct translator *translator, LLVMBuilderRef builder,
                       LLVMValueRef value);
LLVMValueRef operand(struct translator *translator, ir_value value, bool is_varying);
LLVMValueRef choose(const struct translator *translator, LLVMValueRef condition, LLVMValueRef a,
                    LLVMValueRef b);
LLVMValueRef lane_bits(const struct translator *translator, LLVMValueRef mask);
LLVMValueRef shuffle(const struct translator *translator, LLVMValueRef a, LLVMValueRef b,
                     const unsigned *picks, unsigned count);

/* Within each four lanes, takes one half of `a` and of `b`, in turns of `run` lanes: 1 or 2. */
LLVMValueRef interleave(const struct translator *translator, LLVMValueRef a, LLVMValueRef b,
                        unsigned run, unsigned half);
LLVMValueRef call_intrinsic(const struct translator *translator, const char *name,
                            LLVMTypeRef *types, size_t type_count, LLVMValueRef *arguments,
                            unsigned count);
LLVMValueRef apply(const struct translator *translator, enum ir_op op, enum ir_type type,
                   LLVMValueRef a, LLVMValueRef b);
LLVMValueRef translate_pure(struct translator *translator,
                            const struct ir_instruction *instruction);

/* access.c */
#define CALL_MEMBER(translator, type, member) \
    load_call_member(translator, (translator)->type, offsetof(struct kernel_call, member))

LLVMValueRef wide(const struct translator *translator, uint64_t value);
LLVMValueRef load(LLVMBuilderRef builder, LLVMTypeRef type, LLVMValueRef address);
void store(LLVMBuilderRef builder, LLVMValueRef value, LLVMValueRef address);
LLVMValueRef element(const struct translator *translator, LLVMBuilderRef builder,
                     LLVMValueRef array, LLVMValueRef index);
LLVMValueRef load_call_member(const struct translator *translator, LLVMTypeRef type, size_t offset);
LLVMValueRef translate_read(struct translator *translator,
                            const struct ir_instruction *instruction);
void translate_effect(struct translator *translator, ir_value value);
void finish_marks(const struct translator *translator);

/* reductions.c */
void reduce(struct translator *translator, ir_value value);
void finish_reductions(const struct translator *translator);

/* embed.c */
LLVMValueRef embed_description(struct module *module, const struct description *description);
LLVMValueRef add_constant(struct module *module, LLVMValueRef initialiser, const char *name);
