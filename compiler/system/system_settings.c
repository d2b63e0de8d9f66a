#include "compiler/system/system_settings.h"

#include "compiler/material/material.h"
#include "compiler/system/billboard_settings.h"
#include "compiler/system/drawing_settings.h"
#include "compiler/system/preview_block.h"
#include "compiler/workspace/values.h"
#include "grammar/foreign_syntax.h"
#include "runtime/program/description.h"

#include <math.h>

enum { DEFAULT_QUOTA = 10, DEFAULT_EMITTER_QUOTA = 3, DEFAULT_SIZE = 100 };
enum { DEFAULT_PLAY_QUOTA = 64, MAX_PLAY_QUOTA = 65536, MAX_PREWARM_SECONDS = 60 };

struct system_reader {
    struct compilation *compilation;
    struct diagnostics *diagnostics;
    struct system *system;
    struct word material;
    struct billboard_reader billboard;
};

static struct location place_of_value(const struct item *item)
{
    return item->value ? item->value->where : where_values_are(item);
}

static void warn_of_range(struct diagnostics *diagnostics, const struct item *item, const char *low,
                          uint32_t high)
{
    report(diagnostics, place_of_value(item), WARNING_OUT_OF_RANGE, item->name.text, low,
           arena_format(diagnostics->arena, "%u", high));
}

static void set_quota(struct diagnostics *diagnostics, struct system *system,
                      const struct item *item, uint32_t *quota, double value)
{
    system->has_quota |= quota == &system->quota;
    system->has_emitter_quota |= quota == &system->emitter_quota;
    if (value < 1 || value > MAX_QUOTA) {
        warn_of_range(diagnostics, item, "1", MAX_QUOTA);
        hint(diagnostics, value >= 1   ? "it is clamped"
                          : value == 0 ? "0 is ignored"
                                       : "it is ignored");
    }
    if (value >= 1)
        *quota = (uint32_t)fmin(value, MAX_QUOTA);
}

static double clamped(struct diagnostics *diagnostics, const struct item *item, double value,
                      uint32_t most)
{
    if (value < 0 || value > most) {
        warn_of_range(diagnostics, item, "0", most);
        hint(diagnostics, "it is clamped");
    }
    return fmax(0, fmin(value, most));
}

static void read_material(struct system_reader *reader, const struct item *item)
{
    reader->material = read_name(reader->diagnostics, item);
}

static void read_size(struct system_reader *reader, const struct item *item)
{
    const bool is_height = word_is(&item->name, "particle_height");
    reader->system->size_expressions[is_height] = item->value;
    if (!item->value)
        reader->system->size[is_height] = read_real(reader->diagnostics, item);
}

static void read_enabled(struct system_reader *reader, const struct item *item)
{
    reader->system->enabled = item;
    reader->system->is_disabled = !item->value && !read_bool(reader->diagnostics, item);
}

/* Checked and then ignored, as the GPU clips single particles for free. */
static void read_cull_each(struct system_reader *reader, const struct item *item)
{
    read_bool(reader->diagnostics, item);
}

enum setting_form {
    FORM_CUSTOM,
    FORM_BILLBOARD,
    FORM_DRAWING,
    FORM_BOOL,
    FORM_AMOUNT,
    FORM_VECTOR,
    /* These may also be constant expressions. */
    FORM_QUOTA,
    FORM_PLAY_QUOTA,
    FORM_DELAY,
    FORM_PREWARM
};

#define CUSTOM(reader) FORM_CUSTOM, .read = (reader)
#define BILLBOARD(reader) FORM_BILLBOARD, .read_billboard = (reader)
#define DRAWING(reader) FORM_DRAWING, .read_drawing = (reader)
#define MEMBER(form, member) form, .offset = offsetof(struct system, member)

