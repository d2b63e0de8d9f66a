/* The meshes that a host puts in place of the script's. */
#pragma once

#include "runtime/program/surface.h"
#include "runtime/simulation/simulation.h"

void use_surface(struct simulation *simulation, uint32_t index, const struct surface *surface);

/* The vertices and indices that a mesh param has now. */
mote_mesh current_mesh(const struct simulation *simulation,
                       const struct variable_description *variable);

/* Makes room in a mesh param, which keeps its value. False if memory ran out. */
bool reserve_host_mesh(struct simulation *simulation, const struct variable_description *variable,
                       const mote_mesh *mesh);

/* Copies a valid mesh into that room. Its indices may be the param's own. */
void keep_host_mesh(struct simulation *simulation, const struct variable_description *variable,
                    const mote_mesh *mesh);
