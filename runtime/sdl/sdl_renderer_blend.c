#include "runtime/sdl/sdl_renderer_blend.h"

static const SDL_BlendFactor blend_factors[] = {
    [MOTE_FACTOR_ZERO] = SDL_BLENDFACTOR_ZERO,
    [MOTE_FACTOR_ONE] = SDL_BLENDFACTOR_ONE,
    [MOTE_FACTOR_SRC_COLOUR] = SDL_BLENDFACTOR_SRC_COLOR,
    [MOTE_FACTOR_ONE_MINUS_SRC_COLOUR] = SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR,
    [MOTE_FACTOR_DEST_COLOUR] = SDL_BLENDFACTOR_DST_COLOR,
    [MOTE_FACTOR_ONE_MINUS_DEST_COLOUR] = SDL_BLENDFACTOR_ONE_MINUS_DST_COLOR,
    [MOTE_FACTOR_SRC_ALPHA] = SDL_BLENDFACTOR_SRC_ALPHA,
    [MOTE_FACTOR_ONE_MINUS_SRC_ALPHA] = SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
    [MOTE_FACTOR_DEST_ALPHA] = SDL_BLENDFACTOR_DST_ALPHA,
    [MOTE_FACTOR_ONE_MINUS_DEST_ALPHA] = SDL_BLENDFACTOR_ONE_MINUS_DST_ALPHA,
};

static const SDL_BlendOperation blend_ops[] = {
    [MOTE_BLEND_ADD] = SDL_BLENDOPERATION_ADD,
    [MOTE_BLEND_SUBTRACT] = SDL_BLENDOPERATION_SUBTRACT,
    [MOTE_BLEND_REVERSE_SUBTRACT] = SDL_BLENDOPERATION_REV_SUBTRACT,
    [MOTE_BLEND_MIN] = SDL_BLENDOPERATION_MINIMUM,
    [MOTE_BLEND_MAX] = SDL_BLENDOPERATION_MAXIMUM,
};

/* Every SDL_Renderer has the built-in modes. */
static struct blend_choice nearest_built_in_blend(const mote_blend *blend)
{
    mote_blend_factor source = blend->source, destination = blend->destination;
    bool adds = blend->op == MOTE_BLEND_ADD, is_whole = source == MOTE_FACTOR_ONE;
    bool by_alpha = source == MOTE_FACTOR_SRC_ALPHA;
    if (blend->op == MOTE_BLEND_MAX)
        return (struct blend_choice){SDL_BLENDMODE_BLEND, ALPHA_BRIGHTNESS, false};
    if (blend->op == MOTE_BLEND_MIN || source == MOTE_FACTOR_DEST_COLOUR ||
        (source == MOTE_FACTOR_ZERO && destination == MOTE_FACTOR_SRC_COLOUR))
        return (struct blend_choice){SDL_BLENDMODE_MOD, ALPHA_OPAQUE, false};
    if (destination == MOTE_FACTOR_ZERO)
        return (struct blend_choice){SDL_BLENDMODE_BLEND, ALPHA_OPAQUE, adds && is_whole};
    if (destination == MOTE_FACTOR_ONE_MINUS_SRC_COLOUR)
        return (struct blend_choice){SDL_BLENDMODE_BLEND, ALPHA_BRIGHTNESS, false};
    if (destination == MOTE_FACTOR_ONE && adds)
        return (struct blend_choice){SDL_BLENDMODE_ADD, by_alpha ? ALPHA_OWN : ALPHA_OPAQUE,
                                     by_alpha || is_whole};
    return (struct blend_choice){SDL_BLENDMODE_BLEND, ALPHA_OWN,
                                 adds && by_alpha &&
                                     destination == MOTE_FACTOR_ONE_MINUS_SRC_ALPHA};
}

/* SDL tells whether it has a mode only when asked to use it. */
static bool is_supported(SDL_Renderer *target, SDL_BlendMode mode)
{
    SDL_BlendMode saved = SDL_BLENDMODE_NONE;
    SDL_GetRenderDrawBlendMode(target, &saved);
    bool is_accepted = SDL_SetRenderDrawBlendMode(target, mode) == 0;
    SDL_SetRenderDrawBlendMode(target, saved);
    return is_accepted;
}

/* Whether the blend leaves the picture as it is under a texel of 0, 0, 0, 0. */
static bool ignores_clear_texels(const mote_blend *blend)
{
    if (blend->op == MOTE_BLEND_MAX)
        return true;
    return (blend->op == MOTE_BLEND_ADD || blend->op == MOTE_BLEND_REVERSE_SUBTRACT) &&
           (blend->destination == MOTE_FACTOR_ONE ||
            blend->destination == MOTE_FACTOR_ONE_MINUS_SRC_COLOUR ||
            blend->destination == MOTE_FACTOR_ONE_MINUS_SRC_ALPHA);
}

/* The built-in modes keep a transparent target premultiplied; custom ones would not. SDL cannot
 * discard a pixel, so a pass with an alpha test needs a mode that ignores clear texels. */
struct blend_choice sdl_renderer_choose_blend(SDL_Renderer *target, const mote_pass *pass,
                                              bool is_transparent)
{
    if (pass->fades_to_white)
        return (struct blend_choice){SDL_BLENDMODE_MUL, ALPHA_PREMULTIPLIES, true};
    const mote_blend *blend = &pass->colour_blend;
    const bool rejects = pass->alpha_test != MOTE_COMPARE_ALWAYS;
    struct blend_choice built_in = nearest_built_in_blend(blend);
    if (rejects && built_in.mode == SDL_BLENDMODE_MOD)
        built_in.mode = SDL_BLENDMODE_MUL;
    if (built_in.is_exact || is_transparent || (rejects && !ignores_clear_texels(blend)))
        return built_in;
    SDL_BlendOperation op = blend_ops[blend->op];
    SDL_BlendMode custom =
        SDL_ComposeCustomBlendMode(blend_factors[blend->source], blend_factors[blend->destination],
                                   op, SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ONE, op);
    return is_supported(target, custom) ? (struct blend_choice){custom, ALPHA_OWN, true} : built_in;
}
