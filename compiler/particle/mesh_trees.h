/* How the prelude's mesh_collisions.particle reads a mesh's tree; see mesh_tables.h. */
#pragma once

#include "compiler/particle/model.h"

/* Null if there is no such function. */
const struct builtin_function *find_tree_function(const char *name);
