/* Takes the place of this folder's other sources in a build without LLVM. */
#include "compiler/backend/llvm/emit.h"
#include "compiler/backend/llvm/llvm.h"

const bool is_llvm_present = false;

/* The interpreter gives every CPU's bits, so no name is an error. */
const struct backend *llvm_backend_create(struct arena *arena, const char *cpu,
                                          const char *cache_folder, const char **error)
{
    (void)arena, (void)cpu, (void)cache_folder;
    *error = NULL;
    return NULL;
}

/* Headers, IR and GLSL are the same for all targets. */
const char *llvm_choose_target(struct arena *arena, const char *triple, const char *cpu,
                               struct llvm_target *target)
{
    (void)arena, (void)cpu;
    *target = (struct llvm_target){.triple.name = triple};
    return NULL;
}

const char *llvm_emit(struct arena *arena, const struct llvm_target *target,
                      const struct code_unit *units, size_t count, mote_format format,
                      struct text *output)
{
    (void)arena, (void)target, (void)units, (void)count, (void)format, (void)output;
    return "this Mote was built without LLVM, so it can write only a header, IR or GLSL";
}
