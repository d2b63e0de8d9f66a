/* How particles are stored. A tile holds TILE slots, column after column, and a page holds whole
 * tiles. Births take the slots at the tail, a death clears a live bit, and only compaction moves a
 * particle. So its rank among the live ones is its index on the CPU. */

layout(std430, binding = BIND_PAGE) restrict buffer Page { uint page[]; };
layout(std430, binding = BIND_LIVE) restrict buffer Live { uint live[]; };
/* For each tile, the rank of its first live particle. */
layout(std430, binding = BIND_RANKS) restrict buffer Ranks {
    uint ranked_tiles;
    uint ranks[];
};

/* A kernel's program is for one layer, and knows it as a constant. */
#ifndef COLUMN_COUNT
#define COLUMN_COUNT layer.column_count
#endif

/* Where a column of the slot is, in a page that starts with that tile. */
uint place_of(uint slot, uint column, uint first_tile)
{
    return ((slot / TILE - first_tile) * COLUMN_COUNT + column) * TILE + slot % TILE;
}

uint bit_of(uint slot)
{
    return 1u << slot % 32u;
}

bool is_live(uint slot)
{
    return (live[slot / 32u] & bit_of(slot)) != 0u;
}

uint rank_of(uint slot)
{
    uint rank = ranks[slot / TILE] + uint(bitCount(live[slot / 32u] & bit_of(slot) - 1u));
    for (uint word = slot / TILE * TILE_WORDS; word < slot / 32u; word++)
        rank += uint(bitCount(live[word]));
    return rank;
}

/* Where each work group has one tile of the bound page. */
uint own_slot()
{
    return (given.page_tile + GROUP) * TILE + LANE;
}
