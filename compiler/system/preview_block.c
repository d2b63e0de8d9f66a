#include "compiler/system/preview_block.h"

#include "base/number.h"
#include "compiler/workspace/values.h"

#include <float.h>
#include <math.h>

enum preview_form {
    FORM_SWITCH,
    FORM_SCENE,
    FORM_HEIGHT,
    FORM_NUMBER,
    FORM_POINT,
    FORM_COLOUR,
    FORM_LIGHT
};

#define MEMBER(name) offsetof(mote_preview, name), offsetof(mote_preview, has_##name)

static const struct preview_setting {
    const char *name;
    enum preview_form form;
    size_t value, is_given; /* offsets in a mote_preview */
    float low, high;
} settings[] = {
    {"hdr", .form = FORM_SWITCH},
    {"scene", .form = FORM_SCENE},
    {"floor", FORM_HEIGHT, MEMBER(floor), -FLT_MAX, FLT_MAX},
    {"eye", FORM_POINT, MEMBER(eye), 0, 0},
    {"target", FORM_POINT, MEMBER(target), 0, 0},
    {"background", FORM_COLOUR, MEMBER(background), 0, 1},
    {"ambient", FORM_LIGHT, MEMBER(ambient), 0, 100},
    {"sun", FORM_LIGHT, MEMBER(sun), 0, 100},
    {"sun_direction", FORM_POINT, MEMBER(sun_direction), 0, 0},
    {"fov", FORM_NUMBER, MEMBER(fov), 0.01F, 179},
    {"exposure", FORM_NUMBER, MEMBER(exposure), 0.01F, 100},
    {"bloom", FORM_NUMBER, MEMBER(bloom), 0, 100},
};

bool is_preview_setting(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        if (strcmp(settings[i].name, name) == 0)
            return true;
    return false;
}

static const struct preview_setting *find_setting(struct diagnostics *diagnostics,
                                                  const struct word *name)
{
    const char *names[COUNT_OF(settings)];
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        if (word_is(name, settings[i].name))
            return &settings[i];
        names[i] = settings[i].name;
    }
    report(diagnostics, name->where, WARNING_UNKNOWN_SETTING, "a preview block", name->text);
    hint_choices(diagnostics, suggestion_for(name, SYMBOL_SETTING), names, COUNT_OF(names));
    return NULL;
}

static float clamped(const struct preview_setting *setting, float value)
{
    return fmaxf(setting->low, fminf(value, setting->high));
}

static float read_in_range(struct diagnostics *diagnostics, const struct preview_setting *setting,
                           const struct item *line)
{
    const float value = read_real(diagnostics, line);
    if (clamped(setting, value) != value) {
        report(diagnostics, where_values_are(line), WARNING_OUT_OF_RANGE, setting->name,
               number_spell(diagnostics->arena, setting->low),
               number_spell(diagnostics->arena, setting->high));
        hint(diagnostics, "it is clamped");
    }
    return clamped(setting, value);
}

/* `none` takes away a floor or a scene that is inherited. */
static bool says_none(const struct item *line)
{
    const struct word *first = &line->words.items[0];
    return line->words.count == 1 && !first->is_quoted && word_is(first, "none");
}

static void read_numbers(struct diagnostics *diagnostics, const struct preview_setting *setting,
                         const struct item *line, mote_preview *preview)
{
    float *values = (void *)((char *)preview + setting->value);
    bool *is_given = (void *)((char *)preview + setting->is_given);
    *is_given = setting->form != FORM_HEIGHT || !says_none(line);
    if (setting->form == FORM_POINT) {
        read_vector(diagnostics, line, values, 3);
    } else if (setting->form == FORM_COLOUR || setting->form == FORM_LIGHT) {
        float colour[4];
        if (setting->form == FORM_LIGHT)
            read_vector(diagnostics, line, colour, 3);
        else
            read_colour(diagnostics, line, colour);
        for (size_t i = 0; i < 3; i++)
            values[i] = clamped(setting, colour[i]);
    } else {
        *values = *is_given ? read_in_range(diagnostics, setting, line) : 0;
    }
}

static void read_line(struct diagnostics *diagnostics, const struct item *line,
                      struct preview_block *preview)
{
    if (line->kind != ITEM_PROPERTY && line->kind != ITEM_BINDING) {
        report(diagnostics, line->where, ERROR_OUT_OF_PLACE, "this", "in a preview block");
        hint(diagnostics, "is a '}' missing above it?");
        return;
    }
    const struct preview_setting *setting = find_setting(diagnostics, &line->name);
    if (!setting)
        return;
    if (line->kind == ITEM_BINDING) {
        report(diagnostics, line->where, ERROR_OUT_OF_PLACE, "an expression", "in a preview block");
        hint(diagnostics, "write plain values, without '='");
    } else if (!line->words.count) {
        report(diagnostics, line->where, WARNING_NO_VALUE, setting->name);
        hint(diagnostics,
             setting->form == FORM_SWITCH ? "write 'hdr true'" : "give it one, or remove the line");
    } else if (setting->form == FORM_SWITCH) {
        preview->values.hdr = read_bool(diagnostics, line);
    } else if (setting->form == FORM_SCENE) {
        preview->scene = says_none(line) ? (struct word){0} : read_name(diagnostics, line);
    } else {
        read_numbers(diagnostics, setting, line, &preview->values);
    }
}

static struct location last_line_called(const struct item *block, const char *name)
{
    for (uint32_t i = block->items.count; i-- > 0;)
        if (word_is(&block->items.items[i]->name, name))
            return block->items.items[i]->where;
    return block->where;
}

static void check_camera(struct diagnostics *diagnostics, const struct item *block,
                         mote_preview *preview)
{
    const float *eye = preview->eye, *target = preview->target;
    if (preview->has_target && !preview->has_eye) {
        report(diagnostics, last_line_called(block, "target"), WARNING_NO_VALUE, "eye");
        hint(diagnostics, "'target' is what 'eye' looks at, so add a line such as 'eye 0 2 10'");
    } else if (preview->has_eye && eye[0] == target[0] && eye[1] == target[1] &&
               eye[2] == target[2]) {
        report(diagnostics, last_line_called(block, "eye"), WARNING_EYE_AT_TARGET);
        hint(diagnostics, "move it away from the point that it looks at, by default the origin");
        preview->has_eye = false;
    }
}

struct preview_block read_preview_block(struct diagnostics *diagnostics, const struct item *block)
{
    struct preview_block preview = {0};
    for (uint32_t i = 0; i < block->items.count; i++)
        read_line(diagnostics, block->items.items[i], &preview);
    check_camera(diagnostics, block, &preview.values);
    return preview;
}
