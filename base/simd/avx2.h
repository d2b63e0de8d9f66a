/* The intrinsics of AVX2, for functions between BEGIN_AVX2 and END_AVX2. */
#pragma once

#include "base/x86.h"

#ifdef CAN_COMPILE_AVX2
#include <immintrin.h>

/* Before version 19, clang-cl's <immintrin.h> has only what the command line's CPU has. Each of
 * these needs the one before it. */
#if defined(__clang__) && defined(_MSC_VER)
#include <smmintrin.h>

#include <avxintrin.h>

#include <avx2intrin.h>
#endif
#endif
