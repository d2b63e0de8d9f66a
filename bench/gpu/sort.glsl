// A radix sort, eight bits at a time: count the digits, scan the counts, and scatter.

layout(std430, binding = 4) restrict readonly buffer Entries { uvec2 entries[]; }; // key, index
layout(std430, binding = 5) restrict writeonly buffer Scattered { uvec2 scattered[]; };
layout(std430, binding = 6) restrict buffer Table { uint table[]; }; // by digit, then by workgroup
layout(std430, binding = 7) restrict readonly buffer Unsorted { uvec4 unsorted[]; };
layout(std430, binding = 8) restrict writeonly buffer Instances { uvec4 instances[]; };

const uint WORDS = GROUP / 32;
shared uint of_digit[256];
shared uint lanes_with_digit[WORDS][256];

void count_digits(uint shift)
{
    of_digit[LANE] = 0;
    barrier();
    uvec2 stretch = stretch_of(listed);
    for (uint i = stretch.x + LANE; i < stretch.y; i += GROUP)
        atomicAdd(of_digit[entries[i].x >> shift & 255u], 1);
    barrier();
    table[LANE * gl_NumWorkGroups.x + gl_WorkGroupID.x] = of_digit[LANE];
}

// An entry's place within its tile is the number of earlier lanes that have its digit.
void scatter(uint shift)
{
    of_digit[LANE] = table[LANE * gl_NumWorkGroups.x + gl_WorkGroupID.x];
    for (uint word = 0; word < WORDS; word++)
        lanes_with_digit[word][LANE] = 0;
    uvec2 stretch = stretch_of(listed);
    for (uint tile = stretch.x; tile < stretch.y; tile += GROUP) {
        bool has_entry = tile + LANE < stretch.y;
        uvec2 entry = has_entry ? entries[tile + LANE] : uvec2(0);
        uint digit = entry.x >> shift & 255u, own_word = LANE / 32, own_bit = 1u << LANE % 32;
        barrier();
        if (has_entry) atomicOr(lanes_with_digit[own_word][digit], own_bit);
        barrier();
        uint place = of_digit[digit] + bitCount(lanes_with_digit[own_word][digit] & own_bit - 1);
        for (uint word = 0; word < own_word; word++)
            place += bitCount(lanes_with_digit[word][digit]);
        if (has_entry) scattered[place] = entry;
        barrier();
        for (uint word = 0; word < WORDS; word++) {
            of_digit[LANE] += bitCount(lanes_with_digit[word][LANE]);
            lanes_with_digit[word][LANE] = 0;
        }
    }
}

// Two neighbouring lanes copy each instance.
void copy_in_order()
{
    EACH(i, 2 * listed)
        instances[i] = unsorted[2 * entries[i / 2].y + i % 2];
}
