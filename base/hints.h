/* Hints to the compiler, for the few loops whose speed depends on them. None changes a result. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define ALWAYS_INLINE __attribute__((always_inline)) inline
#define RARELY_CALLED __attribute__((cold, noinline, unused))
#define UNROLLED _Pragma("GCC unroll 16")
#define PREFETCH(address) __builtin_prefetch(address)
#elif defined(_MSC_VER) && defined(_M_X64)
#include <xmmintrin.h>
#define ALWAYS_INLINE __forceinline
#define RARELY_CALLED __declspec(noinline)
#define UNROLLED
#define PREFETCH(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#else
#define ALWAYS_INLINE inline
#define RARELY_CALLED
#define UNROLLED
#define PREFETCH(address) ((void)(address))
#endif

/* With a sanitizer's checks in each copy, an unrolled loop is only slow to compile. */
#if defined(__SANITIZE_ADDRESS__)
#undef UNROLLED
#define UNROLLED
#endif

enum { CACHE_LINE = 64 };

/* Asks for `size` bytes that are `distance` past `start`. They need not exist. */
static ALWAYS_INLINE void prefetch_bytes(const void *start, size_t distance, size_t size)
{
    UNROLLED
    for (size_t i = 0; i < size; i += CACHE_LINE)
        PREFETCH((const void *)((uintptr_t)start + distance + i));
}
