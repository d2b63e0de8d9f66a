/* The meshes that code picks places on, and their triangles. */
#pragma once

#include "compiler/language/builtins.h"
#include "runtime/program/mesh_tables.h"

/* Both give a value of TYPE_MESH, or no value after an error. */
struct value add_surface(struct lowering *lowering, struct used_surface surface);
struct value named_mesh(struct lowering *lowering, const struct word *name);

/* In the lasting arena. */
const struct surface *const *used_surfaces(const struct lowering *lowering);

uint32_t table_of_mesh(struct value mesh, enum mesh_table table);

/* The prelude's _triangle_at(mesh, float share): the triangle that holds that share of the area. */
struct value lower_triangle_at(struct lowering *lowering, const struct call *call);

/* Its _corner_values(mesh, int corner, int first): three floats of a mote_mesh_vertex. */
struct value lower_corner_values(struct lowering *lowering, const struct call *call);
