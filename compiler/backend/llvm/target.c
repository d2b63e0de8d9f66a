/* LLVM ends the process on a CPU that it does not know, and offers no way to ask. So each name is
 * looked up here and stands for its level, which is all that kernels gain from anyway. */
#include "compiler/backend/llvm/target.h"

#include "base/os.h"
#include "runtime/program/cpu_level.h"

#include <llvm-c/Target.h>

static const char *const x86_names[CPU_LEVEL_COUNT] = {
    [CPU_BASELINE] = " x86-64 generic nocona core2 penryn atom bonnell k8 k8-sse3 opteron athlon64 "
                     "amdfam10 barcelona btver1 ",
    [CPU_SSE4] = " x86-64-v2 nehalem corei7 westmere sandybridge corei7-avx ivybridge core-avx-i "
                 "silvermont slm goldmont "
                 "goldmont-plus tremont btver2 bdver1 bdver2 bdver3 ",
    [CPU_AVX2] = " x86-64-v3 haswell core-avx2 broadwell skylake alderlake raptorlake meteorlake "
                 "arrowlake lunarlake pantherlake "
                 "gracemont sierraforest grandridge knl knm bdver4 znver1 znver2 znver3 ",
    [CPU_AVX512] =
        " x86-64-v4 skylake-avx512 skx cascadelake cooperlake cannonlake icelake-client "
        "icelake-server rocketlake "
        "tigerlake sapphirerapids emeraldrapids graniterapids diamondrapids znver4 znver5 ",
};

static const char *const arm_families[] = {"generic",   "cortex-a", "cortex-x",
                                           "neoverse-", "apple-",   "ampere"};

static void initialise_targets(void)
{
    LLVMInitializeAllTargetInfos();
    LLVMInitializeAllTargets();
    LLVMInitializeAllTargetMCs();
    LLVMInitializeAllAsmPrinters();
    LLVMInitializeAllAsmParsers();
}

void initialise_llvm(void)
{
    /* LLVM's registry of targets belongs to the process, so this flag has to as well. */
    static os_once once = OS_ONCE_INIT;
    os_call_once(&once, initialise_targets);
}

/* What wasm's "generic" means grows with each LLVM, past what older linkers can read. */
const char *level_name(const struct llvm_target *target, enum cpu_level level)
{
    static const char *const names[] = {"x86-64", "x86-64-v2", "x86-64-v3", "x86-64-v4"};
    if (is_x86(target))
        return names[level];
    return is_wasm(target) ? "mvp" : "generic";
}

static bool is_arm_name(const char *cpu)
{
    for (size_t i = 0; i < COUNT_OF(arm_families); i++)
        if (strncmp(cpu, arm_families[i], strlen(arm_families[i])) == 0)
            return true;
    return false;
}

/* None if the CPU is unknown. */
static unsigned levels_for(struct arena *arena, const struct llvm_target *target, const char *cpu)
{
    if (!is_x86(target))
        return !cpu || (is_wasm(target) ? strcmp(cpu, "generic") == 0 : is_arm_name(cpu))
                   ? 1U << CPU_BASELINE
                   : 0;
    if (!cpu)
        return 1U << CPU_BASELINE | 1U << CPU_AVX2 | 1U << CPU_AVX512;
    for (unsigned level = 0; level < CPU_LEVEL_COUNT; level++)
        if (is_listed(arena, x86_names[level], cpu))
            return 1U << level;
    return 0;
}

const char *llvm_choose_target(struct arena *arena, const char *triple, const char *cpu,
                               struct llvm_target *target)
{
    *target = (struct llvm_target){0};
    const char *error = read_triple(arena, triple, &target->triple);
    if (error)
        return error;
    const bool is_native = !triple && cpu && strcmp(cpu, "native") == 0;
    target->levels = is_native ? 1U << cpu_level() : levels_for(arena, target, cpu);
    if (target->levels)
        return NULL;
    return arena_format(arena, "unknown CPU '%s'; try %s", cpu,
                        is_x86(target) ? "x86-64, x86-64-v2, x86-64-v3 or x86-64-v4" : "generic");
}
