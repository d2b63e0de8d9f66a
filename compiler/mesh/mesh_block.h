/* Computes a mesh from its block. */
#pragma once

#include "compiler/mesh/stored_mesh.h"

/* `name` is where the block was asked for. Null after an error. */
const struct surface *make_mesh_block(struct compilation *compilation, const struct word *name,
                                      const struct item *definition);
