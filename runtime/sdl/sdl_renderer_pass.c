#include "runtime/sdl/sdl_renderer_pass.h"

/* ---- Texture units ------------------------------------------------------------------------- */

/* A channel of the units' result, as a product. */
struct product {
    bool has_texel, has_base;
    float factor;
};

static struct product multiply(struct product a, struct product b, float factor)
{
    return (struct product){a.has_texel || b.has_texel, a.has_base || b.has_base,
                            a.factor * b.factor * factor};
}

static struct product source_product(const mote_combine *combine, size_t source, size_t channel,
                                     struct product current, bool is_shown)
{
    const struct product products[] = {
        [MOTE_SOURCE_CURRENT] = current,
        [MOTE_SOURCE_TEXTURE] = {.has_texel = is_shown, .factor = 1},
        [MOTE_SOURCE_BASE] = {.has_base = true, .factor = 1},
        [MOTE_SOURCE_MANUAL] = {.factor = combine->manual_sources[source][channel % 3]},
    };
    return products[combine->sources[source]];
}

/* Whatever is not a product is taken for one. */
static struct product channel_product(const mote_pass *pass, const mote_texture_unit *shown,
                                      size_t channel)
{
    struct product current = {.has_base = true, .factor = 1};
    for (uint32_t i = 0; i < pass->unit_count; i++) {
        const mote_texture_unit *unit = pass->units[i];
        const mote_combine *combine = channel < 3 ? &unit->colour : &unit->alpha;
        struct product a = source_product(combine, 0, channel, current, unit == shown);
        struct product b = source_product(combine, 1, channel, current, unit == shown);
        if (combine->op == MOTE_COMBINE_SOURCE1)
            current = a;
        else if (combine->op == MOTE_COMBINE_SOURCE2)
            current = b;
        else if (combine->op == MOTE_COMBINE_MODULATE_X2)
            current = multiply(a, b, 2);
        else
            current = multiply(a, b, combine->op == MOTE_COMBINE_MODULATE_X4 ? 4 : 1);
    }
    return current;
}

static const mote_texture_unit *first_textured_unit(const mote_pass *pass)
{
    for (uint32_t i = 0; i < pass->unit_count; i++)
        if (pass->units[i]->image_count > 0)
            return pass->units[i];
    return NULL;
}

/* ---- Blending ------------------------------------------------------------------------------ */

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

struct flat_blend {
    SDL_BlendMode mode;
    enum flat_alpha alpha;
    bool is_exact;
};

/* Every renderer has these few modes. */
static struct flat_blend nearest_stock_blend(const mote_blend *blend)
{
    mote_blend_factor source = blend->source, destination = blend->destination;
    bool adds = blend->op == MOTE_BLEND_ADD, is_whole = source == MOTE_FACTOR_ONE;
    bool by_alpha = source == MOTE_FACTOR_SRC_ALPHA;
    if (blend->op == MOTE_BLEND_MAX)
        return (struct flat_blend){SDL_BLENDMODE_BLEND, FLAT_ALPHA_BRIGHTNESS, false};
    if (blend->op == MOTE_BLEND_MIN || source == MOTE_FACTOR_DEST_COLOUR ||
        (source == MOTE_FACTOR_ZERO && destination == MOTE_FACTOR_SRC_COLOUR))
        return (struct flat_blend){SDL_BLENDMODE_MOD, FLAT_ALPHA_OPAQUE, false};
    if (destination == MOTE_FACTOR_ZERO)
        return (struct flat_blend){SDL_BLENDMODE_BLEND, FLAT_ALPHA_OPAQUE, adds && is_whole};
    if (destination == MOTE_FACTOR_ONE_MINUS_SRC_COLOUR)
        return (struct flat_blend){SDL_BLENDMODE_BLEND, FLAT_ALPHA_BRIGHTNESS, false};
    if (destination == MOTE_FACTOR_ONE && adds)
        return (struct flat_blend){SDL_BLENDMODE_ADD, by_alpha ? FLAT_ALPHA_OWN : FLAT_ALPHA_OPAQUE,
                                   by_alpha || is_whole};
    return (struct flat_blend){SDL_BLENDMODE_BLEND, FLAT_ALPHA_OWN,
                               adds && by_alpha && destination == MOTE_FACTOR_ONE_MINUS_SRC_ALPHA};
}

