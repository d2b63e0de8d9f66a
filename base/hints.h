/* Hints to the compiler, in the spelling of each. None changes a result. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) || defined(__clang__)
#define ALWAYS_INLINE __attribute__((always_inline)) inline
#define NOINLINE __attribute__((noinline))
#define COLD __attribute__((cold))
#define RARELY_CALLED __attribute__((cold, noinline, unused))
#define UNROLLED _Pragma("GCC unroll 16")
#define PREFETCH(address) __builtin_prefetch(address)
#define PREFETCH_TO_WRITE(address) __builtin_prefetch(address, 1)
#elif defined(_MSC_VER)
#include <intrin.h>
#define ALWAYS_INLINE __forceinline
#define NOINLINE __declspec(noinline)
#define COLD
#define RARELY_CALLED NOINLINE
#define UNROLLED
#ifdef _M_X64
#define PREFETCH(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#else
#define PREFETCH(address) ((void)(address))
#endif
#define PREFETCH_TO_WRITE PREFETCH
#else
#define ALWAYS_INLINE inline
#define NOINLINE
#define COLD
#define RARELY_CALLED
#define UNROLLED
#define PREFETCH(address) ((void)(address))
#define PREFETCH_TO_WRITE PREFETCH
#endif

/* The positions count from 1, and `first` is 0 for a va_list. MinGW has two kinds of printf, and
 * its <stdio.h> tells which is in use. */
#if defined(__MINGW32__)
#include <stdio.h>
#define PRINTF_LIKE(string, first) __attribute__((format(__MINGW_PRINTF_FORMAT, string, first)))
#elif defined(__GNUC__) || defined(__clang__)
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#else
#define PRINTF_LIKE(string, first)
#endif

/* GCC and clang tell of AddressSanitizer in different ways. */
#if defined(__SANITIZE_ADDRESS__)
#define HAS_ADDRESS_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HAS_ADDRESS_SANITIZER
#endif
#endif

/* With a sanitizer's checks in each copy, an unrolled loop is only slow to compile. */
#ifdef HAS_ADDRESS_SANITIZER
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
