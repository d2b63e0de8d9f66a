#include "compiler/library/backends.h"

#include "compiler/backend/evaluator/evaluator.h"
#include "compiler/backend/llvm/llvm.h"
#include "compiler/backend/tiers.h"

static bool starts_interpreted(const mote_library_desc *desc)
{
    return desc->first_tier == MOTE_TIER_INTERPRETER ||
           (desc->first_tier != MOTE_TIER_MACHINE_CODE && desc->watch);
}

/* A bad CPU is reported only when a system needs code, so the interpreter makes its images. */
void choose_backends(struct backends *backends, struct arena *arena, const mote_library_desc *desc)
{
    const char *cpu = desc->cpu ? desc->cpu : "native";
    const bool is_baseline = strcmp(cpu, "evaluator:baseline") == 0;
    backends->chosen = is_baseline ? &baseline_evaluator_backend : &evaluator_backend;
    if (is_baseline || strcmp(cpu, "evaluator") == 0)
        return;
    backends->llvm = llvm_backend_create(arena, cpu, desc->cache_folder, &backends->cpu_error);
    if (!backends->llvm)
        return;
    if (starts_interpreted(desc))
        backends->tiered = tiered_backend_create(arena, &evaluator_backend, backends->llvm);
    backends->chosen = backends->tiered ? backends->tiered : backends->llvm;
}

void destroy_backends(const struct backends *backends)
{
    if (backends->tiered)
        backends->tiered->destroy(backends->tiered);
    if (backends->llvm)
        backends->llvm->destroy(backends->llvm);
}