static const struct system_setting {
    const char *name;
    bool is_for_renderer; /* a `renderer` line resets it */
    enum setting_form form;
    size_t offset;
    void (*read)(struct system_reader *reader, const struct item *item);
    void (*read_billboard)(struct billboard_reader *reader, const struct item *item);
    void (*read_drawing)(struct diagnostics *diagnostics, struct system *system,
                         const struct item *item);
} settings[] = {
    {"quota", false, MEMBER(FORM_QUOTA, quota)},
    {"emit_emitter_quota", false, MEMBER(FORM_QUOTA, emitter_quota)},
    {"play_quota", false, MEMBER(FORM_PLAY_QUOTA, play_quota)},
    {"material", false, CUSTOM(read_material)},
    {"particle_width", false, CUSTOM(read_size)},
    {"particle_height", false, CUSTOM(read_size)},
    {"cull_each", false, CUSTOM(read_cull_each)},
    {"renderer", false, BILLBOARD(read_renderer)},
    {"sorted", false, MEMBER(FORM_BOOL, is_sorted)},
    {"local_space", false, MEMBER(FORM_BOOL, is_local)},
    {"autostart", false, MEMBER(FORM_BOOL, starts_by_itself)},
    {"delay", false, MEMBER(FORM_DELAY, delay)},
    {"prewarm", false, MEMBER(FORM_PREWARM, prewarm)},
    {"enabled", false, CUSTOM(read_enabled)},
    {"iteration_interval", false, MEMBER(FORM_AMOUNT, interval)},
    {"nonvisible_update_timeout", false, MEMBER(FORM_AMOUNT, unseen_timeout)},
    {"blend", false, DRAWING(read_blend)},
    {"frame_blend", false, MEMBER(FORM_BOOL, blends_frames)},
    {"mesh", false, DRAWING(read_mesh_name)},
    {"ribbon_facing", false, DRAWING(read_ribbon_facing)},
    {"ribbon_uv", false, DRAWING(read_ribbon_uv)},
    {"bounds_margin", false, MEMBER(FORM_AMOUNT, bounds_margin)},
    {"billboard_type", true, BILLBOARD(read_billboard_type)},
    {"billboard_origin", true, BILLBOARD(read_billboard_origin)},
    {"billboard_rotation_type", true, BILLBOARD(read_rotation_type)},
    {"point_rendering", true, BILLBOARD(read_point_rendering)},
    {"texture_sheet_size", true, BILLBOARD(read_sheet)},
    {"stacks", true, BILLBOARD(read_sheet_side)},
    {"slices", true, BILLBOARD(read_sheet_side)},
    {"common_direction", true, MEMBER(FORM_VECTOR, billboard.common_direction)},
    {"common_up_vector", true, MEMBER(FORM_VECTOR, billboard.common_up)},
    {"accurate_facing", true, MEMBER(FORM_BOOL, billboard.accurate_facing)},
};

static const struct system_setting *system_setting(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        if (strcmp(settings[i].name, name) == 0)
            return &settings[i];
    return NULL;
}

bool is_system_setting(const char *name)
{
    return system_setting(name) != NULL;
}

static bool is_emitter_setting(struct compilation *compilation, const char *name)
{
    const struct item *type =
        workspace_find_stock(compilation->workspace, DEFINITION_EMITTER_TYPE, "Box");
    return find_setting(part_of_type(compilation, PART_EMITTER, type), name) != NULL;
}

static void report_unknown(struct system_reader *reader, const struct word *name)
{
    struct suggestion suggestion = suggestion_for(name, SYMBOL_SETTING);
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        suggestion_offer(&suggestion, settings[i].name);
    report(reader->diagnostics, name->where, WARNING_UNKNOWN_SETTING, "a system", name->text);
    if (!reader->diagnostics->was_listed)
        return;
    if (word_is(name, "param") || word_is(name, "attribute"))
        hint(reader->diagnostics, "write '%s NAME = VALUE'", name->text);
    else if (word_is(name, "size"))
        hint(reader->diagnostics,
             "set particle_width and particle_height, or assign it in 'on spawn'");
    else if (word_is(name, "play") || word_is(name, "emit") || word_is(name, "start"))
        hint(reader->diagnostics, "put it in a handler, as in 'system on start { %s ... }'",
             name->text);
    else if (word_is(name, "scene_blend"))
        hint(reader->diagnostics, "that is a material's line; a system has 'blend'");
    else if (word_is(name, "preview") || is_preview_setting(name->text))
        hint(reader->diagnostics, "write it in a block, as in 'preview { hdr true }'");
    else if (is_emitter_setting(reader->compilation, name->text))
        hint(reader->diagnostics, "it belongs to an emitter: move it into that block");
    else if (!hint_suggestion(reader->diagnostics, &suggestion))
        hint(reader->diagnostics, "the line is ignored; mote(5) lists a system's settings");
}

void set_computed_setting(struct diagnostics *diagnostics, struct system *system,
                          const struct item *item, double value)
{
    const struct system_setting *setting = system_setting(item->name.text);
    void *member = (char *)system + setting->offset;
    if (setting->form == FORM_QUOTA)
        set_quota(diagnostics, system, item, member, value);
    else if (setting->form == FORM_PLAY_QUOTA)
        system->play_quota = (uint32_t)clamped(diagnostics, item, value, MAX_PLAY_QUOTA);
    else if (setting->form == FORM_PREWARM)
        system->prewarm = (float)clamped(diagnostics, item, value, MAX_PREWARM_SECONDS);
    else
        system->delay = fmaxf(0, (float)value);
    system->has_play_quota |= setting->form == FORM_PLAY_QUOTA;
}

