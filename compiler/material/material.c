/* Finds a material, chooses its technique, and reads that one's passes and texture units. */
#include "compiler/material/material.h"

#include "compiler/material/coverage.h"
#include "compiler/material/datablock.h"
#include "compiler/material/gpu_program.h"
#include "compiler/material/schema.h"
#include "compiler/workspace/disk.h"
#include "compiler/workspace/file_kinds.h"

enum { MAX_PASSES = 16 };

struct material_reader {
    struct compilation *compilation;
    struct diagnostics *diagnostics;
    const struct item *definition; /* expanded */
    struct material *material;
};

/* ---- Passes and units ---------------------------------------------------------------------- */

/* The first setting of an alias wins, as in Ogre. */
static void apply_alias(const struct material_reader *reader, struct texture_unit *unit)
{
    const item_array *lines = &reader->definition->items;
    for (uint32_t i = 0; unit->alias.text && i < lines->count; i++) {
        const struct item *line = lines->items[i];
        if (is_line_of(line, "set_texture_alias") && line->words.count >= 2 &&
            word_is(&line->words.items[0], unit->alias.text)) {
            unit->images.words = (word_array){.items = &line->words.items[1], .count = 1};
            return;
        }
    }
}

/* The flipbook shaders show the texture as it is, though the random one fades it by alpha. */
static void imitate_shader(mote_texture_unit *unit, mote_flipbook flipbook)
{
    mote_texture_unit plain = default_unit.state;
    plain.sampler = unit->sampler;
    plain.duration = unit->duration;
    plain.srgb = unit->srgb;
    plain.colour.op = MOTE_COMBINE_SOURCE1;
    if (flipbook == MOTE_FLIPBOOK_BY_ALPHA)
        plain.alpha.op = MOTE_COMBINE_SOURCE1;
    *unit = plain;
}

static struct texture_unit read_unit(const struct material_reader *reader, const struct item *block)
{
    union material_draft draft = {.unit = default_unit};
    if (block->words.count > 0)
        draft.unit.alias = block->words.items[0];
    read_material_lines(reader->diagnostics, block, &unit_schema, &draft);
    apply_alias(reader, &draft.unit);
    draft.unit.images.diagnostics_before = reader->diagnostics->list.count;
    return draft.unit;
}

static struct render_pass read_pass(const struct material_reader *reader, const struct item *block)
{
    union material_draft draft = {.pass = default_pass};
    struct render_pass *pass = &draft.pass;
    read_material_lines(reader->diagnostics, block, &pass_schema, &draft);
    pass->states_cull = has_line(block, "cull_hardware");
    recognise_flipbook(reader->compilation, block, &pass->state);
    if (pass->state.flipbook != MOTE_FLIPBOOK_NONE)
        pass->state.lit = false;

    for (uint32_t i = 0; i < block->items.count; i++) {
        const struct item *unit = block->items.items[i];
        if (!is_block_of(unit, "texture_unit"))
            continue;
        if (pass->units.count == MOTE_MAX_UNITS) {
            report(reader->diagnostics, unit->where, WARNING_MATERIAL_LIMIT, MOTE_MAX_UNITS,
                   "texture units");
            break;
        }
        PUSH(reader->compilation->arena, pass->units, read_unit(reader, unit));
        if (pass->state.flipbook != MOTE_FLIPBOOK_NONE) {
            imitate_shader(&pass->units.items[0].state, pass->state.flipbook);
            break;
        }
    }
    return *pass;
}

