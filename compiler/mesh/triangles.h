/* From a mesh block's grid of vertices to triangles, with its seams and poles closed. */
#pragma once

#include "base/arena.h"
#include "mote.h"

/* Equal grids of quads. Their vertices come patch by patch, and row by row. */
struct patches {
    uint32_t columns, rows, count;
};

static inline uint32_t grid_size(struct patches patches)
{
    return (patches.columns + 1) * (patches.rows + 1) * patches.count;
}

/* Vertices that meet at a seam or a pole are one *point*, which is named by one of them. */
struct triangles {
    const mote_mesh_vertex *vertices;
    const uint32_t *points;  /* for each vertex */
    const bool *is_pole;     /* for each point: a quad's side has shrunk to it */
    const uint32_t *corners; /* three vertices for each triangle; none is without area */
    uint32_t vertex_count, corner_count;
};

/* Moves each vertex onto its point, so that rounding leaves no crack. */
struct triangles triangulate(struct arena *arena, struct patches patches,
                             mote_mesh_vertex *vertices);
