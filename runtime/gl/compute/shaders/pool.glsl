/* Passes over a pool that run no kernel. */

/* Laid out as a page that starts with given.first_tile. */
layout(std430, binding = BIND_SPARE) restrict buffer Spare { uint spare[]; };

/* A scan then turns these counts into ranks. */
void count_tiles()
{
    uint tiles = tiles_for(layer.tail);
    FOR_EACH(tile, tiles) {
        uint count = 0u;
        for (uint i = 0u; i < TILE_WORDS; i++)
            count += uint(bitCount(live[tile * TILE_WORDS + i]));
        ranks[tile] = count;
    }
    if (IS_FIRST)
        ranked_tiles = tiles;
}

/* ---- Compaction ----------------------------------------------------------------------------- */

/* Copies the bound page's live particles whose ranks are slots of the spare page. */
void gather_survivors()
{
    uint slot = own_slot(), tile = slot / TILE;
    if (slot >= layer.old_tail || ranks[tile] / TILE >= given.first_tile + layer.page_tiles ||
        ranks[tile + 1u] <= given.first_tile * TILE || !is_live(slot))
        return;
    uint rank = rank_of(slot);
    if (rank / TILE - given.first_tile >= layer.page_tiles)
        return;
    for (uint column = 0u; column < layer.column_count; column++)
        spare[place_of(rank, column, given.first_tile)] =
            page[place_of(slot, column, given.page_tile)];
}

void return_survivors()
{
    uint slot = own_slot();
    for (uint column = 0u; slot < layer.survivors && column < layer.column_count; column++) {
        uint place = place_of(slot, column, given.page_tile);
        page[place] = spare[place];
    }
}

void mark_survivors()
{
    uint slot = own_slot();
    if (slot % 32u != 0u || slot >= layer.old_tail)
        return;
    uint left = layer.survivors - min(slot, layer.survivors);
    live[slot / 32u] = left >= 32u ? ~0u : bit_of(left) - 1u;
}

/* ---- What the host asks for ----------------------------------------------------------------- */

/* Adds given.x to the column given.y. */
void shift_column()
{
    uint slot = own_slot();
    if (slot >= layer.tail)
        return;
    uint place = place_of(slot, given.y, given.page_tile);
    precise float moved = uintBitsToFloat(page[place]) + uintBitsToFloat(given.x);
    page[place] = floatBitsToUint(moved);
}

/* Removes all but the first given.count. */
void keep_oldest()
{
    FOR_EACH(tile, ranked_tiles) {
        uint rank = ranks[tile];
        for (uint word = tile * TILE_WORDS; word < (tile + 1u) * TILE_WORDS; word++) {
            uint bits = live[word];
            for (rank += uint(bitCount(bits)); bits != 0u && rank > given.count; rank--)
                bits ^= 1u << findMSB(bits);
            live[word] = bits;
        }
    }
    if (IS_FIRST)
        layer.count = given.count;
}
