/* One digit of a stable radix sort. An entry is a key and an index. Each work group has a span of
 * the entries, and each of its lanes keeps the books for one value of the digit. */

layout(std430, binding = BIND_ENTRIES) restrict readonly buffer Entries {
    uint entry_count;
    uvec2 entries[];
};
layout(std430, binding = BIND_SPARE) restrict writeonly buffer Sorted {
    uint sorted_count;
    uvec2 sorted[];
};
/* By digit and then by work group, so that a scan turns the counts into places. */
layout(std430, binding = BIND_ITEMS) restrict buffer Counts {
    uint count_count;
    uint counts[];
};

shared uint tallies[TILE];
shared uint holders[TILE_WORDS][TILE]; /* for each digit, a bit for each lane that has it */

uint digit_of(uvec2 entry)
{
    return entry.x >> given.digit_shift & TILE - 1u;
}

void count_digits()
{
    uvec2 span = own_span(entry_count, TILE);
    tallies[LANE] = 0u;
    synchronise();
    for (uint i = span.x + LANE; i < span.y; i += TILE)
        atomicAdd(tallies[digit_of(entries[i])], 1u);
    synchronise();
    counts[LANE * gl_NumWorkGroups.x + GROUP] = tallies[LANE];
    if (IS_FIRST)
        count_count = TILE * gl_NumWorkGroups.x;
}

void move_by_digit()
{
    uvec2 span = own_span(entry_count, TILE);
    uint next_place = counts[LANE * gl_NumWorkGroups.x + GROUP];
    for (uint chunk = span.x; chunk < span.y; chunk += TILE) {
        bool has_entry = chunk + LANE < span.y;
        uvec2 entry = has_entry ? entries[chunk + LANE] : uvec2(0u);
        uint digit = digit_of(entry), own_bit = 1u << LANE % 32u;
        tallies[LANE] = next_place;
        for (uint word = 0u; word < TILE_WORDS; word++)
            holders[word][LANE] = 0u;
        synchronise();
        if (has_entry)
            atomicOr(holders[LANE / 32u][digit], own_bit);
        synchronise();
        uint place = tallies[digit] + uint(bitCount(holders[LANE / 32u][digit] & own_bit - 1u));
        for (uint word = 0u; word < LANE / 32u; word++)
            place += uint(bitCount(holders[word][digit]));
        if (has_entry)
            sorted[place] = entry;
        for (uint word = 0u; word < TILE_WORDS; word++)
            next_place += uint(bitCount(holders[word][LANE]));
        synchronise();
    }
    if (IS_FIRST)
        sorted_count = entry_count;
}
