/* Ogre-next starts from the first map, lays each other map over it in turn, and multiplies the
 * result by the particle's colour. A layer's blend mode acts in proportion to the layer's alpha. */
#include "compiler/material/diffuse_maps.h"

#include "compiler/material/schema.h"

enum { MAX_STEPS = 4 };

#define OPERATION(name, a, b) \
    .op = MOTE_COMBINE_##name, .sources = {MOTE_SOURCE_##a, MOTE_SOURCE_##b}
#define WHITE .manual_sources = {{1, 1, 1}}
#define INVERT OPERATION(SUBTRACT, MANUAL, CURRENT), WHITE

static const mote_combine keep = {OPERATION(SOURCE1, CURRENT, CURRENT)};
static const mote_combine replace = {OPERATION(SOURCE1, TEXTURE, TEXTURE)};

/* Each step is one unit's colour operation, and clamps. The first mode is the default. */
static const struct blend_mode {
    const char *name;
    uint32_t step_count;
    mote_combine steps[MAX_STEPS];
    bool covers; /* the steps heed the layer's alpha, which also adds to the result's */
    const char *approximation;
} blend_modes[] = {
    {"NormalNonPremul", 1, {{OPERATION(BLEND_TEXTURE_ALPHA, TEXTURE, CURRENT)}}, .covers = true},
    {"NormalPremul",
     4,
     {{INVERT},
      {OPERATION(BLEND_TEXTURE_ALPHA, MANUAL, CURRENT), WHITE},
      {INVERT},
      {OPERATION(ADD, CURRENT, TEXTURE)}},
     .covers = true},
    {"Add", 1, .steps = {{OPERATION(ADD, CURRENT, TEXTURE)}}},
    {"Subtract", 1, .steps = {{OPERATION(SUBTRACT, CURRENT, TEXTURE)}}},
    {"Multiply", 1, .steps = {{OPERATION(MODULATE, CURRENT, TEXTURE)}}},
    {"Multiply2x", 1, .steps = {{OPERATION(MODULATE_X2, CURRENT, TEXTURE)}}},
    {"Screen", 1, .steps = {{OPERATION(ADD_SMOOTH, CURRENT, TEXTURE)}}},
    {"Lighten", 2,
     .steps = {{OPERATION(SUBTRACT, CURRENT, TEXTURE)}, {OPERATION(ADD, CURRENT, TEXTURE)}}},
    {"Darken", 2,
     .steps = {{OPERATION(SUBTRACT, TEXTURE, CURRENT)}, {OPERATION(SUBTRACT, TEXTURE, CURRENT)}}},
    {"GrainExtract", 3, .steps = {{INVERT}, {OPERATION(ADD_SIGNED, CURRENT, TEXTURE)}, {INVERT}}},
    {"GrainMerge", 1, .steps = {{OPERATION(ADD_SIGNED, CURRENT, TEXTURE)}}},
    {"Overlay", 1, {{OPERATION(MODULATE_X2, CURRENT, TEXTURE)}}, .approximation = "Multiply2x"},
    {"Difference", 1, {{OPERATION(SUBTRACT, CURRENT, TEXTURE)}}, .approximation = "Subtract"},
};

struct diffuse_map {
    const struct word *file; /* null if there is no such map */
    const struct blend_mode *mode;
};

static const struct blend_mode *find_blend_mode(const struct word *word)
{
    for (size_t i = 0; i < COUNT_OF(blend_modes); i++)
        if (word_is(word, blend_modes[i].name))
            return &blend_modes[i];
    return NULL;
}

/* A file, a blend mode and the number of a UV set come in any order. Particles have one set. */
static void read_map(struct diagnostics *diagnostics, const struct item *line,
                     struct diffuse_map *map)
{
    struct diffuse_map read = {.mode = blend_modes};
    for (uint32_t i = 0; i < line->words.count; i++) {
        const struct word *word = &line->words.items[i];
        if (find_blend_mode(word)) {
            read.mode = find_blend_mode(word);
        } else if (word->text[strspn(word->text, "0123456789")] != '\0') {
            if (read.file) {
                report(diagnostics, word->where, WARNING_MATERIAL_UNSUPPORTED, word->text);
                hint(diagnostics, "it is no blend mode; put a file name that has spaces in quotes");
            } else {
                read.file = word;
            }
        }
    }
    if (read.file)
        *map = read;
    else
        report(diagnostics, line->name.where, WARNING_MATERIAL_VALUE, line->name.text,
               "a file name");
}

