/* The quads' code again, twice as wide. What it shares with other files is included first, so that
 * only this folder's functions are compiled for AVX2. */
#include "runtime/program/shape.h"
#include "runtime/quads/plan.h"

#if defined(__x86_64__)
#include <immintrin.h>
#include <string.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC target("avx2")
#endif

#define VFLOAT_IS_AVX2
#define WRITE_QUADS write_quads_avx2
#include "runtime/quads/shapes.h"

#if defined(__clang__)
#pragma clang attribute pop
#endif
#endif
