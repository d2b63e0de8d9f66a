/* Runs a block's kernel over a grid, within a budget of operations. */
#pragma once

#include "compiler/image/assets.h"
#include "compiler/image/block_code.h"

struct baked_grid {
    uint32_t width, height;
    void *values; /* row by row, with those of each place side by side */
};

/* Equal hashes mean equal results on equal grids. */
uint64_t hash_block(uint64_t hash, const struct lowered_block *block);

/* Fills the grid, and gives `stored` the code and the operations that it took. `work` names the
 * block, and needs no amount. False after an error. */
bool bake_block(struct compilation *compilation, const struct lowered_block *block,
                struct baked_grid grid, enum asset_resource resource, struct expense work,
                struct stored_asset *stored);
