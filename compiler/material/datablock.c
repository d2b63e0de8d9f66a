#include "compiler/material/datablock.h"

#include "base/characters.h"
#include "compiler/material/coverage.h"
#include "compiler/material/diffuse_maps.h"
#include "compiler/material/schema.h"

/* These mean what they do in a pass. */
#define PASS_LINES                                                                      \
    "scene_blend", "separate_scene_blend", "scene_blend_op", "separate_scene_blend_op", \
        "depth_check", "depth_write", "depth_func", "depth_bias", "polygon_mode", "cull_hardware"

/* Ogre-next discards a fragment if the threshold compares so with its alpha. Each value is the test
 * that keeps the other fragments. */
static const struct keyword alpha_tests[] = {
    {"less", MOTE_COMPARE_LESS_EQUAL},
    {"less_equal", MOTE_COMPARE_LESS},
    {"equal", MOTE_COMPARE_NOT_EQUAL},
    {"not_equal", MOTE_COMPARE_EQUAL},
    {"greater_equal", MOTE_COMPARE_GREATER},
    {"greater", MOTE_COMPARE_GREATER_EQUAL},
    {0},
};

/* A comparison, a threshold and whether the test is only for shadows: any of them, in any order. */
static void read_alpha_test(struct line_values *values, union material_draft *draft)
{
    mote_pass *pass = &draft->pass.state;
    bool is_for_shadows = false;
    pass->alpha_test = alpha_tests[0].value;
    pass->alpha_reference = 0.5F;
    while (values_left(values) > 0) {
        if (values_number_is_next(values))
            pass->alpha_reference = values_number(values);
        else if (values_switch_is_next(values))
            is_for_shadows = values_switch(values);
        else
            pass->alpha_test = values_keyword(values, alpha_tests);
    }
    if (is_for_shadows)
        pass->alpha_test = MOTE_COMPARE_ALWAYS;
}

static void read_channel_mask(struct line_values *values, union material_draft *draft)
{
    static const char *const letters[] = {"rR", "gG", "bB", "aA"};
    const struct word mask = values_word(values, "letters of rgba");
    const bool is_disabled = equal_in_any_case(mask.text, "force_disabled");
    for (size_t i = 0; i < COUNT_OF(letters); i++)
        draft->pass.state.colour_write[i] = !is_disabled && strpbrk(mask.text, letters[i]);
}

/* With no values, the line only lets a program set the colour later. */
static void read_diffuse(struct line_values *values, union material_draft *draft)
{
    if (values_left(values) > 0)
        values_colour(values, draft->pass.unlit_tint);
}

static const struct material_attribute attributes[] = {
    {"alpha_test", .read = read_alpha_test},
    {"channel_mask", .read = read_channel_mask},
    {"cull_mode", MEMBER(KEYWORD, pass.state.cull), .keywords = cull_modes},
    {"diffuse", .read = read_diffuse},
    {0},
};

static const struct material_schema datablock_schema = {
    .name = "datablock",
    .attributes = attributes,
    .ignored = (const char *const[]){PASS_LINES, DIFFUSE_MAP_NAMES, "alpha_to_coverage",
                                     "alpha_hash", "animate", "shadow_const_bias", NULL},
};

static struct render_pass read_pass(struct diagnostics *diagnostics, const struct item *datablock)
{
    static const char *const pass_lines[] = {PASS_LINES, NULL};
    struct item state = {.kind = ITEM_OBJECT};
    for (uint32_t i = 0; i < datablock->items.count; i++)
        if (is_among(pass_lines, datablock->items.items[i]->name.text))
            PUSH(diagnostics->arena, state.items, datablock->items.items[i]);

    union material_draft draft = {.pass = default_pass};
    draft.pass.state.lit = false;
    read_material_lines(diagnostics, &state, &pass_schema, &draft);
    read_material_lines(diagnostics, datablock, &datablock_schema, &draft);
    draft.pass.states_cull =
        has_line(datablock, "cull_mode") || has_line(datablock, "cull_hardware");
    read_diffuse_maps(diagnostics, datablock, &draft.pass);
    return draft.pass;
}

/* Each error becomes a note of its own kind, since even a demoted error would stop the system from
 * compiling. */
static void pass_on_notes(struct diagnostics *diagnostics, const struct diagnostics *notes)
{
    for (uint32_t i = 0; i < notes->list.count; i++) {
        struct diagnostic note = notes->list.items[i];
        if (diagnostic_kinds[note.id].severity == MOTE_ERROR)
            note.id = NOTE_DATABLOCK_ERROR;
        report_again(diagnostics, &note);
    }
}

/* Reports a type that is missing or is not `unlit`. False for the second. */
static bool check_type(struct diagnostics *diagnostics, const struct item *datablock)
{
    const struct word *name = &datablock->words.items[0];
    if (datablock->words.count < 2) {
        report(diagnostics, name->where, NOTE_DATABLOCK_UNTYPED, name->text);
        hint(diagnostics, "write 'unlit' after the name");
        return true;
    }
    const struct word *type = &datablock->words.items[1];
    if (equal_in_any_case(type->text, "unlit"))
        return true;
    report(diagnostics, type->where, WARNING_DATABLOCK_TYPE, type->text, name->text);
    hint(diagnostics,
         "its diffuse colour, diffuse map and blending are used; write 'unlit' if they suffice");
    return false;
}

void read_datablock(struct compilation *compilation, const struct item *definition,
                    const struct word *name, struct material *material)
{
    struct diagnostics *diagnostics = compilation->diagnostics;
    struct diagnostics notes = {.arena = compilation->arena, .demotes = true};
    const struct item *datablock = workspace_expand(compilation->workspace, definition, &notes);
    if (!datablock) {
        pass_on_notes(diagnostics, &notes);
        report(diagnostics, name->where, WARNING_MATERIAL_BROKEN, name->text);
        return;
    }
    struct render_pass pass = read_pass(&notes, datablock);
    const struct item *hash = find_coverage_line(&notes, datablock, "alpha_hash");
    const struct item *coverage = find_coverage_line(&notes, datablock, "alpha_to_coverage");
    /* Another type has many attributes of its own, and one warning speaks for them all. */
    if (check_type(diagnostics, datablock))
        pass_on_notes(diagnostics, &notes);
    for (uint32_t i = 0; i < pass.units.count; i++)
        pass.units.items[i].images.diagnostics_before = diagnostics->list.count;
    add_pass_with_coverage(compilation, material, pass, coverage ? coverage : hash);
}
