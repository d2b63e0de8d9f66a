/* From a mesh block to the kernel that computes its vertices. */
#pragma once

#include "compiler/image/block_code.h"
#include "compiler/mesh/triangles.h"

extern const struct block_kind mesh_blocks;

/* The kernel's values are a mote_mesh_vertex, whose normal is zero unless the block assigns one.
 * False after an error. */
bool lower_mesh(struct compilation *compilation, const struct item *block, struct patches patches,
                struct lowered_block *lowered);
