#include "runtime/sdl/sdl_renderer_pass.h"

#include "base/hash.h"
#include "runtime/draw/viewpoint.h"

/* ---- Texture units ------------------------------------------------------------------------- */

/* One channel of the texture units' result, as texel * base colour * factor. */
struct combine_product {
    bool has_texel, has_base;
    float factor;
};

static struct combine_product multiply(struct combine_product a, struct combine_product b,
                                       float factor)
{
    return (struct combine_product){a.has_texel || b.has_texel, a.has_base || b.has_base,
                                    a.factor * b.factor * factor};
}

static struct combine_product source_product(const mote_combine *combine, size_t source,
                                             size_t channel, struct combine_product current,
                                             bool is_shown)
{
    const struct combine_product products[] = {
        [MOTE_SOURCE_CURRENT] = current,
        [MOTE_SOURCE_TEXTURE] = {.has_texel = is_shown, .factor = 1},
        [MOTE_SOURCE_BASE] = {.has_base = true, .factor = 1},
        [MOTE_SOURCE_MANUAL] = {.factor = combine->manual_sources[source][channel % 3]},
    };
    return products[combine->sources[source]];
}

/* Only the `shown` unit's texel counts, and any operation but selecting is taken to multiply. */
static struct combine_product channel_product(const mote_pass *pass, const mote_texture_unit *shown,
                                              size_t channel)
{
    struct combine_product current = {.has_base = true, .factor = 1};
    for (uint32_t i = 0; i < pass->unit_count; i++) {
        const mote_texture_unit *unit = pass->units[i];
        const mote_combine *combine = channel < 3 ? &unit->colour : &unit->alpha;
        struct combine_product a = source_product(combine, 0, channel, current, unit == shown);
        struct combine_product b = source_product(combine, 1, channel, current, unit == shown);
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

struct blend_choice {
    SDL_BlendMode mode;
    enum alpha_source alpha;
    bool is_exact;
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
static struct blend_choice choose_blend(SDL_Renderer *target, const mote_pass *pass,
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

/* ---- Textures ------------------------------------------------------------------------------ */

/* How an image is changed on its way to a texture. All bytes, so no padding is hashed. */
struct texture_recipe {
    uint8_t has_colour, has_alpha, red_is_alpha, alpha, alpha_test, alpha_reference;
    uint8_t blackens_rejected; /* or else it keeps its colour, which spares a dark fringe */
    uint8_t is_smooth; /* SDL reads a texture's filter only when it flushes, so each needs a copy */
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

static void bake_texel(const struct texture_recipe *recipe, uint8_t texel[4])
{
    if (recipe->red_is_alpha)
        texel[3] = texel[0];
    if (recipe->red_is_alpha || !recipe->has_colour)
        memset(texel, 255, 3);
    if (!recipe->has_alpha)
        texel[3] = 255;
    const bool is_rejected = !passes_test(recipe->alpha_test, texel[3], recipe->alpha_reference);
    if (is_rejected && recipe->blackens_rejected)
        memset(texel, 0, 4);
    else if (is_rejected)
        texel[3] = 0;
    else if (recipe->alpha == ALPHA_OPAQUE)
        texel[3] = 255;
    else if (recipe->alpha == ALPHA_BRIGHTNESS)
        texel[3] = SDL_max(texel[0], SDL_max(texel[1], texel[2]));
    for (size_t i = 0; recipe->alpha == ALPHA_PREMULTIPLIES && i < 3; i++)
        texel[i] = (uint8_t)((texel[i] * texel[3] + 127) / 255);
}

static mote_status bake_texture(const mote_allocator *allocator, SDL_Renderer *target,
                                const mote_image *image, const struct texture_recipe *recipe,
                                struct resource *resource)
{
    size_t size = (size_t)image->width * image->height * 4;
    uint8_t *pixels = memory_resize(allocator, NULL, size);
    if (!pixels)
        return MOTE_ERROR_MEMORY;
    memcpy(pixels, image->pixels, size);
    for (size_t i = 0; i < size; i += 4)
        bake_texel(recipe, pixels + i);
    SDL_Texture *texture =
        SDL_CreateTexture(target, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                          (int)image->width, (int)image->height);
    if (texture && SDL_UpdateTexture(texture, NULL, pixels, (int)image->width * 4) == 0) {
        SDL_SetTextureScaleMode(texture,
                                recipe->is_smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
        resource->texture = texture;
    } else if (texture) {
        SDL_DestroyTexture(texture);
    }
    memory_free(allocator, pixels);
    return resource->texture ? MOTE_OK : MOTE_ERROR_GRAPHICS;
}

static mote_status find_texture(mote_renderer *renderer, SDL_Renderer *target,
                                const struct texture_recipe *recipe, struct sdl_renderer_pass *self)
{
    uint64_t key = hash_bytes(self->image->key, recipe, sizeof *recipe);
    struct resource *resource = renderer_resource(renderer, RESOURCE_TEXTURE, key);
    if (!resource)
        return MOTE_ERROR_MEMORY;
    mote_status status = MOTE_OK;
    if (!resource->texture)
        status = bake_texture(&renderer->desc.allocator, target, self->image, recipe, resource);
    self->texture = resource->texture;
    return status;
}

/* ---- The pass ------------------------------------------------------------------------------ */

static void set_colours(const struct draw_call *call, const mote_texture_unit *unit,
                        struct sdl_renderer_pass *self, struct texture_recipe *recipe)
{
    const mote_pass *pass = call->pass;
    for (size_t channel = 0; channel < 4; channel++) {
        struct combine_product product = channel_product(pass, unit, channel);
        self->tint[channel] = product.has_base ? pass->tint[channel] : 0;
        self->offset[channel] = product.has_base ? pass->offset[channel] : 1;
        self->factor[channel] = product.factor * tint_of(call->batch, channel);
        *(channel < 3 ? &recipe->has_colour : &recipe->has_alpha) = product.has_texel;
    }
}

mote_status sdl_renderer_pass_prepare(mote_renderer *renderer, SDL_Renderer *target,
                                      const struct draw_call *call, struct sdl_renderer_pass *self)
{
    const mote_pass *pass = call->pass;
    const mote_texture_unit *unit = first_textured_unit(pass);
    struct blend_choice blend = choose_blend(target, pass, renderer->desc.transparent);
    *self = (struct sdl_renderer_pass){.address = {MOTE_ADDRESS_CLAMP, MOTE_ADDRESS_CLAMP},
                                       .alpha = blend.alpha};
    self->image = image_or_white(mote_texture_unit_at(unit, call->batch->time, self->uv_matrix));
    if (unit)
        memcpy(self->address, unit->sampler.address, sizeof self->address);

    struct texture_recipe recipe = {
        .red_is_alpha = unit && unit->red_is_alpha,
        .alpha = blend.alpha,
        .alpha_test = pass->alpha_test,
        .alpha_reference = (uint8_t)SDL_lroundf(pass->alpha_reference * 255),
        .blackens_rejected = blend.mode != SDL_BLENDMODE_BLEND && blend.mode != SDL_BLENDMODE_ADD,
        .is_smooth = unit && unit->sampler.mag_filter == MOTE_FILTER_LINEAR,
    };
    set_colours(call, unit, self, &recipe);
    mote_status status = find_texture(renderer, target, &recipe, self);
    if (status == MOTE_OK && SDL_SetTextureBlendMode(self->texture, blend.mode) != 0)
        return MOTE_ERROR_GRAPHICS;
    return status;
}

/* ---- Vertices ------------------------------------------------------------------------------ */

/* Channels run from 0 to 255. */
static void shade_colour(const struct sdl_renderer_pass *self, const uint8_t particle[4],
                         float colour[4])
{
    for (size_t i = 0; i < 4; i++) {
        float base = clamp((float)particle[i] / 255 * self->tint[i] + self->offset[i], 0, 1);
        colour[i] = 255 * clamp(base * self->factor[i], 0, 1);
    }
    if (self->alpha == ALPHA_OPAQUE)
        colour[3] = 255;
    else if (self->alpha == ALPHA_BRIGHTNESS)
        colour[3] = SDL_max(colour[0], SDL_max(colour[1], colour[2]));
    for (size_t i = 0; self->alpha == ALPHA_PREMULTIPLIES && i < 3; i++)
        colour[i] *= colour[3] / 255;
}

static void pick_flipbook_tile(const mote_pass *pass, const uint8_t colour[4], float uv[2])
{
    bool by_alpha = pass->flipbook == MOTE_FLIPBOOK_BY_ALPHA;
    uint32_t columns = pass->flipbook_columns, tiles = columns * pass->flipbook_rows;
    uint32_t tile = SDL_min(colour[by_alpha ? 3 : 0] * tiles / 255, tiles - 1);
    uint32_t row = tile / columns;
    float u = (uv[0] + (float)(tile % columns)) / (float)columns;
    uv[0] = by_alpha ? 1 - u : u;
    uv[1] = (uv[1] + (float)row) / (float)pass->flipbook_rows;
}

struct clip_vertex sdl_renderer_shade_vertex(const struct sdl_renderer_pass *sdl_pass,
                                             const mote_pass *pass, const float to_clip[16],
                                             const mote_vertex *vertex)
{
    struct clip_vertex shaded;
    for (size_t i = 0; i < 4; i++)
        shaded.values[CLIP_X + i] =
            vec3_dot(matrix_row(to_clip, i), vec3_at(vertex->position)) + to_clip[12 + i];
    float uv[] = {vertex->uv[0], vertex->uv[1], 1};
    if (pass->flipbook != MOTE_FLIPBOOK_NONE)
        pick_flipbook_tile(pass, vertex->colour, uv);
    for (size_t i = 0; i < 2; i++)
        shaded.values[CLIP_U + i] = vec3_dot(vec3_at(sdl_pass->uv_matrix[i]), vec3_at(uv));
    shade_colour(sdl_pass, vertex->colour, &shaded.values[CLIP_COLOUR]);
    return shaded;
}
