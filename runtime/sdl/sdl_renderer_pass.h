/* The nearest that an SDL_Renderer comes to a pass: one texture, times a colour at each vertex. */
#pragma once

#include "runtime/gl/renderer.h"

#include <SDL.h>

/* What stands for alpha, in both the texture and the vertices. */
enum flat_alpha { FLAT_ALPHA_OWN, FLAT_ALPHA_OPAQUE, FLAT_ALPHA_BRIGHTNESS };

struct flat_look {
    SDL_Texture *texture;
    const mote_image *image;
    mote_address address[2];
    float uv_matrix[2][3];
    float tint[4], offset[4], factor[4]; /* see flat_colour */
    enum flat_alpha alpha;
};

mote_status flat_look_of(mote_renderer *renderer, SDL_Renderer *target, const struct pass_job *job,
                         struct flat_look *look);

/* A vertex's colour, from its particle's. Channels run from 0 to 255. */
void flat_colour(const struct flat_look *look, const uint8_t particle[4], float colour[4]);
