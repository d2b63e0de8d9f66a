/* The operations of vfloat.h for SSE2. */
#pragma once

#define X(name, x86, member, value)                    \
    static inline vfloat vf_##name(vfloat a, vfloat b) \
    {                                                  \
        return _mm_##x86##_ps(a, b);                   \
    }
VFLOAT_OPERATIONS(X)
#undef X

#define X(name, sse2, predicate, holds)                \
    static inline vfloat vf_##name(vfloat a, vfloat b) \
    {                                                  \
        return _mm_##sse2##_ps(a, b);                  \
    }
VFLOAT_COMPARISONS(X)
#undef X

static inline vfloat vf_all(float value)
{
    return _mm_set1_ps(value);
}

static inline float vf_first(vfloat a)
{
    return _mm_cvtss_f32(a);
}

static inline vfloat vf_sqrt(vfloat a)
{
    return _mm_sqrt_ps(a);
}

static inline unsigned vf_bits(vfloat mask)
{
    return (unsigned)_mm_movemask_ps(mask);
}

/* Adding 2^23 leaves no room for a fraction. */
static inline vfloat vf_round(vfloat a)
{
    const vfloat large = vf_all(0x1p23F), sign = vf_and(vf_all(-0.0F), a), size = vf_xor(sign, a);
    const vfloat shift = vf_and(vf_less(size, large), large);
    return vf_or(vf_subtract(vf_add(size, shift), shift), sign);
}

static inline vfloat vf_from_integers(vfloat a)
{
    return _mm_cvtepi32_ps(_mm_castps_si128(a));
}

static inline vfloat vf_select(vfloat mask, vfloat a, vfloat b)
{
    return vf_or(vf_and(mask, a), vf_unless(mask, b));
}

static ALWAYS_INLINE struct vfields vf_read_fields(const char *records, size_t stride)
{
    struct vfields rows = {_mm_loadu_ps((const float *)records),
                           _mm_loadu_ps((const float *)(records + stride)),
                           _mm_loadu_ps((const float *)(records + 2 * stride)),
                           _mm_loadu_ps((const float *)(records + 3 * stride))};
    _MM_TRANSPOSE4_PS(rows.x, rows.y, rows.z, rows.w);
    return rows;
}

static ALWAYS_INLINE void write_four_fields(char *records, size_t stride, struct vfields rows)
{
    _MM_TRANSPOSE4_PS(rows.x, rows.y, rows.z, rows.w);
    _mm_storeu_ps((float *)records, rows.x);
    _mm_storeu_ps((float *)(records + stride), rows.y);
    _mm_storeu_ps((float *)(records + 2 * stride), rows.z);
    _mm_storeu_ps((float *)(records + 3 * stride), rows.w);
}

static ALWAYS_INLINE void vf_write_fields(char *records, size_t stride, struct vfields first,
                                          struct vfields second)
{
    write_four_fields(records, stride, first);
    write_four_fields(records + sizeof(vfloat), stride, second);
}
