/* Results are the same bits only in the default floating-point mode: rounding to nearest, denormals
 * kept, and no traps. Hosts may run in any, so calls and jobs set ours and give theirs back. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>

typedef uint32_t float_mode;
/* The bits of MXCSR that only record exceptions are no part of the mode. */
enum { OUR_FLOAT_MODE = 0x1f80, FLOAT_FLAGS = 0x3f };

static inline float_mode get_float_mode(void)
{
    return _mm_getcsr();
}

static inline void set_float_mode(float_mode mode)
{
    _mm_setcsr(mode);
}

#elif defined(_M_ARM64)
#include <intrin.h>

typedef int64_t float_mode;
enum { OUR_FLOAT_MODE = 0, FLOAT_FLAGS = 0 };
/* FPCR, which is S3_3_C4_C4_0, as ARM64_SYSREG of <windows.h> numbers it. */
enum { FLOAT_MODE_REGISTER = 0x5a20 };

static inline float_mode get_float_mode(void)
{
    return _ReadStatusReg(FLOAT_MODE_REGISTER);
}

static inline void set_float_mode(float_mode mode)
{
    _WriteStatusReg(FLOAT_MODE_REGISTER, mode);
}

#elif defined(__aarch64__)

typedef uint64_t float_mode;
enum { OUR_FLOAT_MODE = 0, FLOAT_FLAGS = 0 };

static inline float_mode get_float_mode(void)
{
    float_mode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static inline void set_float_mode(float_mode mode)
{
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}

#else
#include <fenv.h>

/* ISO C can tell no more than the rounding. */
typedef int float_mode;
enum { OUR_FLOAT_MODE = FE_TONEAREST, FLOAT_FLAGS = 0 };

static inline float_mode get_float_mode(void)
{
    return fegetround();
}

static inline void set_float_mode(float_mode mode)
{
    (void)fesetround(mode);
}

#endif

static inline bool is_our_float_mode(float_mode mode)
{
    return (mode & ~(float_mode)FLOAT_FLAGS) == OUR_FLOAT_MODE;
}

/* The first statement of a function that a host, or its job system, calls. In any mode but ours,
 * the function calls itself again in ours and returns. Compilers move arithmetic across a change of
 * mode, but the work of a whole call stays between the two changes. */
#define ENTER_FLOAT_MODE(type, call) AGAIN_IN_OUR_MODE(type result = call, return result)
#define ENTER_FLOAT_MODE_VOID(call) AGAIN_IN_OUR_MODE(call, return)

#define AGAIN_IN_OUR_MODE(call, leave)              \
    do {                                            \
        const float_mode theirs = get_float_mode(); \
        if (!is_our_float_mode(theirs)) {           \
            set_float_mode(OUR_FLOAT_MODE);         \
            call;                                   \
            set_float_mode(theirs);                 \
            leave;                                  \
        }                                           \
    } while (false)
