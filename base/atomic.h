/* The part of <stdatomic.h> that the libraries use, which is made here for MSVC, whose C lacks it.
 *
 * Reach an atomic object only through these functions, never with an operator. For MSVC the types
 * are structs, so that an operator is an error rather than a race. */
#pragma once

#ifndef _MSC_VER

#include <stdatomic.h>

#define ATOMIC_POINTER(type) _Atomic(type *)

#else

#include <intrin.h>
#include <stdint.h>

typedef struct atomic_32 {
    uint32_t value;
} atomic_bool, atomic_uint;

typedef struct atomic_64 {
    uint64_t value;
} atomic_size_t, atomic_uint_fast64_t;

_Static_assert(sizeof(size_t) == sizeof(uint64_t), "with MSVC, Mote needs x64 or ARM64");

struct atomic_pointer {
    void *value;
};

#define ATOMIC_POINTER(type) struct atomic_pointer

/* Keeps later reads and writes after a load. Each write is interlocked, and so a full barrier. */
static inline void order_after_load(void)
{
#if defined(_M_ARM64) || defined(_M_ARM64EC)
    __dmb(_ARM64_BARRIER_ISH);
#elif defined(__clang__)
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
#else
    _ReadWriteBarrier();
#endif
}

static inline uint32_t atomic_load_32(const volatile uint32_t *object)
{
    const uint32_t value = *object;
    order_after_load();
    return value;
}

static inline uint64_t atomic_load_64(const volatile uint64_t *object)
{
    const uint64_t value = *object;
    order_after_load();
    return value;
}

static inline void *atomic_load_pointer(void *const volatile *object)
{
    void *value = *object;
    order_after_load();
    return value;
}

static inline uint32_t atomic_exchange_32(volatile uint32_t *object, uint32_t value)
{
    return (uint32_t)_InterlockedExchange((volatile long *)object, (long)value);
}

static inline uint64_t atomic_exchange_64(volatile uint64_t *object, uint64_t value)
{
    return (uint64_t)_InterlockedExchange64((volatile int64_t *)object, (int64_t)value);
}

static inline void *atomic_exchange_pointer(void *volatile *object, const void *value)
{
    return _InterlockedExchangePointer(object, (void *)value);
}

static inline uint32_t atomic_add_32(volatile uint32_t *object, uint64_t amount)
{
    return (uint32_t)_InterlockedExchangeAdd((volatile long *)object, (long)amount);
}

static inline uint64_t atomic_add_64(volatile uint64_t *object, uint64_t amount)
{
    return (uint64_t)_InterlockedExchangeAdd64((volatile int64_t *)object, (int64_t)amount);
}

#define ATOMIC_FORM(name, object) \
    _Generic((object)->value, uint32_t: name##_32, uint64_t: name##_64, void *: name##_pointer)

#define atomic_init(object, first) ((void)((object)->value = (first)))
#define atomic_load(object) ATOMIC_FORM(atomic_load, object)(&(object)->value)
#define atomic_exchange(object, next) ATOMIC_FORM(atomic_exchange, object)(&(object)->value, next)
#define atomic_store(object, next) ((void)atomic_exchange(object, next))
#define atomic_fetch_add(object, amount)                                                          \
    _Generic((object)->value, uint32_t: atomic_add_32, uint64_t: atomic_add_64)(&(object)->value, \
                                                                                amount)
#define atomic_fetch_sub(object, amount) atomic_fetch_add(object, 0 - (uint64_t)(amount))

/* Every order is taken as the strictest. */
#define atomic_load_explicit(object, order) atomic_load(object)
#define atomic_store_explicit(object, next, order) atomic_store(object, next)
#define atomic_fetch_add_explicit(object, amount, order) atomic_fetch_add(object, amount)
#define atomic_fetch_sub_explicit(object, amount, order) atomic_fetch_sub(object, amount)

#endif
