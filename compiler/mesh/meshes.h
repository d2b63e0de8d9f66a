/* Makes the meshes that scripts name: decodes files, and runs mesh blocks. */
#pragma once

#include "compiler/system/system.h"
#include "runtime/program/surface.h"

/* The mesh block or mesh file of that name, which lasts as long as the version does. Null, after a
 * located error, if it is missing or damaged. */
const struct surface *find_mesh(struct compilation *compilation, const struct word *name);

/* Gives the system and its children the meshes that they draw. False after an error. */
bool finish_meshes(struct compilation *compilation, struct system *system);
