#include "compiler/image/finish_materials.h"

#include "base/hash.h"

enum { DISC_SIDE = 32 };

void builder_add_unit(struct material_builder *builder, const mote_texture_unit *state,
                      const mote_image *const *images, uint32_t image_count)
{
    mote_texture_unit *unit = arena_copy(builder->lasting, state, 1, sizeof *state);
    unit->image_count = image_count;
    if (image_count > 0)
        unit->images = arena_copy(builder->lasting, images, image_count, sizeof *images);
    builder->units[builder->unit_count++] = unit;
}

void builder_add_pass(struct material_builder *builder, struct pass_draft *pass)
{
    apply_lighting(pass);
    mote_pass *state = arena_copy(builder->lasting, &pass->state, 1, sizeof *state);
    state->unit_count = builder->unit_count;
    if (state->unit_count > 0)
        state->units =
            arena_copy(builder->lasting, builder->units, state->unit_count, sizeof *state->units);
    builder->unit_count = 0;
    builder->force_sorting |= pass->force_sorting;
    builder->passes[builder->pass_count++] = state;
}

static void blend_by_alpha(mote_pass *pass)
{
    pass->colour_blend = pass->alpha_blend =
        (mote_blend){MOTE_FACTOR_SRC_ALPHA, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA, MOTE_BLEND_ADD};
}

static void add_plain_pass(struct material_builder *builder, struct pass_draft *pass,
                           const mote_image *image)
{
    struct unit_draft unit;
    start_unit(&unit);
    unit.state.sampler.address[0] = unit.state.sampler.address[1] = MOTE_ADDRESS_CLAMP;
    builder->unit_count = 0;
    builder_add_unit(builder, &unit.state, &image, 1);
    pass->state.lit = pass->state.depth_write = false;
    pass->state.point.sprite = true;
    builder_add_pass(builder, pass);
}

void builder_add_sprite(struct material_builder *builder, const mote_image *image)
{
    struct pass_draft pass;
    start_pass(&pass);
    blend_by_alpha(&pass.state);
    pass.state.cull = MOTE_CULL_NONE;
    add_plain_pass(builder, &pass, image);
}

/* A blend that ignores the source's alpha needs a disc that fades to black. */
static const mote_image *make_disc(struct arena *arena, bool fades_to_black)
{
    const size_t size = (size_t)DISC_SIDE * DISC_SIDE * 4;
    uint8_t *pixels = NEW_ARRAY(arena, uint8_t, size), *pixel = pixels;
    for (int row = 0; row < DISC_SIDE; row++) {
        for (int column = 0; column < DISC_SIDE; column++, pixel += 4) {
            float x = 2 * (float)column / (DISC_SIDE - 1) - 1;
            float y = 2 * (float)row / (DISC_SIDE - 1) - 1;
            float inside = 1 - x * x - y * y;
            pixel[3] = inside > 0 ? (uint8_t)(255.5F * inside * inside) : 0;
            memset(pixel, fades_to_black ? pixel[3] : 255, 3);
        }
    }
    mote_image *image = NEW(arena, mote_image);
    image->name = "(soft disc)";
    image->key = hash_bytes(0, pixels, size);
    image->width = image->height = DISC_SIDE;
    image->frames = 1;
    image->pixels = pixels;
    return image;
}

static bool adds_light(const mote_blend *blend)
{
    bool shows_source = blend->source == MOTE_FACTOR_ONE ||
                        blend->source == MOTE_FACTOR_SRC_ALPHA ||
                        blend->source == MOTE_FACTOR_SRC_COLOUR;
    return blend->op == MOTE_BLEND_ADD && shows_source &&
           (blend->destination == MOTE_FACTOR_ONE ||
            blend->destination == MOTE_FACTOR_ONE_MINUS_SRC_COLOUR);
}

