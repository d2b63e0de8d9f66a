/* LLVM ends the process on a CPU that it does not know, and offers no way to ask. So each name is
 * looked up here and stands for its level, which is all that kernels gain from anyway. */
#include "compiler/backend/llvm/target.h"

#include "base/os.h"
#include "runtime/program/cpu_level.h"

#include <llvm-c/Target.h>
#include <llvm/Config/llvm-config.h>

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
}

void initialise_llvm(void)
{
    /* LLVM's registry of targets belongs to the process, so this flag has to as well. */
    static os_once once = OS_ONCE_INIT;
    os_call_once(&once, initialise_targets);
}

const char *level_name(enum architecture architecture, enum cpu_level level)
{
    static const char *const names[] = {"x86-64", "x86-64-v2", "x86-64-v3", "x86-64-v4"};
    return architecture == ARCHITECTURE_X86_64 ? names[level] : "generic";
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_listed(struct arena *arena, const char *list, const char *name)
{
    return !strchr(name, ' ') && strstr(list, arena_format(arena, " %s ", name));
}

/* Objects hold structs as this machine lays them out, so only 64-bit little-endian ELF will do. */
static bool is_supported_system(struct arena *arena, const char *triple)
{
    static const char known[] =
        " unknown pc none linux gnu musl android freebsd netbsd openbsd elf ";
    for (const char *dash = strchr(triple, '-'); dash; dash = strchr(dash + 1, '-'))
        if (!is_listed(arena, known,
                       arena_text(arena, dash + 1, strcspn(dash + 1, "-.0123456789"))) ||
            starts_with(dash + 1, "gnux32"))
            return false;
    return true;
}

static const char *choose_levels(struct arena *arena, const char *cpu, struct llvm_target *target)
{
    const bool is_x86 = target->architecture == ARCHITECTURE_X86_64;
    if (!cpu) {
        target->levels = 1U << CPU_BASELINE | (is_x86 ? 1U << CPU_AVX2 | 1U << CPU_AVX512 : 0);
        return NULL;
    }
    if (strcmp(cpu, "native") == 0 && !target->triple)
        target->levels = 1U << cpu_level();
    for (unsigned level = 0; is_x86 && level < CPU_LEVEL_COUNT; level++)
        if (is_listed(arena, x86_names[level], cpu))
            target->levels = 1U << level;
    for (size_t i = 0; !is_x86 && i < COUNT_OF(arm_families); i++)
        if (starts_with(cpu, arm_families[i]))
            target->levels = 1U << CPU_BASELINE;
    if (target->levels)
        return NULL;
    return arena_format(arena, "unknown CPU '%s'; try %s", cpu,
                        is_x86 ? "x86-64, x86-64-v2, x86-64-v3 or x86-64-v4" : "generic");
}

const char *llvm_choose_target(struct arena *arena, const char *triple, const char *cpu,
                               struct llvm_target *target)
{
    const char *name = triple ? triple : LLVM_HOST_TRIPLE;
    const bool is_arm = starts_with(name, "aarch64-") || starts_with(name, "arm64-");
    *target = (struct llvm_target){
        .triple = triple, .architecture = is_arm ? ARCHITECTURE_AARCH64 : ARCHITECTURE_X86_64};
    if ((!is_arm && !starts_with(name, "x86_64-")) ||
        (triple && !is_supported_system(arena, triple)))
        return arena_format(arena, "unknown target '%s'; try x86_64-linux-gnu or aarch64-linux-gnu",
                            name);
    return choose_levels(arena, cpu, target);
}
