/* Code comes from the JIT if it is loaded already, else from the cache, else from LLVM. */
#include "compiler/backend/llvm/llvm.h"

#include "base/hash.h"
#include "compiler/backend/cache.h"
#include "compiler/backend/llvm/emit.h"
#include "compiler/backend/llvm/jit.h"
#include "runtime/program/cpu_level.h"

#include <inttypes.h>
#include <llvm/Config/llvm-config.h>

/* Differs between builds that could make different code. */
#define BUILD_STAMP DESCRIPTION_STAMP " " LLVM_VERSION_STRING " " LLVM_HOST_TRIPLE

const bool is_llvm_present = true;

struct llvm_backend {
    struct backend backend;
    struct llvm_target target;
    const char *cache_folder; /* may be null */
    struct jit *jit;
};

static uint64_t hash_unit(uint64_t seed, const struct llvm_target *target,
                          const struct code_unit *unit)
{
    uint64_t hash = hash_text(seed, BUILD_STAMP);
    hash = hash_number(hash_number(hash, target->levels), target->width);
    for (uint32_t i = 0; i < unit->kernel_count; i++)
        hash = ir_hash(hash, unit->kernels[i]);
    return hash;
}

static struct code *compile(const struct backend *backend, struct arena *scratch,
                            const struct ir_function *const *kernels, uint32_t count,
                            const char **error)
{
    const struct llvm_backend *llvm = (const struct llvm_backend *)backend;
    struct code_unit unit = {.kernels = kernels, .kernel_count = count};
    const struct cache_key key = {
        {hash_unit(0, &llvm->target, &unit), hash_unit(1, &llvm->target, &unit)}};
    unit.symbol =
        arena_format(scratch, "mote_%016" PRIx64 "%016" PRIx64, key.halves[0], key.halves[1]);
    struct code *code = jit_find(llvm->jit, unit.symbol);
    struct text object = {0};
    if (!code && cache_read(llvm->cache_folder, key, scratch, &object))
        code = jit_load(llvm->jit, scratch, &object, unit.symbol);
    if (code)
        return code;

    object = (struct text){0};
    *error = llvm_emit(scratch, &llvm->target, &unit, 1, MOTE_FORMAT_OBJECT, &object);
    if (*error)
        return NULL;
    cache_write(llvm->cache_folder, key, scratch, &object);
    *error = "this process may not load new code; compile ahead of time";
    return jit_load(llvm->jit, scratch, &object, unit.symbol);
}

static void destroy(const struct backend *backend)
{
    jit_destroy(((const struct llvm_backend *)backend)->jit);
}

const struct backend *llvm_backend_create(struct arena *arena, const char *cpu,
                                          const char *cache_folder, const char **error)
{
    struct llvm_backend *llvm = NEW(arena, struct llvm_backend);
    const size_t length = strcspn(cpu, ":");
    const bool is_wide = strcmp(cpu + length, ":16") == 0;
    *error = llvm_choose_target(arena, NULL, is_wide ? arena_text(arena, cpu, length) : cpu,
                                &llvm->target);
    if (!*error && llvm->target.levels > 1U << cpu_level())
        *error = arena_format(arena, "this CPU cannot run code for '%s'", cpu);
    if (*error)
        return NULL;
    llvm->backend = (struct backend){.compile = compile, .destroy = destroy};
    llvm->target.width = is_wide ? MAX_LANES : 0;
    if (cache_folder)
        llvm->cache_folder = arena_string(arena, cache_folder);
    llvm->jit = jit_create(arena);
    return &llvm->backend;
}
