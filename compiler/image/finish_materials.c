#include "compiler/image/finish_materials.h"

#include "base/hash.h"
#include "compiler/backend/description_links.h"
#include "compiler/image/images.h"
#include "compiler/material/material.h"
#include "runtime/program/shape.h"

enum { DISC_SIDE = 32 };

typedef ARRAY(const mote_image *) image_array;
typedef ARRAY(const mote_texture_unit *) unit_array;

/* The checker's diagnostics, of which the first `reported` have been passed on. */
struct backlog {
    const struct diagnostics *checked;
    uint32_t reported;
};

struct material_builder {
    struct compilation *compilation;
    struct arena *lasting;
    struct backlog *backlog;
    const struct system *system;
    ARRAY(const mote_pass *) passes;
    uint32_t disc_count;
    bool force_sorting;
};

/* ---- Images -------------------------------------------------------------------------------- */

static void report_up_to(struct diagnostics *diagnostics, struct backlog *backlog, uint32_t count)
{
    while (backlog->reported < count)
        report_again(diagnostics, &backlog->checked->list.items[backlog->reported++]);
}

/* Stops at the first missing image, so that a lost animation gives one warning. */
static image_array find_images(struct material_builder *builder, const struct image_names *names)
{
    report_up_to(builder->compilation->diagnostics, builder->backlog, names->diagnostics_before);
    image_array images = {0};
    for (uint32_t i = 0; i < names->words.count; i++) {
        if (i == MAX_ANIMATION_FRAMES) {
            report(builder->compilation->diagnostics, names->words.items[i].where,
                   WARNING_MATERIAL_LIMIT, MAX_ANIMATION_FRAMES, "frames");
            break;
        }
        const mote_image *image = find_image(builder->compilation, &names->words.items[i]);
        if (!image)
            break;
        PUSH(builder->lasting, images, image);
    }
    return images;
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

/* ---- Passes -------------------------------------------------------------------------------- */

static mote_texture_unit *make_unit(struct arena *arena, const struct texture_unit *checked,
                                    image_array images)
{
    mote_texture_unit *unit = arena_copy(arena, &checked->state, 1, sizeof *unit);
    unit->images = images.items;
    unit->image_count = images.count;
    return unit;
}

/* Applies the `alpha` and the pixel format of a `texture` line, which names one image. */
static void apply_format(struct material_builder *builder, const struct texture_unit *checked,
                         mote_texture_unit *unit)
{
    if (unit->image_count != 1)
        return;
    const struct texture_format *format = &checked->format;
    if ((format->grey_is_alpha || format->channels == CHANNELS_ALPHA) &&
        is_grey_image(unit->images[0])) {
        unit->red_is_alpha = true;
        unit->srgb = false; /* alpha is never gamma-encoded */
        return;
    }
    const mote_image *converted = convert_image(
        builder->compilation, &checked->images.words.items[0], unit->images[0], format->channels);
    if (converted)
        unit->images = arena_copy(builder->lasting, &converted, 1, sizeof(const mote_image *));
}

static void add_term(mote_pass *pass, const struct surface_colour *colour, size_t channel)
{
    if (colour->follows_particle)
        pass->tint[channel] += 1;
    else
        pass->offset[channel] += colour->value[channel];
}

static void apply_blend(mote_pass *pass, enum blend_mode mode)
{
    static const mote_blend_factor factors[][2] = {
        [BLEND_ADD] = {MOTE_FACTOR_SRC_ALPHA, MOTE_FACTOR_ONE},
        [BLEND_ALPHA] = {MOTE_FACTOR_SRC_ALPHA, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA},
        [BLEND_PREMULTIPLIED] = {MOTE_FACTOR_ONE, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA},
        [BLEND_MULTIPLY] = {MOTE_FACTOR_DEST_COLOUR, MOTE_FACTOR_ZERO},
        [BLEND_OPAQUE] = {MOTE_FACTOR_ONE, MOTE_FACTOR_ZERO}};
    pass->colour_blend = pass->alpha_blend =
        (mote_blend){factors[mode][0], factors[mode][1], MOTE_BLEND_ADD};
    pass->depth_write = mode == BLEND_OPAQUE;
    pass->fades_to_white = mode == BLEND_MULTIPLY;
    if (mode == BLEND_MULTIPLY)
        pass->alpha_blend = (mote_blend){MOTE_FACTOR_ZERO, MOTE_FACTOR_ONE, MOTE_BLEND_ADD};
}

static void add_pass(struct material_builder *builder, const struct render_pass *checked,
                     unit_array units)
{
    mote_pass *pass = arena_copy(builder->lasting, &checked->state, 1, sizeof *pass);
    pass->units = units.items;
    pass->unit_count = units.count;
    /* There is white ambient light and no other, so `diffuse` gives only the alpha. */
    for (size_t channel = 0; channel < 4; channel++) {
        if (!pass->lit) {
            pass->tint[channel] = checked->unlit_tint[channel];
        } else if (channel == 3) {
            add_term(pass, &checked->diffuse, channel);
        } else {
            add_term(pass, &checked->ambient, channel);
            add_term(pass, &checked->emissive, channel);
        }
    }
    const struct system *system = builder->system;
    if (system->blend)
        apply_blend(pass, system->blend);
    if (has_orientations(system->billboard.shape) && !checked->states_cull)
        pass->cull = MOTE_CULL_NONE;
    builder->force_sorting |= checked->force_sorting && system->blend != BLEND_OPAQUE;
    PUSH(builder->lasting, builder->passes, pass);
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

/* Adds a pass that shows the image in the particle's colour, blended by alpha unless `pass` adds
 * light. With no image it shows a soft disc. */
static void add_sprite_pass(struct material_builder *builder, struct render_pass pass,
                            image_array images)
{
    mote_pass *state = &pass.state;
    const bool is_light = adds_light(&state->colour_blend);
    if (!is_light)
        state->colour_blend = state->alpha_blend =
            (mote_blend){MOTE_FACTOR_SRC_ALPHA, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA, MOTE_BLEND_ADD};
    state->alpha_test = MOTE_COMPARE_ALWAYS;
    state->flipbook = MOTE_FLIPBOOK_NONE;
    state->lit = state->depth_write = false;
    state->point.sprite = true;
    if (images.count == 0) {
        const enum blend_mode blend = builder->system->blend;
        PUSH(builder->lasting, images,
             make_disc(builder->lasting, blend ? blend == BLEND_PREMULTIPLIED : is_light));
        builder->disc_count++;
    }
    mote_texture_unit *unit = make_unit(builder->lasting, &default_unit, images);
    unit->sampler.address[0] =
        builder->system->ribbon_uv == RIBBON_UV_TILE ? MOTE_ADDRESS_WRAP : MOTE_ADDRESS_CLAMP;
    unit->sampler.address[1] = MOTE_ADDRESS_CLAMP;
    unit_array units = {0};
    PUSH(builder->lasting, units, unit);
    add_pass(builder, &pass, units);
}

/* A unit whose image is missing is left out. If no image is left, the pass shows soft discs. */
static void finish_pass(struct material_builder *builder, const struct render_pass *pass)
{
    unit_array units = {0};
    bool has_image = false;
    for (uint32_t i = 0; i < pass->units.count; i++) {
        const struct texture_unit *unit = &pass->units.items[i];
        const image_array images = find_images(builder, &unit->images);
        has_image |= images.count > 0;
        if (images.count == 0 && unit->images.words.count > 0)
            continue;
        mote_texture_unit *made = make_unit(builder->lasting, unit, images);
        apply_format(builder, unit, made);
        PUSH(builder->lasting, units, made);
    }
    if (has_image || units.count == pass->units.count)
        add_pass(builder, pass, units);
    else
        add_sprite_pass(builder, *pass, (image_array){0});
}

/* ---- Materials ----------------------------------------------------------------------------- */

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

static uint64_t hash_pass(uint64_t key, const mote_pass *pass)
{
    key = hash_plain_tail(key, pass, &pass_layout);
    for (uint32_t i = 0; i < pass->unit_count; i++) {
        const mote_texture_unit *unit = pass->units[i];
        key = hash_plain_tail(key, unit, &unit_layout);
        /* Without a decoder, images differ only in name. */
        for (uint32_t k = 0; k < unit->image_count; k++) {
            const mote_image *image = unit->images[k];
            key = hash_number(hash_number(key, image->key), image->frames);
            key = hash_text(key, image->pixels ? "" : image->name);
        }
    }
    return key;
}

static void add_passes(struct material_builder *builder, const struct material *material)
{
    for (uint32_t i = 0; i < material->passes.count; i++)
        finish_pass(builder, &material->passes.items[i]);
    if (material->passes.count > 0)
        return;
    const image_array sprite = find_images(builder, &material->sprite);
    struct render_pass pass = default_pass;
    pass.state.cull = MOTE_CULL_NONE;
    /* The lost material may have been additive, and scripts for those often leave alpha at 0. */
    pass.state.offset[3] = sprite.count > 0 ? 0 : 0.25F;
    add_sprite_pass(builder, pass, sprite);
}

static const mote_material *make_material(const struct material_builder *builder, const char *name)
{
    mote_material *material = NEW(builder->lasting, mote_material);
    material->name = arena_string(builder->lasting, name);
    material->passes = builder->passes.items;
    material->pass_count = builder->passes.count;
    material->transparent = builder->force_sorting || is_transparent(material->passes[0]);
    material->ignores_sheet = builder->disc_count == material->pass_count;
    material->commutative = true;
    for (uint32_t i = 0; i < material->pass_count; i++) {
        const mote_pass *pass = material->passes[i];
        material->commutative &= is_commutative(pass);
        for (uint32_t k = 0; k < pass->unit_count; k++)
            material->animated |= is_animated(pass->units[k]);
        material->key = hash_pass(material->key, pass);
    }
    material->key = hash_plain_tail(material->key, material, &material_layout);
    return material;
}

static void finish_system(struct compilation *compilation, struct system *system,
                          struct backlog *backlog)
{
    struct material_builder builder = {compilation, compilation->lasting, .backlog = backlog,
                                       .system = system};
    add_passes(&builder, system->checked_material);
    system->material = make_material(&builder, system->checked_material->name);
    /* An image with several frames is its own sheet. */
    const mote_pass *pass = system->material->passes[0];
    if (!system->has_sheet && pass->flipbook == MOTE_FLIPBOOK_NONE && pass->unit_count > 0 &&
        pass->units[0]->image_count > 0)
        system->billboard.sheet_columns = pass->units[0]->images[0]->frames;
    for (uint32_t i = 0; i < system->children.count; i++)
        finish_system(compilation, system->children.items[i], backlog);
}

void finish_materials(struct compilation *compilation, struct system *system,
                      const struct diagnostics *checked)
{
    struct backlog backlog = {checked, 0};
    if (system)
        finish_system(compilation, system, &backlog);
    report_up_to(compilation->diagnostics, &backlog, checked->list.count);
}