void builder_add_disc(struct material_builder *builder, struct pass_draft *pass)
{
    mote_pass *state = &pass->state;
    bool is_light = adds_light(&state->colour_blend);
    if (!is_light)
        blend_by_alpha(state);
    state->alpha_test = MOTE_COMPARE_ALWAYS;
    state->flipbook = MOTE_FLIPBOOK_NONE;
    builder->disc_count++;
    add_plain_pass(builder, pass, make_disc(builder->lasting, is_light));
}

static bool reads_destination(mote_blend_factor factor)
{
    return factor == MOTE_FACTOR_DEST_COLOUR || factor == MOTE_FACTOR_ONE_MINUS_DEST_COLOUR ||
           factor == MOTE_FACTOR_DEST_ALPHA || factor == MOTE_FACTOR_ONE_MINUS_DEST_ALPHA;
}

/* Sums, products, minima and maxima come out the same in any order. */
static bool is_commutative(const mote_pass *pass)
{
    const mote_blend *blend = &pass->colour_blend;
    if (pass->depth_check && pass->depth_write)
        return false;
    if (blend->op == MOTE_BLEND_MIN || blend->op == MOTE_BLEND_MAX)
        return true;
    if (blend->op == MOTE_BLEND_SUBTRACT || reads_destination(blend->destination))
        return false;
    if (blend->destination == MOTE_FACTOR_ONE && !reads_destination(blend->source))
        return true;
    return blend->source == MOTE_FACTOR_DEST_COLOUR || blend->source == MOTE_FACTOR_ZERO;
}

static bool is_transparent(const mote_pass *pass)
{
    const mote_blend *blend = &pass->colour_blend;
    bool blends = blend->destination != MOTE_FACTOR_ZERO || reads_destination(blend->source) ||
                  blend->op == MOTE_BLEND_MIN || blend->op == MOTE_BLEND_MAX;
    return blends && !(pass->depth_check && pass->depth_write);
}

static bool is_animated(const mote_texture_unit *unit)
{
    const mote_wave waves[] = {unit->scroll[0], unit->scroll[1], unit->scale[0], unit->scale[1],
                               unit->turns};
    for (size_t i = 0; i < COUNT_OF(waves); i++)
        if (waves[i].amplitude != 0 && waves[i].frequency != 0)
            return true;
    return unit->image_count > 1 && unit->duration != 0;
}

/* Hashes what follows a struct's leading pointer, whose value differs from run to run. */
#define HASH_STATE(key, object, type, first)                        \
    hash_bytes(key, (const char *)(object) + offsetof(type, first), \
               sizeof(type) - offsetof(type, first))

static uint64_t hash_pass(uint64_t key, const mote_pass *pass)
{
    key = HASH_STATE(key, pass, mote_pass, unit_count);
    for (uint32_t i = 0; i < pass->unit_count; i++) {
        const mote_texture_unit *unit = pass->units[i];
        key = HASH_STATE(key, unit, mote_texture_unit, image_count);
        /* Without a decoder, images differ only in name. */
        for (uint32_t k = 0; k < unit->image_count; k++) {
            const mote_image *image = unit->images[k];
            key = hash_number(hash_number(key, image->key), image->frames);
            key = hash_text(key, image->pixels ? "" : image->name);
        }
    }
    return key;
}

const mote_material *builder_finish(struct material_builder *builder, const char *name)
{
    mote_material *material = NEW(builder->lasting, mote_material);
    material->name = arena_text(builder->lasting, name, strlen(name));
    material->pass_count = builder->pass_count;
    material->passes = arena_copy(builder->lasting, builder->passes, builder->pass_count,
                                  sizeof *material->passes);
    material->transparent = builder->force_sorting || is_transparent(builder->passes[0]);
    material->ignores_sheet = builder->disc_count == builder->pass_count;
    material->commutative = true;
    for (uint32_t i = 0; i < builder->pass_count; i++) {
        const mote_pass *pass = builder->passes[i];
        material->commutative &= is_commutative(pass);
        for (uint32_t k = 0; k < pass->unit_count; k++)
            material->animated |= is_animated(pass->units[k]);
        material->key = hash_pass(material->key, pass);
    }
    material->key = HASH_STATE(material->key, material, mote_material, pass_count);
    return material;
}