/* As with any setting, the last line counts, whether it is an expression or a plain number. */
static void read_computable(struct system_reader *reader, const struct system_setting *setting,
                            const struct item *item)
{
    struct diagnostics *diagnostics = reader->diagnostics;
    item_array *computed = &reader->system->computed_settings;
    for (uint32_t i = 0; i < computed->count; i++)
        if (word_is(&computed->items[i]->name, setting->name))
            computed->items[i] = computed->items[--computed->count];
    if (item->kind == ITEM_BINDING)
        PUSH(reader->compilation->arena, *computed, item);
    else if (setting->form == FORM_QUOTA)
        set_computed_setting(diagnostics, reader->system, item, read_count(diagnostics, item));
    else if (setting->form == FORM_PLAY_QUOTA)
        set_computed_setting(diagnostics, reader->system, item, read_integer(diagnostics, item));
    else
        set_computed_setting(diagnostics, reader->system, item, read_real(diagnostics, item));
}

static void apply(struct system_reader *reader, const struct system_setting *setting,
                  const struct item *item)
{
    void *member = (char *)reader->system + setting->offset;
    switch (setting->form) {
    case FORM_CUSTOM:
        setting->read(reader, item);
        break;
    case FORM_BILLBOARD:
        setting->read_billboard(&reader->billboard, item);
        break;
    case FORM_DRAWING:
        setting->read_drawing(reader->diagnostics, reader->system, item);
        break;
    case FORM_BOOL:
        *(bool *)member = read_bool(reader->diagnostics, item);
        break;
    case FORM_QUOTA:
    case FORM_PLAY_QUOTA:
    case FORM_DELAY:
    case FORM_PREWARM:
        read_computable(reader, setting, item);
        break;
    case FORM_AMOUNT:
        *(float *)member = fmaxf(0, read_real(reader->diagnostics, item));
        break;
    case FORM_VECTOR:
        read_vector(reader->diagnostics, item, member, 3);
        break;
    }
    if (setting->is_for_renderer &&
        !(setting->read_billboard == read_billboard_type && reader->billboard.is_free))
        reader->billboard.renderer_setting = item;
}

static bool takes_expression(const struct system_setting *setting)
{
    return setting->form >= FORM_QUOTA || setting->read == read_size ||
           setting->read == read_enabled;
}

static void read_setting(struct system_reader *reader, const struct item *item)
{
    const struct system_setting *setting = system_setting(item->name.text);
    const bool is_child = *reader->system->path;
    if (!setting) {
        report_unknown(reader, &item->name);
        hint_foreign_declaration(reader->diagnostics, item, "attribute");
    } else if (setting->form == FORM_PREWARM && is_child) {
        report(reader->diagnostics, item->name.where, WARNING_UNKNOWN_SETTING, "a child system",
               setting->name);
        hint(reader->diagnostics, "it runs on its parent's clock: prewarm the outermost system, or "
                                  "'play' a system that has its own");
    } else if (setting->read == read_enabled && !is_child) {
        report(reader->diagnostics, item->name.where, WARNING_UNKNOWN_SETTING,
               "the outermost system", setting->name);
        hint(reader->diagnostics,
             "it belongs to an emitter, an affector, a group or a child: move it into that block");
    } else if (item->kind == ITEM_BINDING && !takes_expression(setting)) {
        report(reader->diagnostics, item->where, ERROR_OUT_OF_PLACE, "an expression",
               "for this setting");
        hint(reader->diagnostics, "write its value plainly, without '='");
    } else if (item->kind == ITEM_PROPERTY && !item->words.count) {
        warn_of_no_value(reader->diagnostics, item);
    } else {
        apply(reader, setting, item);
    }
}

void check_system_settings(struct compilation *compilation, struct system *system,
                           const struct item *object)
{
    static const char *const structure[] = {"writable", "emitter", "affector", NULL};
    struct system_reader reader = {compilation, compilation->diagnostics, system,
                                   .billboard = {compilation->diagnostics, .system = system}};
    system->quota = DEFAULT_QUOTA;
    system->emitter_quota = DEFAULT_EMITTER_QUOTA;
    system->play_quota = DEFAULT_PLAY_QUOTA;
    system->size[0] = system->size[1] = DEFAULT_SIZE;
    system->starts_by_itself = true;
    reset_renderer(&reader.billboard);
    for (uint32_t i = 0; i < object->items.count; i++) {
        const struct item *item = object->items.items[i];
        if (item->kind == ITEM_BINDING ||
            (item->kind == ITEM_PROPERTY && !is_among(structure, item->name.text)))
            read_setting(&reader, item);
    }
    settle_shape(&reader.billboard);
    reconcile_drawing_settings(reader.diagnostics, system, object);
    const bool shows_colour =
        !reader.material.text && (system->blend || system->billboard.shape == MOTE_SHAPE_MESH);
    system->checked_material = shows_colour ? colour_material(compilation->arena)
                                            : check_material(compilation, &reader.material);
}
