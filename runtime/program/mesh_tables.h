/* How kernels find a mesh. */
#pragma once

/* Each mesh that kernels use has these tables, from TABLE_FIRST_MESH on. */
enum mesh_table { MESH_VERTICES, MESH_INDICES, MESH_SHARES, MESH_TABLES };

/* What the state holds of a mesh param. */
enum mesh_field { MESH_VERTEX_COUNT, MESH_TRIANGLE_COUNT, MESH_SIZE };
