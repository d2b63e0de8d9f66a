/* What every shader starts with.
 *
 * An array whose length only the GPU knows holds it in its first word. A pass over such an array
 * works with any number of work groups, so the CPU need only know how long it can be at most. */

layout(local_size_x = TILE) in;

parameters given;

layout(std430, binding = BIND_REPORT) restrict buffer Report {
    step_report report;
    uint report_words[];
};
layout(std430, binding = BIND_LAYER) restrict buffer Layer { layer_control layer; };
/* The state, and after it the other tables that change at each step. */
layout(std430, binding = BIND_STATE) restrict readonly buffer State { uint state[]; };
layout(std430, binding = BIND_ASSETS) restrict readonly buffer Assets { uint assets[]; };

#define LANE gl_LocalInvocationIndex
#define GROUP gl_WorkGroupID.x
#define IS_FIRST (gl_GlobalInvocationID.x == 0u)

/* The length is read once. Mesa 22's llvmpipe would reuse a read in the loop's test after the loop,
 * where it is zero for the lanes that left first. */
#define FOR_EACH(i, length)                                             \
    for (uint i = gl_GlobalInvocationID.x, i##_end = length; i < i##_end; \
         i += gl_NumWorkGroups.x * TILE)

void synchronise()
{
    memoryBarrierShared();
    barrier();
}

uint tiles_for(uint slots)
{
    return (slots + TILE - 1u) / TILE;
}

/* This work group's share of an array, as its first index and its end. */
uvec2 own_span(uint length, uint unit)
{
    uint size = (length / unit / gl_NumWorkGroups.x + 1u) * unit;
    return min(uvec2(GROUP, GROUP + 1u) * size, length);
}

/* ---- 64-bit numbers, with the low word first ------------------------------------------------ */

uvec2 wide_add(uvec2 a, uvec2 b)
{
    uint low = a.x + b.x;
    return uvec2(low, a.y + b.y + uint(low < a.x));
}

uvec2 wide_subtract(uvec2 a, uvec2 b)
{
    return uvec2(a.x - b.x, a.y - b.y - uint(a.x < b.x));
}

bool wide_less(uvec2 a, uvec2 b)
{
    return a.y < b.y || (a.y == b.y && a.x < b.x);
}

/* The floor of (carry + part * factor) / whole, by long multiplication that keeps only a remainder.
 * The carry is less than the whole, and the part is at most the whole. */
uint scaled_share(uvec2 part, uvec2 whole, uint factor, uvec2 carry)
{
    if (whole == uvec2(factor, 0u))
        return part.x;
    uint quotient = 0u;
    uvec2 rest = uvec2(0u);
    for (int bit = findMSB(factor); bit >= 0; bit--) {
        quotient *= 2u;
        rest = wide_add(wide_add(rest, rest), (factor >> bit & 1u) != 0u ? part : uvec2(0u));
        for (int i = 0; i < 2; i++) {
            bool fits = !wide_less(rest, whole);
            rest = fits ? wide_subtract(rest, whole) : rest;
            quotient += uint(fits);
        }
    }
    return quotient + uint(!wide_less(wide_add(rest, carry), whole));
}

/* How many of the first `part` births that the layer's emitters want are granted. */
uint granted_of(uvec2 part)
{
    return scaled_share(part, uvec2(layer.wanted[0], layer.wanted[1]), layer.room,
                        uvec2(layer.carried[0], layer.carried[1]));
}

/* ---- Sums within a work group --------------------------------------------------------------- */

const uint ROW = 16u;
shared uvec2 lane_values[TILE], row_totals[TILE / ROW];

/* The sum of the values of the lanes before this one. All the lanes must call it. */
uvec2 sum_before(uvec2 value, out uvec2 total)
{
    lane_values[LANE] = value;
    synchronise();
    uvec2 before = uvec2(0u);
    for (uint i = LANE - LANE % ROW; i < LANE; i++)
        before = wide_add(before, lane_values[i]);
    if (LANE % ROW == ROW - 1u)
        row_totals[LANE / ROW] = wide_add(before, value);
    synchronise();
    total = uvec2(0u);
    /* The zero keeps the loop from being unrolled, which a software driver is slow to compile. */
    for (uint row = given.zero; row < TILE / ROW; row++) {
        before = row == LANE / ROW ? wide_add(before, total) : before;
        total = wide_add(total, row_totals[row]);
    }
    return before;
}

/* ---- The least and the greatest of floats --------------------------------------------------- */

/* A key that is greater for a greater float, and never 0. Both zeros have the same. */
uint rising_key(float value)
{
    uint bits = floatBitsToUint(value);
    return bits > 0x80000000u ? ~bits : bits | 0x80000000u;
}

float value_of_key(uint key)
{
    return uintBitsToFloat(key >= 0x80000000u ? key ^ 0x80000000u : ~key);
}

/* Results are the greatest of keys, with 0 for no value. The least is kept as its key inverted. */
float least_extreme()
{
    uint key = layer.extremes[RESULT_LEAST];
    return key == 0u ? uintBitsToFloat(0x7f800000u) : value_of_key(~key);
}

float greatest_extreme()
{
    uint key = layer.extremes[RESULT_MOST];
    return key == 0u ? uintBitsToFloat(0xff800000u) : value_of_key(key);
}
