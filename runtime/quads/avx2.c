/* The quads' code again, twice as wide. What it shares with other files is included first, so that
 * only this folder's functions are compiled for AVX2. */
#include "base/simd/avx2.h"
#include "base/hints.h"
#include "runtime/program/shape.h"
#include "runtime/quads/plan.h"

#include <string.h>

#ifdef CAN_COMPILE_AVX2
BEGIN_AVX2

#define VFLOAT_IS_AVX2
#define WRITE_QUADS write_quads_avx2
#include "runtime/quads/shapes.h"

END_AVX2
#endif
