/* The nearest that an SDL_Renderer comes to a pass: one texture, times a colour at each vertex. */
#pragma once

#include "runtime/gl/renderer.h"
#include "runtime/sdl/sdl_renderer_blend.h"

struct sdl_renderer_pass {
    SDL_Texture *texture;
    const mote_image *image;
    mote_address address[2];
    float uv_matrix[2][3];
    float tint[4], offset[4], factor[4]; /* colour = clamp(particle * tint + offset) * factor */
    enum alpha_source alpha;
};

mote_status sdl_renderer_pass_prepare(mote_renderer *renderer, SDL_Renderer *target,
                                      const struct draw_call *call, struct sdl_renderer_pass *self);

enum { CLIP_X, CLIP_Y, CLIP_Z, CLIP_W, CLIP_U, CLIP_V, CLIP_COLOUR, CLIP_VALUES = CLIP_COLOUR + 4 };

struct clip_vertex {
    float values[CLIP_VALUES];
};

struct clip_vertex sdl_renderer_shade_vertex(const struct sdl_renderer_pass *sdl_pass,
                                             const mote_pass *pass, const float to_clip[16],
                                             const mote_vertex *vertex);

/* Also gives `low` for NaN. */
static inline float clamp(float value, float low, float high)
{
    return value > low ? SDL_min(value, high) : low;
}
