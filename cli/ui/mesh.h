/* Flat shapes as triangles, for a screen to draw. Lengths are in pixels, with y downwards. */
#pragma once

#include "cli/common/picture.h"

#include <SDL.h>

/* Vertices up to `end` that share a clip rectangle. */
struct mesh_run {
    SDL_Rect clip;
    size_t end;
};

/* The one texture that meshes use. Its top left corner is solid white. */
struct atlas {
    struct picture image;
    unsigned revision; /* changes when the pixels do */
};

enum { ATLAS_SIZE = 1024, ATLAS_SOLID = 4 };

struct mesh {
    SDL_Vertex *vertices; /* three for each triangle */
    size_t vertex_count, vertex_capacity;
    struct mesh_run *runs;
    size_t run_count, run_capacity;
};

/* Empties the mesh, which may be a zeroed one. */
void mesh_begin(struct mesh *mesh, SDL_Rect clip);
void mesh_free(struct mesh *mesh);

/* Clips what is added after this call. */
void mesh_clip(struct mesh *mesh, SDL_Rect clip);

/* Corners go clockwise from the top left. */
void mesh_gradient(struct mesh *mesh, SDL_FRect area, const SDL_Color corners[4]);
void mesh_glyph(struct mesh *mesh, SDL_FPoint at, SDL_Rect source, SDL_Color colour);

/* These have smooth edges. A polygon is convex and clockwise. */
void mesh_polygon(struct mesh *mesh, const SDL_FPoint *points, size_t count, SDL_Color colour);
void mesh_rounded(struct mesh *mesh, SDL_FRect area, float radius, SDL_Color colour);
void mesh_line(struct mesh *mesh, const SDL_FPoint ends[2], const SDL_Color colours[2],
               float width);

/* Anticlockwise from the top. */
void mesh_arc(struct mesh *mesh, SDL_FPoint centre, float radius, float turns, float width,
              SDL_Color colour);