/* With no file, the texel is white. */
static void add_unit(struct arena *arena, struct render_pass *pass, const struct word *file,
                     mote_combine colour, mote_combine alpha)
{
    struct texture_unit unit = default_unit;
    unit.state.sampler.address[0] = unit.state.sampler.address[1] = MOTE_ADDRESS_CLAMP;
    unit.state.sampler.mip_filter = MOTE_FILTER_LINEAR;
    unit.state.colour = colour;
    unit.state.alpha = alpha;
    if (file)
        PUSH(arena, unit.images.words, *file);
    PUSH(arena, pass->units, unit);
}

/* Weighing a layer by its alpha needs the colour from before it. Only the lowest layer can have
 * that again, by sampling the first map once more. False if the pass has no room for the layer. */
static bool add_layer(struct diagnostics *diagnostics, struct render_pass *pass,
                      const struct diffuse_map *layer, const struct word *first_file)
{
    const struct blend_mode *mode = layer->mode;
    const bool resamples = !mode->covers && pass->units.count == 1;
    /* The last unit is kept for the particle's colour. */
    if (pass->units.count + mode->step_count + resamples >= MOTE_MAX_UNITS) {
        report(diagnostics, layer->file->where, WARNING_MATERIAL_UNSUPPORTED, layer->file->text);
        hint(diagnostics, "the maps before it take up a pass's %d texture units", MOTE_MAX_UNITS);
        return false;
    }
    if (mode->approximation)
        report(diagnostics, layer->file->where, NOTE_APPROXIMATED, mode->name, mode->approximation);
    if (!mode->covers && !resamples)
        report(diagnostics, layer->file->where, NOTE_APPROXIMATED, mode->name,
               "taking this map to be opaque");

    const mote_combine alpha = mode->covers
                                   ? (mote_combine){OPERATION(ADD_SMOOTH, CURRENT, TEXTURE)}
                               : resamples ? replace
                                           : keep;
    for (uint32_t i = 0; i < mode->step_count; i++)
        add_unit(diagnostics->arena, pass, layer->file, mode->steps[i], i == 0 ? alpha : keep);
    if (resamples)
        add_unit(diagnostics->arena, pass, first_file,
                 (mote_combine){OPERATION(BLEND_CURRENT_ALPHA, CURRENT, TEXTURE)}, replace);
    return true;
}

void read_diffuse_maps(struct diagnostics *diagnostics, const struct item *datablock,
                       struct render_pass *pass)
{
    static const char *const names[MAX_DIFFUSE_MAPS] = {DIFFUSE_MAP_NAMES};
    struct diffuse_map maps[MAX_DIFFUSE_MAPS] = {0};
    bool has_layers = false;
    for (uint32_t i = 0; i < datablock->items.count; i++) {
        for (size_t k = 0; k < MAX_DIFFUSE_MAPS; k++) {
            if (is_line_of(datablock->items.items[i], names[k]))
                read_map(diagnostics, datablock->items.items[i], &maps[k]);
            has_layers |= k > 0 && maps[k].file;
        }
    }
    if (!has_layers) {
        if (maps[0].file)
            add_unit(diagnostics->arena, pass, maps[0].file, default_unit.state.colour,
                     default_unit.state.alpha);
        return;
    }
    add_unit(diagnostics->arena, pass, maps[0].file, replace, replace);
    for (size_t k = 1; k < MAX_DIFFUSE_MAPS; k++)
        if (maps[k].file && !add_layer(diagnostics, pass, &maps[k], maps[0].file))
            break;
    const mote_combine tint = {OPERATION(MODULATE, CURRENT, BASE)};
    add_unit(diagnostics->arena, pass, NULL, tint, tint);
}
