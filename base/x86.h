/* Asking an x86-64 CPU what it has, and compiling some functions for more than every such CPU has.
 * Elsewhere this defines nothing. */
#pragma once

#include <stdint.h>

/* ARM64EC calls itself x64, but runs on ARM. */
#if (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC)

#define IS_X86_64

/* The functions between BEGIN_AVX2 and END_AVX2 may use AVX2 and POPCNT. MSVC lets any do so. */
#if defined(__clang__)
#define BEGIN_AVX2 \
    _Pragma("clang attribute push(__attribute__((target(\"avx2,popcnt\"))), apply_to = function)")
#define END_AVX2 _Pragma("clang attribute pop")
#elif defined(__GNUC__)
#define BEGIN_AVX2 _Pragma("GCC push_options") _Pragma("GCC target(\"avx2,popcnt\")")
#define END_AVX2 _Pragma("GCC pop_options")
#else
#define BEGIN_AVX2
#define END_AVX2
#endif

/* GCC for Windows aligns the stack to 16 bytes, and yet stores vectors of 32 there with
 * instructions that fault unless aligned (its bug 54412). So it gets no AVX2 code. */
#if !defined(_WIN32) || !defined(__GNUC__) || defined(__clang__)
#define CAN_COMPILE_AVX2
#endif

struct x86_leaf {
    uint32_t eax, ebx, ecx, edx;
};

#if defined(__GNUC__) || defined(__clang__)

static inline struct x86_leaf x86_cpuid(uint32_t number)
{
    struct x86_leaf leaf;
    __asm__("cpuid"
            : "=a"(leaf.eax), "=b"(leaf.ebx), "=c"(leaf.ecx), "=d"(leaf.edx)
            : "a"(number), "c"(0));
    return leaf;
}

/* The low half of XCR0. Reading it faults unless the CPU reports OSXSAVE. */
static inline uint32_t x86_saved_registers(void)
{
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}

#else

#include <intrin.h>

static inline struct x86_leaf x86_cpuid(uint32_t number)
{
    int leaf[4];
    __cpuidex(leaf, (int)number, 0);
    return (struct x86_leaf){(uint32_t)leaf[0], (uint32_t)leaf[1], (uint32_t)leaf[2],
                             (uint32_t)leaf[3]};
}

static inline uint32_t x86_saved_registers(void)
{
    return (uint32_t)_xgetbv(0);
}

#endif
#endif
