/* The operations of vfloat.h in plain C. */
#pragma once

#define X(name, x86, member, value)                                   \
    static inline vfloat vf_##name(vfloat as, vfloat bs)              \
    {                                                                 \
        for (size_t i = 0; i < LANES; i++) {                          \
            const union vfloat_lane a = as.lanes[i], b = bs.lanes[i]; \
            as.lanes[i].member = (value);                             \
        }                                                             \
        return as;                                                    \
    }
#define COMPARISON(name, sse2, predicate, holds) X(name, sse2, integer, -(holds))
VFLOAT_OPERATIONS(X)
VFLOAT_COMPARISONS(COMPARISON)
#undef COMPARISON
#undef X

static inline vfloat vf_all(float value)
{
    return (vfloat){{{value}, {value}, {value}, {value}}};
}

static inline float vf_first(vfloat a)
{
    return a.lanes[0].real;
}

static inline vfloat vf_sqrt(vfloat a)
{
    for (size_t i = 0; i < LANES; i++)
        a.lanes[i].real = sqrtf(a.lanes[i].real);
    return a;
}

static inline unsigned vf_bits(vfloat mask)
{
    return (mask.lanes[0].bits & 1) | (mask.lanes[1].bits & 2) | (mask.lanes[2].bits & 4) |
           (mask.lanes[3].bits & 8);
}

static inline vfloat vf_round(vfloat a)
{
    for (size_t i = 0; i < LANES; i++)
        a.lanes[i].real = rintf(a.lanes[i].real);
    return a;
}

static inline vfloat vf_from_integers(vfloat a)
{
    for (size_t i = 0; i < LANES; i++)
        a.lanes[i].real = (float)a.lanes[i].integer;
    return a;
}

static inline vfloat vf_select(vfloat mask, vfloat a, vfloat b)
{
    return vf_or(vf_and(mask, a), vf_unless(mask, b));
}

static ALWAYS_INLINE struct vfields vf_read_fields(const char *records, size_t stride)
{
    struct vfields fields;
    for (size_t i = 0; i < LANES; i++) {
        union vfloat_lane row[4];
        memcpy(row, records + i * stride, sizeof row);
        fields.x.lanes[i] = row[0];
        fields.y.lanes[i] = row[1];
        fields.z.lanes[i] = row[2];
        fields.w.lanes[i] = row[3];
    }
    return fields;
}

static ALWAYS_INLINE void vf_write_fields(char *records, size_t stride, struct vfields first,
                                          struct vfields second)
{
    for (size_t i = 0; i < LANES; i++) {
        const union vfloat_lane row[] = {first.x.lanes[i],  first.y.lanes[i],  first.z.lanes[i],
                                         first.w.lanes[i],  second.x.lanes[i], second.y.lanes[i],
                                         second.z.lanes[i], second.w.lanes[i]};
        memcpy(records + i * stride, row, sizeof row);
    }
}
