#include "runtime/sdl/sdl_renderer_pass.h"

#include "runtime/draw/viewpoint.h"
#include "runtime/sdl/sdl_renderer_texture.h"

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
    struct blend_choice blend = sdl_renderer_choose_blend(target, pass, renderer->desc.transparent);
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
    mote_status status =
        sdl_renderer_find_texture(renderer, target, self->image, &recipe, &self->texture);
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
