/* Finds a material, chooses its technique, and reads that one's passes and texture units. */
#include "compiler/material/material.h"

#include "compiler/image/finish_materials.h"
#include "compiler/workspace/disk.h"

struct material_reader {
    struct compilation *compilation;
    const struct item *material;
    struct material_builder builder;
};

/* ---- Passes and units ---------------------------------------------------------------------- */

/* The first setting of an alias wins, as in Ogre. */
static void apply_alias(const struct material_reader *reader, struct unit_draft *unit)
{
    const item_array *lines = &reader->material->items;
    for (uint32_t i = 0; unit->alias.text && i < lines->count; i++) {
        const struct item *line = lines->items[i];
        if (is_line_of(line, "set_texture_alias") && line->words.count >= 2 &&
            word_is(&line->words.items[0], unit->alias.text)) {
            unit->files = (word_array){.items = &line->words.items[1], .count = 1};
            return;
        }
    }
}

/* The recipes' shaders show the first texture alone, but for the random one's fade. */
static void follow_recipe(mote_texture_unit *unit, mote_flipbook flipbook)
{
    struct unit_draft plain;
    start_unit(&plain);
    plain.state.sampler = unit->sampler;
    plain.state.duration = unit->duration;
    plain.state.srgb = unit->srgb;
    plain.state.colour.op = MOTE_COMBINE_SOURCE1;
    if (flipbook == MOTE_FLIPBOOK_BY_ALPHA)
        plain.state.alpha.op = MOTE_COMBINE_SOURCE1;
    memcpy(unit, &plain.state, sizeof *unit);
}

/* Stops at the first that is missing, so that a lost animation gives one warning. */
static uint32_t find_images(struct compilation *compilation, const word_array *files,
                            const mote_image *images[MAX_ANIMATION_FRAMES])
{
    for (uint32_t i = 0; i < files->count; i++) {
        if (i == MAX_ANIMATION_FRAMES) {
            report(compilation->diagnostics, files->items[i].where, WARNING_MATERIAL_LIMIT,
                   MAX_ANIMATION_FRAMES, "frames");
            return i;
        }
        images[i] = compilation->find_image(compilation, &files->items[i]);
        if (!images[i])
            return i;
    }
    return files->count;
}

enum unit_outcome { UNIT_BLANK = 1, UNIT_TEXTURED = 2, UNIT_MISSING = 4 };

static enum unit_outcome read_unit(struct material_reader *reader, const struct item *block,
                                   mote_flipbook flipbook)
{
    union material_draft draft;
    struct unit_draft *unit = &draft.unit;
    start_unit(unit);
    if (block->words.count > 0)
        unit->alias = block->words.items[0];
    read_material_lines(reader->compilation->diagnostics, block, &unit_scope, &draft);
    apply_alias(reader, unit);
    if (flipbook != MOTE_FLIPBOOK_NONE)
        follow_recipe(&unit->state, flipbook);

    const mote_image *images[MAX_ANIMATION_FRAMES];
    uint32_t count = find_images(reader->compilation, &unit->files, images);
    if (count == 0 && unit->files.count > 0)
        return UNIT_MISSING;
    builder_add_unit(&reader->builder, &unit->state, images, count);
    return count > 0 ? UNIT_TEXTURED : UNIT_BLANK;
}

/* Returns the units' outcomes, as bits. */
static unsigned read_units(struct material_reader *reader, const struct item *pass,
                           mote_flipbook flipbook)
{
    unsigned outcomes = 0, count = 0;
    for (uint32_t i = 0; i < pass->items.count; i++) {
        const struct item *block = pass->items.items[i];
        if (!is_block_of(block, "texture_unit"))
            continue;
        if (count++ == MOTE_MAX_UNITS) {
            report(reader->compilation->diagnostics, block->where, WARNING_MATERIAL_LIMIT,
                   MOTE_MAX_UNITS, "texture units");
            break;
        }
        outcomes |= read_unit(reader, block, flipbook);
        if (flipbook != MOTE_FLIPBOOK_NONE)
            break;
    }
    return outcomes;
}

static void read_pass(struct material_reader *reader, const struct item *block)
{
    union material_draft draft;
    struct pass_draft *pass = &draft.pass;
    start_pass(pass);
    read_material_lines(reader->compilation->diagnostics, block, &pass_scope, &draft);
    recognise_flipbook(reader->compilation, block, &pass->state);
    if (pass->state.flipbook != MOTE_FLIPBOOK_NONE)
        pass->state.lit = false;

    unsigned outcomes = read_units(reader, block, pass->state.flipbook);
    if (outcomes & UNIT_MISSING && !(outcomes & UNIT_TEXTURED))
        builder_add_disc(&reader->builder, pass);
    else
        builder_add_pass(&reader->builder, pass);
}

static void read_passes(struct material_reader *reader, const struct item *technique)
{
    for (uint32_t i = 0; i < technique->items.count; i++) {
        const struct item *block = technique->items.items[i];
        if (!is_block_of(block, "pass"))
            continue;
        if (reader->builder.pass_count == MAX_PASSES) {
            report(reader->compilation->diagnostics, block->where, WARNING_MATERIAL_LIMIT,
                   MAX_PASSES, "passes");
            return;
        }
        read_pass(reader, block);
    }
}

