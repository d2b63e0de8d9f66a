/* SDL textures, with what SDL cannot do to a texel as it draws baked into them. */
#pragma once

#include "runtime/gl/renderer.h"
#include "runtime/sdl/sdl_renderer_blend.h"

/* How an image is changed on its way to a texture. All bytes, so no padding is hashed. */
struct texture_recipe {
    uint8_t has_colour, has_alpha, red_is_alpha, alpha, alpha_test, alpha_reference;
    uint8_t blackens_rejected; /* or else such a texel keeps its colour, to spare a fringe */
    uint8_t is_smooth; /* SDL reads the filter only when it flushes, so each has a texture */
};

/* Finds the texture among the renderer's resources, or makes it. */
mote_status sdl_renderer_find_texture(mote_renderer *renderer, SDL_Renderer *target,
                                      const mote_image *image, const struct texture_recipe *recipe,
                                      SDL_Texture **texture);
