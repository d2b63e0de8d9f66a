/* Reads a mesh file through the host's decoder, and trusts nothing that it gives. */
#pragma once

#include "compiler/mesh/stored_mesh.h"

/* Null after an error. */
const struct surface *read_mesh_file(struct compilation *compilation, const struct word *name);
