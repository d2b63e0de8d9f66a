/* A 3D vector in each lane. */
#pragma once

#include "base/simd/vfloat.h"
#include "base/vec3.h"

struct vvec3 {
    vfloat x, y, z;
};

static ALWAYS_INLINE struct vvec3 vv_all(struct vec3 a)
{
    return (struct vvec3){vf_all(a.x), vf_all(a.y), vf_all(a.z)};
}

/* GCC copies a whole struct in halves of an AVX2 vector, and the next load then stalls. */
static ALWAYS_INLINE struct vvec3 vv_at(const struct vvec3 *a)
{
    return (struct vvec3){a->x, a->y, a->z};
}

static ALWAYS_INLINE struct vec3 vv_first(struct vvec3 a)
{
    return (struct vec3){vf_first(a.x), vf_first(a.y), vf_first(a.z)};
}

static ALWAYS_INLINE struct vvec3 vv_add(struct vvec3 a, struct vvec3 b)
{
    return (struct vvec3){vf_add(a.x, b.x), vf_add(a.y, b.y), vf_add(a.z, b.z)};
}

static ALWAYS_INLINE struct vvec3 vv_subtract(struct vvec3 a, struct vvec3 b)
{
    return (struct vvec3){vf_subtract(a.x, b.x), vf_subtract(a.y, b.y), vf_subtract(a.z, b.z)};
}

static ALWAYS_INLINE struct vvec3 vv_scale(struct vvec3 a, vfloat factor)
{
    return (struct vvec3){vf_multiply(a.x, factor), vf_multiply(a.y, factor),
                          vf_multiply(a.z, factor)};
}

static ALWAYS_INLINE vfloat vv_dot(struct vvec3 a, struct vvec3 b)
{
    return vf_multiply_add(a.z, b.z, vf_multiply_add(a.y, b.y, vf_multiply(a.x, b.x)));
}

static ALWAYS_INLINE struct vvec3 vv_cross(struct vvec3 a, struct vvec3 b)
{
    return (struct vvec3){vf_subtract(vf_multiply(a.y, b.z), vf_multiply(a.z, b.y)),
                          vf_subtract(vf_multiply(a.z, b.x), vf_multiply(a.x, b.z)),
                          vf_subtract(vf_multiply(a.x, b.y), vf_multiply(a.y, b.x))};
}

static ALWAYS_INLINE struct vvec3 vv_select(vfloat mask, struct vvec3 a, struct vvec3 b)
{
    return (struct vvec3){vf_select(mask, a.x, b.x), vf_select(mask, a.y, b.y),
                          vf_select(mask, a.z, b.z)};
}

static ALWAYS_INLINE vfloat vv_is_zero(struct vvec3 a)
{
    return vf_is_zero(vf_or(vf_or(a.x, a.y), a.z));
}

static ALWAYS_INLINE struct vvec3 vv_of(struct vfields fields)
{
    return (struct vvec3){fields.x, fields.y, fields.z};
}
