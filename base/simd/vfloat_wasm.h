/* The operations of vfloat.h for wasm's SIMD. */
#pragma once

/* Its pmin and pmax are x86's min and max, with the operands changed over. */
#define WASM_OPERATIONS(X)                          \
    X(add, wasm_f32x4_add(a, b))                    \
    X(subtract, wasm_f32x4_sub(a, b))               \
    X(multiply, wasm_f32x4_mul(a, b))               \
    X(divide, wasm_f32x4_div(a, b))                 \
    X(min, wasm_f32x4_pmin(b, a))                   \
    X(max, wasm_f32x4_pmax(b, a))                   \
    X(and, wasm_v128_and(a, b))                     \
    X(unless, wasm_v128_andnot(b, a))               \
    X(or, wasm_v128_or(a, b))                       \
    X(xor, wasm_v128_xor(a, b))                     \
    X(less, wasm_f32x4_lt(a, b))                    \
    X(not_less, wasm_v128_not(wasm_f32x4_lt(a, b))) \
    X(equal, wasm_f32x4_eq(a, b))

#define X(name, value)                                 \
    static inline vfloat vf_##name(vfloat a, vfloat b) \
    {                                                  \
        return value;                                  \
    }
WASM_OPERATIONS(X)
#undef X

static inline vfloat vf_all(float value)
{
    return wasm_f32x4_splat(value);
}

static inline float vf_first(vfloat a)
{
    return wasm_f32x4_extract_lane(a, 0);
}

static inline vfloat vf_sqrt(vfloat a)
{
    return wasm_f32x4_sqrt(a);
}

static inline unsigned vf_bits(vfloat mask)
{
    return (unsigned)wasm_i32x4_bitmask(mask);
}

static inline vfloat vf_round(vfloat a)
{
    return wasm_f32x4_nearest(a);
}

static inline vfloat vf_from_integers(vfloat a)
{
    return wasm_f32x4_convert_i32x4(a);
}

static inline vfloat vf_select(vfloat mask, vfloat a, vfloat b)
{
    return wasm_v128_bitselect(a, b, mask);
}

static ALWAYS_INLINE struct vfields transpose_fields(struct vfields rows)
{
    const vfloat a = wasm_i32x4_shuffle(rows.x, rows.y, 0, 4, 1, 5);
    const vfloat b = wasm_i32x4_shuffle(rows.z, rows.w, 0, 4, 1, 5);
    const vfloat c = wasm_i32x4_shuffle(rows.x, rows.y, 2, 6, 3, 7);
    const vfloat d = wasm_i32x4_shuffle(rows.z, rows.w, 2, 6, 3, 7);
    return (struct vfields){wasm_i64x2_shuffle(a, b, 0, 2), wasm_i64x2_shuffle(a, b, 1, 3),
                            wasm_i64x2_shuffle(c, d, 0, 2), wasm_i64x2_shuffle(c, d, 1, 3)};
}

static ALWAYS_INLINE struct vfields vf_read_fields(const char *records, size_t stride)
{
    return transpose_fields((struct vfields){
        wasm_v128_load(records), wasm_v128_load(records + stride),
        wasm_v128_load(records + 2 * stride), wasm_v128_load(records + 3 * stride)});
}

static ALWAYS_INLINE void vf_write_fields(char *records, size_t stride, struct vfields first,
                                          struct vfields second)
{
    const struct vfields a = transpose_fields(first), b = transpose_fields(second);
    const vfloat rows[LANES][2] = {{a.x, b.x}, {a.y, b.y}, {a.z, b.z}, {a.w, b.w}};
    UNROLLED
    for (size_t i = 0; i < LANES; i++) {
        wasm_v128_store(records + i * stride, rows[i][0]);
        wasm_v128_store(records + i * stride + sizeof(vfloat), rows[i][1]);
    }
}
