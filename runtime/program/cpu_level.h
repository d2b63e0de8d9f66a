/* Which kernels this CPU can run. */
#pragma once

#include "base/atomic.h"
#include "base/hints.h"
#include "base/x86.h"
#include "runtime/program/description.h"

#ifdef IS_X86_64

/* Bits of ECX in leaf 1 of CPUID. */
enum {
    HAS_FMA = 1 << 12,
    HAS_SSE4_2 = 1 << 20,
    HAS_POPCNT = 1 << 23,
    HAS_OSXSAVE = 1 << 27,
    HAS_AVX = 1 << 28
};

/* Bits of EBX in leaf 7. Those of AVX-512 are F, DQ, CD, BW and VL. */
enum { HAS_AVX2 = 1 << 5, HAS_BMI2 = 1 << 8 };
#define HAS_AVX512 (1U << 16 | 1U << 17 | 1U << 28 | 1U << 30 | 1U << 31)

/* The registers that the operating system saves for each thread. */
enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xe6 };

static inline bool has_features(uint32_t present, uint32_t wanted)
{
    return (present & wanted) == wanted;
}

/* GCC's own detection would add 5 KB to libmote. */
COLD static inline enum cpu_level ask_for_cpu_level(void)
{
    const uint32_t basic = x86_cpuid(1).ecx;
    if (!has_features(basic, HAS_SSE4_2 | HAS_POPCNT))
        return CPU_BASELINE;
    if (!has_features(basic, HAS_OSXSAVE | HAS_AVX | HAS_FMA))
        return CPU_SSE4;
    /* A CPU with XSAVE has all leaves up to 13. */
    const uint32_t saved = x86_saved_registers(), extended = x86_cpuid(7).ebx;
    if (!has_features(saved, SAVES_YMM) || !has_features(extended, HAS_AVX2 | HAS_BMI2))
        return CPU_SSE4;
    return has_features(saved, SAVES_ZMM) && has_features(extended, HAS_AVX512) ? CPU_AVX512
                                                                                : CPU_AVX2;
}

/* The answer is kept, since asking takes microseconds in a virtual machine. */
static inline enum cpu_level cpu_level(void)
{
    static atomic_uint known; /* how many levels the CPU has, or 0 before the first call */
    unsigned count = atomic_load_explicit(&known, memory_order_relaxed);
    if (count == 0) {
        count = (unsigned)ask_for_cpu_level() + 1;
        atomic_store_explicit(&known, count, memory_order_relaxed);
    }
    return (enum cpu_level)(count - 1);
}

#else

static inline enum cpu_level cpu_level(void)
{
    return CPU_BASELINE;
}

#endif
