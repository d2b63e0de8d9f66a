/* Cuts triangles in clip space into ones that SDL_RenderGeometry draws properly: on the screen,
 * nearly free of perspective, and with texture coordinates from 0 to 1. */
#pragma once

#include "runtime/sdl/sdl_renderer_pass.h"

enum { MAX_QUEUED_VERTICES = 6 * 2048 };

struct sdl_renderer_triangles {
    SDL_Renderer *target;
    const struct sdl_renderer_pass *sdl_pass;
    enum winding culled;
    float viewport[2];
    float scale[2]; /* pixels in one of the viewport's units */
    bool is_software, failed;
    int count;
    SDL_Vertex vertices[MAX_QUEUED_VERTICES];
};

void sdl_renderer_add_triangle(struct sdl_renderer_triangles *triangles,
                               const struct clip_vertex *a, const struct clip_vertex *b,
                               const struct clip_vertex *c);

/* Draws the queued triangles. */
void sdl_renderer_flush(struct sdl_renderer_triangles *triangles);
