/* A vector of floats, as wide as the file that includes this asks for. Each operation is one that
 * IEEE 754 defines exactly, so AVX2, SSE2, wasm and plain C give the same bits. Compilers make
 * their own vector code of the plain C.
 *
 * A comparison gives a mask, each of whose lanes has all its bits set or none. */
#pragma once

#include "base/hints.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(VFLOAT_IS_AVX2)
#include "base/simd/avx2.h"
enum { LANES = 8 };
typedef __m256 vfloat;

#elif defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
enum { LANES = 4 };
typedef __m128 vfloat;

#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
enum { LANES = 4 };
typedef v128_t vfloat;

#else
enum { LANES = 4 };

union vfloat_lane {
    float real;
    uint32_t bits;
    int32_t integer;
};

typedef struct vfloat {
    union vfloat_lane lanes[LANES];
} vfloat;
#endif

/* Four floats of a record for each lane. */
struct vfields {
    vfloat x, y, z, w;
};

/* name, x86's name, the member of the result, and its value in one lane */
#define VFLOAT_OPERATIONS(X)                             \
    X(add, add, real, a.real + b.real)                   \
    X(subtract, sub, real, a.real - b.real)              \
    X(multiply, mul, real, (a.real) * b.real)            \
    X(divide, div, real, a.real / b.real)                \
    X(min, min, real, a.real < b.real ? a.real : b.real) \
    X(max, max, real, a.real > b.real ? a.real : b.real) \
    X(and, and, bits, (a.bits) & b.bits)                 \
    X(unless, andnot, bits, ~a.bits & b.bits)            \
    X(or, or, bits, a.bits | b.bits)                     \
    X(xor, xor, bits, a.bits ^ b.bits)

/* name, SSE2's name, AVX's predicate, and whether it holds in one lane */
#define VFLOAT_COMPARISONS(X)                            \
    X(less, cmplt, _CMP_LT_OS, a.real < b.real)          \
    X(not_less, cmpnlt, _CMP_NLT_US, !(a.real < b.real)) \
    X(equal, cmpeq, _CMP_EQ_OQ, a.real == b.real)

/* Each of these defines the functions of those two tables, and:
 *
 *     vf_all, vf_first   from one float to all lanes, and from the first lane
 *     vf_sqrt, vf_round  the second gives the nearest whole number
 *     vf_from_integers   reads the bits of each lane as a signed integer
 *     vf_select, vf_bits a mask's choice between two vectors, and a bit for each of its lanes
 *     vf_read_fields     reads the first four floats of a record for each lane
 *     vf_write_fields    writes eight floats of a record for each lane
 *
 * The last two keep every bit, and need no alignment. */
#if defined(VFLOAT_IS_AVX2)
#include "base/simd/vfloat_avx2.h"
#elif defined(__SSE2__) || defined(_M_X64)
#include "base/simd/vfloat_sse2.h"
#elif defined(__wasm_simd128__)
#include "base/simd/vfloat_wasm.h"
#else
#include "base/simd/vfloat_plain.h"
#endif

enum { ALL_LANES = (1 << LANES) - 1 };

static inline vfloat vf_scale(vfloat a, float factor)
{
    return vf_multiply(a, vf_all(factor));
}

/* a * b + c, with two roundings. */
static inline vfloat vf_multiply_add(vfloat a, vfloat b, vfloat c)
{
    return vf_add(vf_multiply(a, b), c);
}

static inline vfloat vf_abs(vfloat a)
{
    return vf_unless(vf_all(-0.0F), a);
}

static inline vfloat vf_is_zero(vfloat a)
{
    return vf_equal(a, vf_all(0));
}

static inline vfloat vf_negate(vfloat a)
{
    return vf_xor(vf_all(-0.0F), a);
}

static inline vfloat vf_floor(vfloat a)
{
    const vfloat nearest = vf_round(a);
    return vf_subtract(nearest, vf_and(vf_less(a, nearest), vf_all(1)));
}
