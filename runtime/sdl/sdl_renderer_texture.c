#include "runtime/sdl/sdl_renderer_texture.h"

#include "base/hash.h"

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

mote_status sdl_renderer_find_texture(mote_renderer *renderer, SDL_Renderer *target,
                                      const mote_image *image, const struct texture_recipe *recipe,
                                      SDL_Texture **texture)
{
    uint64_t key = hash_bytes(image->key, recipe, sizeof *recipe);
    struct resource *resource = renderer_resource(renderer, RESOURCE_TEXTURE, key);
    if (!resource)
        return MOTE_ERROR_MEMORY;
    mote_status status = MOTE_OK;
    if (!resource->texture)
        status = bake_texture(&renderer->desc.allocator, target, image, recipe, resource);
    *texture = resource->texture;
    return status;
}
