/* Given to clang's MSVC target with -include, this lets MinGW's headers stand in for Microsoft's.
 * Those need GNU C, so all are read first, and then whatever MSVC lacks is taken away. So the
 * macros of <windows.h> are in force too, as they are in a host that includes mote.c. */
#pragma clang system_header

#define __GNUC__ 4
#define __GNUC_MINOR__ 9
#define __MINGW32__
#define __USE_MINGW_ANSI_STDIO 0
#define WIN32_LEAN_AND_MEAN

/* Clang has the intrinsics that MinGW would define, and declares another setjmp. */
#include <_mingw.h>
#undef __MINGW_INTRIN_INLINE
#define _INC_SETJMP
typedef int jmp_buf[1];

#include <float.h>
#include <intrin.h>
#include <math.h>
#include <process.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#undef __GNUC__
#undef __MINGW32__
#undef __forceinline

/* Without this the branches for clang-cl are compiled, and with it those for Microsoft's own. */
#ifdef HIDE_CLANG
#undef __clang__
#undef __x86_64__
#undef __aarch64__
#undef __SSE2__
#undef __BYTE_ORDER__
#pragma GCC poison __attribute__ __asm__ __typeof__ _Atomic max_align_t aligned_alloc
#endif
