/* The square root of a double, rounded once, as IEEE 754 has it. */
#pragma once

#include <math.h>

#if defined(__MINGW32__) && defined(__x86_64__)
#include <emmintrin.h>

/* MinGW's sqrt, which unoptimised and small code calls, works in 80 bits and so rounds twice. */
static inline double square_root(double value)
{
    return _mm_cvtsd_f64(_mm_sqrt_pd(_mm_set_sd(value)));
}

#else

static inline double square_root(double value)
{
    return sqrt(value);
}

#endif
