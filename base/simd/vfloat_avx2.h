/* The operations of vfloat.h for AVX2. */
#pragma once

#define X(name, x86, member, value)                    \
    static inline vfloat vf_##name(vfloat a, vfloat b) \
    {                                                  \
        return _mm256_##x86##_ps(a, b);                \
    }
VFLOAT_OPERATIONS(X)
#undef X

#define X(name, sse2, predicate, holds)                \
    static inline vfloat vf_##name(vfloat a, vfloat b) \
    {                                                  \
        return _mm256_cmp_ps(a, b, predicate);         \
    }
VFLOAT_COMPARISONS(X)
#undef X

static inline vfloat vf_all(float value)
{
    return _mm256_set1_ps(value);
}

static inline float vf_first(vfloat a)
{
    return _mm256_cvtss_f32(a);
}

static inline vfloat vf_sqrt(vfloat a)
{
    return _mm256_sqrt_ps(a);
}

static inline unsigned vf_bits(vfloat mask)
{
    return (unsigned)_mm256_movemask_ps(mask);
}

static inline vfloat vf_round(vfloat a)
{
    return _mm256_round_ps(a, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

static inline vfloat vf_from_integers(vfloat a)
{
    return _mm256_cvtepi32_ps(_mm256_castps_si256(a));
}

static inline vfloat vf_select(vfloat mask, vfloat a, vfloat b)
{
    return _mm256_blendv_ps(b, a, mask);
}

/* Transposes 4 by 4 in each half. */
static ALWAYS_INLINE struct vfields transpose_halves(struct vfields rows)
{
    const vfloat a = _mm256_unpacklo_ps(rows.x, rows.y), b = _mm256_unpacklo_ps(rows.z, rows.w);
    const vfloat c = _mm256_unpackhi_ps(rows.x, rows.y), d = _mm256_unpackhi_ps(rows.z, rows.w);
    return (struct vfields){_mm256_shuffle_ps(a, b, 0x44), _mm256_shuffle_ps(a, b, 0xee),
                            _mm256_shuffle_ps(c, d, 0x44), _mm256_shuffle_ps(c, d, 0xee)};
}

/* The low half is of this record, and the high half of the fourth after it. */
static inline vfloat read_halves(const char *record, size_t stride)
{
    return _mm256_loadu2_m128((const float *)(record + 4 * stride), (const float *)record);
}

static ALWAYS_INLINE struct vfields vf_read_fields(const char *records, size_t stride)
{
    return transpose_halves((struct vfields){
        read_halves(records, stride), read_halves(records + stride, stride),
        read_halves(records + 2 * stride, stride), read_halves(records + 3 * stride, stride)});
}

static inline void write_halves(char *record, size_t stride, vfloat first, vfloat second)
{
    _mm256_storeu_ps((float *)record, _mm256_permute2f128_ps(first, second, 0x20));
    _mm256_storeu_ps((float *)(record + 4 * stride), _mm256_permute2f128_ps(first, second, 0x31));
}

static ALWAYS_INLINE void vf_write_fields(char *records, size_t stride, struct vfields first,
                                          struct vfields second)
{
    const struct vfields a = transpose_halves(first), b = transpose_halves(second);
    write_halves(records, stride, a.x, b.x);
    write_halves(records + stride, stride, a.y, b.y);
    write_halves(records + 2 * stride, stride, a.z, b.z);
    write_halves(records + 3 * stride, stride, a.w, b.w);
}
