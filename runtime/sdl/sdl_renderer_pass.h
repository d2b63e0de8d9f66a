/* The nearest that an SDL_Renderer comes to a pass: one texture, times a colour at each vertex. */
#pragma once

#include "runtime/gl/renderer.h"

#include <SDL.h>

/* What stands for alpha, in both the texture and the vertices. */
enum alpha_source { ALPHA_OWN, ALPHA_OPAQUE, ALPHA_BRIGHTNESS };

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

/* A vertex's colour, from its particle's. Channels run from 0 to 255. */
void sdl_renderer_pass_colour(const struct sdl_renderer_pass *self, const uint8_t particle[4],
                              float colour[4]);

/* Also gives `low` for NaN. */
static inline float clamp(float value, float low, float high)
{
    return value > low ? SDL_min(value, high) : low;
}