static void read_passes(const struct material_reader *reader, const struct item *technique)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < technique->items.count; i++) {
        const struct item *block = technique->items.items[i];
        if (!is_block_of(block, "pass"))
            continue;
        if (count++ == MAX_PASSES) {
            report(reader->diagnostics, block->where, WARNING_MATERIAL_LIMIT, MAX_PASSES, "passes");
            return;
        }
        const struct render_pass pass = read_pass(reader, block);
        add_pass_with_coverage(reader->compilation, reader->material, pass,
                               find_coverage_line(reader->diagnostics, block, "alpha_to_coverage"));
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

/* The first technique of the highest rank, or null if none reaches `least_rank`. */
static const struct item *best_technique(const struct material_reader *reader, int least_rank,
                                         bool without_programs)
{
    const struct item *best = NULL;
    for (uint32_t i = 0; i < reader->definition->items.count; i++) {
        const struct item *item = reader->definition->items.items[i];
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
    report(reader->diagnostics, program->where, WARNING_MATERIAL_PROGRAM, program->text,
           fallback ? "the technique that needs none" : "without it");
    return fallback ? fallback : best;
}

/* ---- Materials ----------------------------------------------------------------------------- */

static void read_script(struct material_reader *reader, const struct item *definition,
                        const struct word *name)
{
    struct compilation *compilation = reader->compilation;
    reader->definition =
        workspace_expand(compilation->workspace, definition, compilation->diagnostics);
    if (!reader->definition) {
        report(compilation->diagnostics, name->where, WARNING_MATERIAL_BROKEN, name->text);
        return;
    }
    const struct item *technique = choose_technique(reader);
    read_material_lines(reader->diagnostics, reader->definition, &material_schema, NULL);
    if (technique) {
        read_material_lines(reader->diagnostics, technique, &technique_schema, NULL);
        read_passes(reader, technique);
    }
    if (reader->material->passes.count == 0) {
        report(compilation->diagnostics, name->where, WARNING_MATERIAL_EMPTY, name->text);
        hint(compilation->diagnostics, "a material holds technique { pass { ... } }");
    }
}

static void report_missing(struct compilation *compilation, const struct word *name)
{
    struct suggestion suggestion = suggestion_for(name, SYMBOL_CHOICE);
    suggestion_offer(&suggestion, "BaseWhite");
    suggestion_offer(&suggestion, "BaseWhiteNoLighting");
    workspace_suggest(compilation->workspace, DEFINITION_MATERIAL, name->where, &suggestion);
    workspace_suggest(compilation->workspace, DEFINITION_DATABLOCK, name->where, &suggestion);
    workspace_suggest(compilation->workspace, DEFINITION_IMAGE, name->where, &suggestion);
    workspace_offer_files(compilation->workspace, name, is_image_file);
    report(compilation->diagnostics, name->where, WARNING_MATERIAL_MISSING, name->text);
    if (!hint_suggestion(compilation->diagnostics, &suggestion))
        hint(compilation->diagnostics,
             "put its .material file beside this one, or on a search path");
    workspace_hint_at_unread(compilation->workspace, name->where, true, compilation->diagnostics);
}

static bool is_built_in(const struct word *name)
{
    return !name->text || word_is(name, "BaseWhite") || word_is(name, "BaseWhiteNoLighting");
}

static bool names_an_image(struct compilation *compilation, const struct word *name)
{
    struct file file;
    return workspace_find(compilation->workspace, DEFINITION_IMAGE, name) ||
           (is_image_file(name->text) &&
            workspace_read(compilation->workspace, name, compilation->arena, &file));
}

/* A datablock, or a material that only an optional script has, serves if nothing else does. */
static const struct item *find_definition(struct compilation *compilation, const struct word *name)
{
    const struct item *found = workspace_find(compilation->workspace, DEFINITION_MATERIAL, name);
    if (found && (!is_in_optional_script(found->where) || is_in_optional_script(name->where)))
        return found;
    if (!found)
        found = workspace_find(compilation->workspace, DEFINITION_DATABLOCK, name);
    return found && !is_built_in(name) && !names_an_image(compilation, name) ? found : NULL;
}

const struct material *check_material(struct compilation *compilation, const struct word *name)
{
    struct material *material = NEW(compilation->arena, struct material);
    material->name = name->text ? name->text : "BaseWhite";
    const struct item *definition = name->text ? find_definition(compilation, name) : NULL;
    if (definition && is_block_of(definition, "hlms")) {
        read_datablock(compilation, definition, name, material);
    } else if (definition) {
        struct material_reader reader = {compilation, compilation->diagnostics, NULL, material};
        read_script(&reader, definition, name);
    } else if (is_built_in(name)) {
        PUSH(compilation->arena, material->passes, default_pass);
        material->passes.items[0].state.lit = !word_is(name, "BaseWhiteNoLighting");
    } else if (is_image_file(name->text) ||
               workspace_find(compilation->workspace, DEFINITION_IMAGE, name)) {
        PUSH(compilation->arena, material->sprite.words, *name);
        material->sprite.diagnostics_before = compilation->diagnostics->list.count;
    } else {
        report_missing(compilation, name);
    }
    return material;
}

const struct material *colour_material(struct arena *arena)
{
    struct material *material = NEW(arena, struct material);
    struct render_pass pass = default_pass;
    pass.state.lit = false;
    pass.state.cull = MOTE_CULL_NONE;
    material->name = "(colour)";
    PUSH(arena, material->passes, pass);
    return material;
}
