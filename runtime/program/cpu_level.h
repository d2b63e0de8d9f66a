/* Which kernels this CPU can run. */
#pragma once

#include "runtime/program/description.h"

#if defined(__x86_64__)

#include <cpuid.h>
#include <stdatomic.h>

/* The registers that the operating system saves for each thread. */
enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xe6 };

static inline bool has_features(uint32_t present, uint32_t wanted)
{
    return (present & wanted) == wanted;
}

/* __builtin_cpu_supports would add 5 KB to libmote. */
__attribute__((cold)) static inline enum cpu_level ask_for_cpu_level(void)
{
    uint32_t basic, extended = 0, saved, a, b, c, d;
    __cpuid(1, a, b, basic, d);
    if (!has_features(basic, bit_SSE4_2 | bit_POPCNT))
        return CPU_BASELINE;
    if (!has_features(basic, bit_OSXSAVE | bit_AVX | bit_FMA))
        return CPU_SSE4;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    __get_cpuid_count(7, 0, &a, &extended, &c, &d);
    if (!has_features(saved, SAVES_YMM) || !has_features(extended, bit_AVX2 | bit_BMI2))
        return CPU_SSE4;
    const uint32_t avx512 = bit_AVX512F | bit_AVX512VL | bit_AVX512BW | bit_AVX512DQ | bit_AVX512CD;
    return has_features(saved, SAVES_ZMM) && has_features(extended, avx512) ? CPU_AVX512 : CPU_AVX2;
}

/* The answer is kept, since asking takes microseconds in a virtual machine. */
static inline enum cpu_level cpu_level(void)
{
    static _Atomic enum cpu_level known = CPU_LEVEL_COUNT;
    enum cpu_level level = atomic_load_explicit(&known, memory_order_relaxed);
    if (level == CPU_LEVEL_COUNT)
        atomic_store_explicit(&known, level = ask_for_cpu_level(), memory_order_relaxed);
    return level;
}

#else

static inline enum cpu_level cpu_level(void)
{
    return CPU_BASELINE;
}

#endif