/* SDL tells whether it has a mode only when asked to use it. */
static bool is_supported(SDL_Renderer *target, SDL_BlendMode mode)
{
    SDL_BlendMode hosts = SDL_BLENDMODE_NONE;
    SDL_GetRenderDrawBlendMode(target, &hosts);
    bool is_accepted = SDL_SetRenderDrawBlendMode(target, mode) == 0;
    SDL_SetRenderDrawBlendMode(target, hosts);
    return is_accepted;
}

/* The stock modes keep a transparent target premultiplied; others would not. */
static struct flat_blend choose_blend(SDL_Renderer *target, const mote_blend *blend,
                                      bool is_transparent)
{
    struct flat_blend stock = nearest_stock_blend(blend);
    if (stock.is_exact || is_transparent)
        return stock;
    SDL_BlendOperation op = blend_ops[blend->op];
    SDL_BlendMode custom =
        SDL_ComposeCustomBlendMode(blend_factors[blend->source], blend_factors[blend->destination],
                                   op, SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ONE, op);
    return is_supported(target, custom) ? (struct flat_blend){custom, FLAT_ALPHA_OWN, true} : stock;
}

/* ---- Textures ------------------------------------------------------------------------------ */

/* How an image is changed on its way to a texture. It is all bytes, so that it can be hashed. */
struct recipe {
    uint8_t has_colour, has_alpha, red_is_alpha, alpha, alpha_test, alpha_reference;
};

static bool passes_test(mote_compare test, uint8_t alpha, uint8_t reference)
{
    const bool outcomes[] = {
        [MOTE_COMPARE_ALWAYS] = true,
        [MOTE_COMPARE_NEVER] = false,
        [MOTE_COMPARE_LESS] = reference > alpha,
        [MOTE_COMPARE_LESS_EQUAL] = reference >= alpha,
        [MOTE_COMPARE_EQUAL] = reference == alpha,
        [MOTE_COMPARE_NOT_EQUAL] = reference != alpha,
        [MOTE_COMPARE_GREATER_EQUAL] = reference <= alpha,
        [MOTE_COMPARE_GREATER] = reference < alpha,
    };
    return outcomes[test];
}

static void bake_texel(const struct recipe *recipe, uint8_t texel[4])
{
    if (recipe->red_is_alpha)
        texel[3] = texel[0];
    if (recipe->red_is_alpha || !recipe->has_colour)
        memset(texel, 255, 3);
    if (!recipe->has_alpha)
        texel[3] = 255;
    if (!passes_test(recipe->alpha_test, texel[3], recipe->alpha_reference))
        texel[3] = 0;
    else if (recipe->alpha == FLAT_ALPHA_OPAQUE)
        texel[3] = 255;
    else if (recipe->alpha == FLAT_ALPHA_BRIGHTNESS)
        texel[3] = SDL_max(texel[0], SDL_max(texel[1], texel[2]));
}

static mote_status bake_texture(const mote_allocator *allocator, SDL_Renderer *target,
                                const mote_image *image, const struct recipe *recipe,
                                SDL_Texture **texture)
{
    size_t size = (size_t)image->width * image->height * 4;
    uint8_t *pixels = memory_resize(allocator, NULL, size);
    if (!pixels)
        return MOTE_ERROR_MEMORY;
    memcpy(pixels, image->pixels, size);
    for (size_t i = 0; i < size; i += 4)
        bake_texel(recipe, pixels + i);
    *texture = SDL_CreateTexture(target, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                 (int)image->width, (int)image->height);
    if (*texture && SDL_UpdateTexture(*texture, NULL, pixels, (int)image->width * 4) != 0) {
        SDL_DestroyTexture(*texture);
        *texture = NULL;
    }
    memory_free(allocator, pixels);
    return *texture ? MOTE_OK : MOTE_ERROR_GRAPHICS;
}

