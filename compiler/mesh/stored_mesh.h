/* A mesh in the asset store: filling one, checking it, and charging a system for it. */
#pragma once

#include "compiler/image/assets.h"
#include "runtime/program/surface.h"

/* The bytes of a stored asset. The rest of the surface follows the vertices. */
struct stored_mesh {
    struct surface surface;
    uint32_t *indices;
    mote_mesh_vertex vertices[];
};

size_t stored_mesh_size(size_t vertex_count, size_t index_count);

/* Lays out an asset of that size, whose vertices and indices are to be filled next. */
struct stored_mesh *begin_stored_mesh(struct stored_asset *stored, uint32_t vertex_count,
                                      uint32_t index_count);

/* Mends the normals, takes the bounds and the shares, and publishes the mesh. Gives null, or else
 * what is wrong with it. */
const char *finish_stored_mesh(struct stored_asset *stored, uint64_t key);

/* The mesh that was referenced last, under this name. It counts the same whether it was made or
 * found, so that a reload fails where a load would. Null after an error. */
const struct surface *use_stored_mesh(struct compilation *compilation, const struct word *name,
                                      const struct stored_asset *stored);
