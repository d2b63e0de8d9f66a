/* Adds a kernel's terms to a result as the CPU does: each block in MAX_LANES lanes, which are then
 * folded in halves, and the blocks one after another. */

layout(std430, binding = BIND_TERMS) restrict readonly buffer Terms {
    uint term_count;
    float terms[];
};
layout(std430, binding = BIND_ITEMS) restrict buffer Blocks { float block_sums[]; };

shared float lane_sums[TILE];

uint block_count()
{
    return (term_count + given.block_size - 1u) / given.block_size;
}

/* The lanes start from +0, so no sum is -0, and a term that does not count may be given as 0. */
void sum_blocks()
{
    const uint BLOCKS = TILE / MAX_LANES; /* for each work group */
    for (uint first = GROUP * BLOCKS; first < block_count(); first += gl_NumWorkGroups.x * BLOCKS) {
        uint block = first + LANE / MAX_LANES, lane = LANE % MAX_LANES;
        uint end = min((block + 1u) * given.block_size, term_count);
        precise float sum = mote_hidden(0u);
        for (uint i = block * given.block_size + lane; i < end; i += MAX_LANES)
            sum = terms[given.term * given.term_stride + i] + sum;
        for (uint width = MAX_LANES / 2u + given.zero; width > 0u; width /= 2u) {
            lane_sums[LANE] = sum;
            synchronise();
            sum = lane < width ? lane_sums[LANE + width] + sum : sum;
            synchronise();
        }
        if (lane == 0u && block < block_count())
            block_sums[block] = sum;
    }
}

void add_blocks()
{
    if (!IS_FIRST)
        return;
    precise float total = uintBitsToFloat(report_words[layer.results_at + given.result]);
    for (uint block = 0u; block < block_count(); block++)
        total = block_sums[block] + total;
    report_words[layer.results_at + given.result] = floatBitsToUint(total);
}
