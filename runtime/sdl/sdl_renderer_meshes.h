/* Draws a batch of meshes as triangles. There is no depth buffer, so they go far to near. */
#pragma once

#include "runtime/sdl/sdl_renderer_triangles.h"

/* False, with nothing drawn, if memory ran out. */
bool sdl_renderer_add_meshes(struct sdl_renderer_triangles *triangles, const struct draw_call *call,
                             const mote_allocator *allocator);