/* ---- Techniques ---------------------------------------------------------------------------- */

/* The higher the better: it has a pass, is of the default scheme, and is for close up. */
static int rank_technique(const struct item *technique)
{
    bool has_pass = false, is_default = true, is_nearest = true;
    for (uint32_t i = 0; i < technique->items.count; i++) {
        const struct item *item = technique->items.items[i];
        has_pass |= is_block_of(item, "pass");
        if (is_line_of(item, "scheme") && item->words.count > 0)
            is_default = word_is(&item->words.items[0], "Default");
        if (is_line_of(item, "lod_index") && item->words.count > 0)
            is_nearest = word_is(&item->words.items[0], "0");
    }
    return 4 * has_pass + 2 * is_default + is_nearest;
}

/* The first of the best, or of those as good that need no GPU program, if that is asked for. */
static const struct item *best_technique(const struct material_reader *reader, int least_rank,
                                         bool without_programs)
{
    const struct item *best = NULL;
    for (uint32_t i = 0; i < reader->material->items.count; i++) {
        const struct item *item = reader->material->items.items[i];
        if (!is_block_of(item, "technique") || rank_technique(item) < least_rank)
            continue;
        if (without_programs && find_foreign_program(reader->compilation, item))
            continue;
        best = item;
        least_rank = rank_technique(item) + 1;
    }
    return best;
}

static const struct item *choose_technique(const struct material_reader *reader)
{
    const struct item *best = best_technique(reader, 0, false);
    const struct word *program = best ? find_foreign_program(reader->compilation, best) : NULL;
    if (!program)
        return best;
    const struct item *fallback = best_technique(reader, rank_technique(best), true);
    report(reader->compilation->diagnostics, program->where, WARNING_MATERIAL_PROGRAM,
           program->text, fallback ? "the technique that needs none" : "without it");
    return fallback ? fallback : best;
}

/* ---- Materials ----------------------------------------------------------------------------- */

static void read_script(struct material_reader *reader, const struct item *definition,
                        const struct word *name)
{
    struct compilation *compilation = reader->compilation;
    reader->material =
        workspace_expand(compilation->workspace, definition, compilation->diagnostics);
    if (!reader->material) {
        report(compilation->diagnostics, name->where, WARNING_MATERIAL_BROKEN, name->text);
        return;
    }
    const struct item *technique = choose_technique(reader);
    check_outer_lines(compilation->diagnostics, reader->material, technique);
    if (technique)
        read_passes(reader, technique);
    if (reader->builder.pass_count == 0) {
        report(compilation->diagnostics, name->where, WARNING_MATERIAL_EMPTY, name->text);
        hint(compilation->diagnostics, "a material holds technique { pass { ... } }");
    }
}

static bool has_image_extension(const char *name)
{
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".tga", ".bmp", ".dds"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (path_has_extension(name, extensions[i]))
            return true;
    return false;
}

static void report_missing(struct compilation *compilation, const struct word *name)
{
    struct suggestion suggestion = {.wanted = name->text};
    suggestion_offer(&suggestion, "BaseWhite");
    suggestion_offer(&suggestion, "BaseWhiteNoLighting");
    workspace_suggest(compilation->workspace, DEFINITION_MATERIAL, name->where, &suggestion);
    workspace_suggest(compilation->workspace, DEFINITION_IMAGE, name->where, &suggestion);
    report(compilation->diagnostics, name->where, WARNING_MATERIAL_MISSING, name->text);
    if (!hint_suggestion(compilation->diagnostics, &suggestion))
        hint(compilation->diagnostics,
             "put its .material file beside this one, or on a search path");
}

/* Adds no pass if the name leads nowhere. */
static void read_named(struct material_reader *reader, const struct word *name)
{
    struct compilation *compilation = reader->compilation;
    const struct item *definition =
        name->text ? workspace_find(compilation->workspace, DEFINITION_MATERIAL, name) : NULL;
    if (definition) {
        read_script(reader, definition, name);
    } else if (!name->text || word_is(name, "BaseWhite") || word_is(name, "BaseWhiteNoLighting")) {
        struct pass_draft pass;
        start_pass(&pass);
        pass.state.lit = !word_is(name, "BaseWhiteNoLighting");
        builder_add_pass(&reader->builder, &pass);
    } else if (has_image_extension(name->text) ||
               workspace_find(compilation->workspace, DEFINITION_IMAGE, name)) {
        const mote_image *image = compilation->find_image(compilation, name);
        if (image)
            builder_add_sprite(&reader->builder, image);
    } else {
        report_missing(compilation, name);
    }
}

const mote_material *check_material(struct compilation *compilation, const struct word *name)
{
    struct material_reader reader = {compilation, .builder.lasting = compilation->lasting};
    read_named(&reader, name);
    if (reader.builder.pass_count == 0) {
        struct pass_draft pass;
        start_pass(&pass);
        pass.state.cull = MOTE_CULL_NONE;
        /* Scripts for additive materials, which ignore alpha, often leave it at 0. */
        pass.state.offset[3] = 0.25F;
        builder_add_disc(&reader.builder, &pass);
    }
    return builder_finish(&reader.builder, name->text ? name->text : "BaseWhite");
}
