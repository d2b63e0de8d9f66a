/* The meshes that a host puts in place of the script's. */
#pragma once

#include "runtime/program/mesh_tree.h"
#include "runtime/program/surface.h"
#include "runtime/simulation/simulation.h"

/* The mesh's indices may be null. Without `needs_shading`, only the vertices' positions count. */
bool is_valid_mesh(const mote_mesh *mesh, bool needs_shading);

/* The runtime's one copy of build_tree. */
void build_host_tree(const mote_mesh *mesh, scalar *tree);

void use_surface(struct simulation *simulation, uint32_t index, const struct surface *surface);

/* The vertices and indices that a mesh param has now. */
mote_mesh current_mesh(const struct simulation *simulation,
                       const struct variable_description *variable);

/* Makes room in a mesh param, which keeps its value. False if memory ran out. */
bool reserve_host_mesh(struct simulation *simulation, const struct variable_description *variable,
                       const mote_mesh *mesh);

/* Copies a valid mesh into the room that reserve_host_mesh made. The indices may be the param's
 * own. Also sets the param's counts of vertices and triangles, in the state and the baseline.
 * Kernels index by those counts, so a restore must take them from here and not from the save. */
void keep_host_mesh(struct simulation *simulation, const struct variable_description *variable,
                    const mote_mesh *mesh);
