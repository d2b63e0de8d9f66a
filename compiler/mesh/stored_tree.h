/* The tree that a collider walks, kept in the asset store so that systems and versions share it. */
#pragma once

#include "compiler/image/assets.h"
#include "runtime/program/surface.h"

/* A copy of the surface that has its tree, and lasts as long as the version does. Null, after an
 * error at `where`, if the system's meshes would then take too much memory. */
struct surface *with_tree(struct compilation *compilation, const struct surface *surface,
                          struct location where);
