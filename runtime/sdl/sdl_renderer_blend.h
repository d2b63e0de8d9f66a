/* The SDL blend mode that comes nearest to a pass's blend. */
#pragma once

#include "mote.h"

#include <SDL.h>

/* What stands for alpha, in both the texture and the vertices. */
enum alpha_source {
    ALPHA_OWN,
    ALPHA_OPAQUE,
    ALPHA_BRIGHTNESS,
    ALPHA_PREMULTIPLIES /* the same as ALPHA_OWN, but it multiplies the colour too */
};

struct blend_choice {
    SDL_BlendMode mode;
    enum alpha_source alpha;
    bool is_exact;
};

struct blend_choice sdl_renderer_choose_blend(SDL_Renderer *target, const mote_pass *pass,
                                              bool is_transparent);