/* SDL reads a texture's filter when it gets round to drawing, so each filter has its own. */
static mote_status find_texture(mote_renderer *renderer, SDL_Renderer *target,
                                const struct recipe *recipe, bool is_smooth, struct flat_look *look)
{
    uint64_t key = resource_key(look->image->key + is_smooth, recipe, sizeof *recipe);
    struct resource *resource = renderer_resource(renderer, RESOURCE_TEXTURE, key);
    if (!resource)
        return MOTE_ERROR_MEMORY;
    if (!resource->texture) {
        mote_status status = bake_texture(&renderer->desc.allocator, target, look->image, recipe,
                                          &resource->texture);
        if (status != MOTE_OK)
            return status;
        SDL_SetTextureScaleMode(resource->texture,
                                is_smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    }
    look->texture = resource->texture;
    return MOTE_OK;
}

/* ---- The look ------------------------------------------------------------------------------ */

static void set_colours(const mote_pass *pass, const mote_texture_unit *unit,
                        struct flat_look *look, struct recipe *recipe)
{
    for (size_t channel = 0; channel < 4; channel++) {
        struct product product = channel_product(pass, unit, channel);
        look->tint[channel] = product.has_base ? pass->tint[channel] : 0;
        look->offset[channel] = product.has_base ? pass->offset[channel] : 1;
        look->factor[channel] = product.factor;
        *(channel < 3 ? &recipe->has_colour : &recipe->has_alpha) = product.has_texel;
    }
}

mote_status flat_look_of(mote_renderer *renderer, SDL_Renderer *target, const struct pass_job *job,
                         struct flat_look *look)
{
    const mote_pass *pass = job->pass;
    const mote_texture_unit *unit = first_textured_unit(pass);
    struct flat_blend blend = choose_blend(target, &pass->colour_blend, renderer->desc.transparent);
    *look = (struct flat_look){.address = {MOTE_ADDRESS_CLAMP, MOTE_ADDRESS_CLAMP},
                               .alpha = blend.alpha};
    look->image = image_or_white(mote_texture_unit_at(unit, job->batch->time, look->uv_matrix));
    if (unit)
        memcpy(look->address, unit->sampler.address, sizeof look->address);

    struct recipe recipe = {
        .red_is_alpha = unit && unit->red_is_alpha,
        .alpha = blend.alpha,
        .alpha_test = pass->alpha_test,
        .alpha_reference = (uint8_t)SDL_lroundf(pass->alpha_reference * 255),
    };
    set_colours(pass, unit, look, &recipe);
    bool is_smooth = unit && unit->sampler.mag_filter == MOTE_FILTER_LINEAR;
    mote_status status = find_texture(renderer, target, &recipe, is_smooth, look);
    if (status == MOTE_OK && SDL_SetTextureBlendMode(look->texture, blend.mode) != 0)
        return MOTE_ERROR_GRAPHICS;
    return status;
}

static float saturate(float value)
{
    return value > 0 ? SDL_min(value, 1) : 0;
}

void flat_colour(const struct flat_look *look, const uint8_t particle[4], float colour[4])
{
    for (size_t i = 0; i < 4; i++) {
        float base = saturate((float)particle[i] / 255 * look->tint[i] + look->offset[i]);
        colour[i] = 255 * saturate(base * look->factor[i]);
    }
    if (look->alpha == FLAT_ALPHA_OPAQUE)
        colour[3] = 255;
    else if (look->alpha == FLAT_ALPHA_BRIGHTNESS)
        colour[3] = SDL_max(colour[0], SDL_max(colour[1], colour[2]));
}
