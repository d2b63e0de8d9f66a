// Replaces each number in the table by the sum of those before it, in two dispatches of one size.

layout(std430, binding = 6) restrict buffer Table { uvec4 table[]; };
layout(std430, binding = 9) restrict buffer Sums { uint sums[]; }; // of each workgroup's stretch

shared uint partial[2][GROUP];

// The sum over this lane and those before it. partial[0] ends with the workgroup's total.
uint scan_group(uint value)
{
    barrier();
    partial[0][LANE] = value;
    for (uint gap = 1, from = 0; gap < GROUP; gap *= 2, from ^= 1) {
        barrier();
        if (LANE >= gap) value += partial[from][LANE - gap];
        partial[from ^ 1][LANE] = value;
    }
    barrier();
    return value;
}

uint total_of(uvec4 four) { return four.x + four.y + four.z + four.w; }

void sum_stretches()
{
    uvec2 stretch = stretch_of(table_length / 4);
    uint sum = 0;
    for (uint i = stretch.x + LANE; i < stretch.y; i += GROUP)
        sum += total_of(table[i]);
    sum = scan_group(sum);
    if (LANE == GROUP - 1) sums[gl_WorkGroupID.x] = sum;
}

void scan_stretches()
{
    uint before = 0;
    for (uint i = LANE; i < gl_WorkGroupID.x; i += GROUP)
        before += sums[i];
    scan_group(before);
    before = partial[0][GROUP - 1];

    uvec2 stretch = stretch_of(table_length / 4);
    for (uint tile = stretch.x; tile < stretch.y; tile += GROUP) {
        uint i = tile + LANE;
        uvec4 four = i < stretch.y ? table[i] : uvec4(0);
        uint start = before + scan_group(total_of(four)) - total_of(four);
        if (i < stretch.y) table[i] = start + uvec4(0, four.x, four.x + four.y, four.x + four.y + four.z);
        before += partial[0][GROUP - 1];
    }
}
