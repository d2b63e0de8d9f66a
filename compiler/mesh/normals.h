/* Normals that follow a surface: smooth across its seams and poles, and sharp at its creases. */
#pragma once

#include "compiler/mesh/triangles.h"

/* The vertices and indices of the mesh, in the arena. A vertex that has a normal keeps it. Others
 * are split wherever triangles meet at more than `crease` degrees. */
mote_mesh add_normals(struct arena *arena, const struct triangles *triangles, float crease);
