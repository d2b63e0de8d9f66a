#include "compiler/material/texture_unit.h"

#include "base/characters.h"
#include "compiler/material/schema.h"

enum { ALL_MIP_LEVELS = 1000 };

#define TEXTURE_WITH_CURRENT(op) op, .sources = {MOTE_SOURCE_TEXTURE, MOTE_SOURCE_CURRENT}

static const struct keyword address_modes[] = {
    {"wrap", MOTE_ADDRESS_WRAP},
    {"clamp", MOTE_ADDRESS_CLAMP},
    {"mirror", MOTE_ADDRESS_MIRROR},
    {"border", MOTE_ADDRESS_BORDER},
    {0},
};

static const struct keyword filters[] = {
    {"none", MOTE_FILTER_NONE},
    {"point", MOTE_FILTER_POINT},
    {"linear", MOTE_FILTER_LINEAR},
    {"anisotropic", MOTE_FILTER_LINEAR},
    {0},
};

/* A preset's value is its filter between mipmaps. */
static const struct keyword filter_presets[] = {
    {"none", MOTE_FILTER_NONE},
    {"bilinear", MOTE_FILTER_POINT},
    {"trilinear", MOTE_FILTER_LINEAR},
    {"anisotropic", MOTE_FILTER_LINEAR},
    {0},
};

static const struct keyword simple_ops[] = {
    {"modulate", MOTE_COMBINE_MODULATE},
    {"replace", MOTE_COMBINE_SOURCE1},
    {"add", MOTE_COMBINE_ADD},
    {"alpha_blend", MOTE_COMBINE_BLEND_TEXTURE_ALPHA},
    {0},
};

static const struct keyword combine_ops[] = {
    {"source1", MOTE_COMBINE_SOURCE1},
    {"source2", MOTE_COMBINE_SOURCE2},
    {"modulate", MOTE_COMBINE_MODULATE},
    {"modulate_x2", MOTE_COMBINE_MODULATE_X2},
    {"modulate_x4", MOTE_COMBINE_MODULATE_X4},
    {"add", MOTE_COMBINE_ADD},
    {"add_signed", MOTE_COMBINE_ADD_SIGNED},
    {"add_smooth", MOTE_COMBINE_ADD_SMOOTH},
    {"subtract", MOTE_COMBINE_SUBTRACT},
    {"dotproduct", MOTE_COMBINE_DOT_PRODUCT},
    {"blend_diffuse_alpha", MOTE_COMBINE_BLEND_BASE_ALPHA},
    {"blend_texture_alpha", MOTE_COMBINE_BLEND_TEXTURE_ALPHA},
    {"blend_current_alpha", MOTE_COMBINE_BLEND_CURRENT_ALPHA},
    {"blend_manual", MOTE_COMBINE_BLEND_MANUAL},
    {"blend_diffuse_colour", MOTE_COMBINE_BLEND_BASE_COLOUR},
    {0},
};

/* There are no lights, so the specular colour is a manual black. */
enum { SOURCE_SPECULAR = -1 };

static const struct keyword sources[] = {
    {"src_current", MOTE_SOURCE_CURRENT}, {"src_texture", MOTE_SOURCE_TEXTURE},
    {"src_diffuse", MOTE_SOURCE_BASE},    {"src_manual", MOTE_SOURCE_MANUAL},
    {"src_specular", SOURCE_SPECULAR},    {0},
};

static const struct keyword wave_targets[] = {
    {"scroll_x", 0}, {"scroll_y", 1}, {"scale_x", 2}, {"scale_y", 3}, {"rotate", 4}, {0},
};

static const struct keyword waveforms[] = {
    {"sine", MOTE_WAVE_SINE},
    {"triangle", MOTE_WAVE_TRIANGLE},
    {"square", MOTE_WAVE_SQUARE},
    {"sawtooth", MOTE_WAVE_SAWTOOTH},
    {"inverse_sawtooth", MOTE_WAVE_INVERSE_SAWTOOTH},
    {0},
};

/* The formats that lose a channel. No format's precision is imitated. */
static const struct keyword pixel_formats[] = {
    {"PF_A8", CHANNELS_ALPHA},           {"PF_L8", CHANNELS_GREY},
    {"PF_L16", CHANNELS_GREY},           {"PF_BYTE_LA", CHANNELS_GREY_ALPHA},
    {"PF_A4L4", CHANNELS_GREY_ALPHA},    {"PF_R3G3B2", CHANNELS_COLOUR},
    {"PF_R5G6B5", CHANNELS_COLOUR},      {"PF_B5G6R5", CHANNELS_COLOUR},
    {"PF_R8G8B8", CHANNELS_COLOUR},      {"PF_B8G8R8", CHANNELS_COLOUR},
    {"PF_BYTE_RGB", CHANNELS_COLOUR},    {"PF_BYTE_BGR", CHANNELS_COLOUR},
    {"PF_SHORT_RGB", CHANNELS_COLOUR},   {"PF_FLOAT16_RGB", CHANNELS_COLOUR},
    {"PF_FLOAT32_RGB", CHANNELS_COLOUR}, {0},
};

/* False if the word is no pixel format. Ogre reads these in either case. */
static bool read_pixel_format(const char *word, struct texture_format *format)
{
    if (lower_case(word[0]) != 'p' || lower_case(word[1]) != 'f' || word[2] != '_')
        return false;
    format->channels = CHANNELS_ALL;
    for (const struct keyword *known = pixel_formats; known->name; known++)
        if (equal_in_any_case(word, known->name))
            format->channels = known->value;
    return true;
}

static void take_texture_option(struct line_values *values, struct texture_unit *unit)
{
    static const char *const harmless[] = {"1d", "2d", "3d", "2d_array", "unlimited"};
    for (size_t i = 0; i < COUNT_OF(harmless); i++)
        if (values_accept(values, harmless[i]))
            return;
    if (values_accept(values, "alpha")) {
        unit->format.grey_is_alpha = true;
    } else if (values_accept(values, "gamma")) {
        unit->state.srgb = true;
    } else if (values_number_is_next(values)) {
        float levels = values_number(values);
        unit->state.sampler.max_mip_level = levels >= 0 ? levels : ALL_MIP_LEVELS;
    } else {
        struct word option = values_word(values, "an option");
        if (read_pixel_format(option.text, &unit->format))
            return;
        report(values->diagnostics, option.where, WARNING_MATERIAL_UNSUPPORTED, option.text);
        if (!word_is(&option, "cubic"))
            hint(values->diagnostics, "put a file name that has spaces in quotes");
    }
}

/* A line that names images replaces any before it, options and all. */
static void forget_images(struct texture_unit *unit)
{
    unit->images.words = (word_array){0};
    unit->format = default_unit.format;
    unit->state.srgb = default_unit.state.srgb;
    unit->state.sampler.max_mip_level = default_unit.state.sampler.max_mip_level;
}

static void read_texture(struct line_values *values, union material_draft *draft)
{
    forget_images(&draft->unit);
    PUSH(values->diagnostics->arena, draft->unit.images.words, values_word(values, "a file name"));
    while (values_left(values) > 0)
        take_texture_option(values, &draft->unit);
}

/* flame.png stands for flame_0.png, flame_1.png and so on. */
static void add_numbered_files(struct arena *arena, word_array *files, struct word base,
                               uint32_t count)
{
    const char *dot = strrchr(base.text, '.');
    int stem = (int)(dot ? (size_t)(dot - base.text) : strlen(base.text));
    for (uint32_t i = 0; i < count; i++) {
        struct word file = base;
        file.text = arena_format(arena, "%.*s_%u%s", stem, base.text, i, base.text + stem);
        PUSH(arena, *files, file);
    }
}

static bool is_frame_count(const struct word *word)
{
    return word->text[strspn(word->text, "0123456789")] == '\0';
}

static void read_anim_texture(struct line_values *values, union material_draft *draft)
{
    struct arena *arena = values->diagnostics->arena;
    word_array *files = &draft->unit.images.words;
    forget_images(&draft->unit);
    struct word first = values_word(values, "a file name");
    if (values_left(values) == 2 && is_frame_count(&values->line->words.items[1])) {
        add_numbered_files(arena, files, first, values_whole(values, 1, MAX_ANIMATION_FRAMES));
    } else {
        PUSH(arena, *files, first);
        while (values_left(values) > 1)
            PUSH(arena, *files, values_word(values, "a file name"));
    }
    draft->unit.state.duration = values_number(values);
}

static void read_texture_alias(struct line_values *values, union material_draft *draft)
{
    draft->unit.alias = values_word(values, "a name");
}

static void read_tex_address_mode(struct line_values *values, union material_draft *draft)
{
    mote_address *address = draft->unit.state.sampler.address;
    address[0] = address[1] = values_keyword(values, address_modes);
    if (values_left(values) > 0)
        address[1] = values_keyword(values, address_modes);
    if (values_left(values) > 0)
        values_keyword(values, address_modes);
}

static mote_filter smooth_if(bool is_smooth)
{
    return is_smooth ? MOTE_FILTER_LINEAR : MOTE_FILTER_POINT;
}

static void read_filtering(struct line_values *values, union material_draft *draft)
{
    mote_sampler *sampler = &draft->unit.state.sampler;
    if (values_left(values) < 2) {
        sampler->mip_filter = values_keyword(values, filter_presets);
        bool is_smooth = sampler->mip_filter != MOTE_FILTER_NONE;
        sampler->min_filter = sampler->mag_filter = smooth_if(is_smooth);
        return;
    }
    sampler->min_filter = smooth_if(values_keyword(values, filters) == MOTE_FILTER_LINEAR);
    sampler->mag_filter = smooth_if(values_keyword(values, filters) == MOTE_FILTER_LINEAR);
    sampler->mip_filter = values_keyword(values, filters);
}

static void read_max_anisotropy(struct line_values *values, union material_draft *draft)
{
    float anisotropy = values_number(values);
    draft->unit.state.sampler.anisotropy = anisotropy > 1 ? anisotropy : 1;
}

static void read_colour_op(struct line_values *values, union material_draft *draft)
{
    draft->unit.state.colour =
        (mote_combine){TEXTURE_WITH_CURRENT(values_keyword(values, simple_ops))};
}

static mote_combine take_combine(struct line_values *values, size_t channels)
{
    mote_combine combine = {.op = values_keyword(values, combine_ops)};
    int named[2];
    for (size_t i = 0; i < 2; i++) {
        named[i] = values_keyword(values, sources);
        combine.sources[i] = named[i] == SOURCE_SPECULAR ? MOTE_SOURCE_MANUAL : named[i];
    }
    if (combine.op == MOTE_COMBINE_BLEND_MANUAL)
        combine.manual_blend = values_number(values);
    for (size_t i = 0; i < 2; i++) {
        float *manual = combine.manual_sources[i];
        for (size_t k = 0; k < 3 && named[i] == MOTE_SOURCE_MANUAL; k++)
            manual[k] = k < channels ? values_number(values) : manual[0];
    }
    /* Ogre lets numbers follow that it has no use for, such as a colour's alpha. */
    while (values_number_is_next(values))
        values_number(values);
    return combine;
}

static void read_colour_op_ex(struct line_values *values, union material_draft *draft)
{
    draft->unit.state.colour = take_combine(values, 3);
}

static void read_alpha_op_ex(struct line_values *values, union material_draft *draft)
{
    draft->unit.state.alpha = take_combine(values, 1);
}

/* An animation overrides a still value, whichever comes first. */
static void set_still_value(mote_wave *wave, float value)
{
    if (wave->amplitude == 0)
        wave->base = value;
}

static void set_speed(mote_wave *wave, float speed)
{
    if (speed != 0)
        *wave = (mote_wave){.form = MOTE_WAVE_SAWTOOTH, .frequency = -speed, .amplitude = 1};
}

static void read_scroll(struct line_values *values, union material_draft *draft)
{
    for (size_t i = 0; i < 2; i++)
        set_still_value(&draft->unit.state.scroll[i], values_number(values));
}

static void read_scale(struct line_values *values, union material_draft *draft)
{
    for (size_t i = 0; i < 2; i++)
        set_still_value(&draft->unit.state.scale[i], values_number(values));
}

static void read_rotate(struct line_values *values, union material_draft *draft)
{
    set_still_value(&draft->unit.state.turns, values_number(values) / 360);
}

static void read_scroll_anim(struct line_values *values, union material_draft *draft)
{
    for (size_t i = 0; i < 2; i++)
        set_speed(&draft->unit.state.scroll[i], values_number(values));
}

static void read_rotate_anim(struct line_values *values, union material_draft *draft)
{
    set_speed(&draft->unit.state.turns, values_number(values));
}

static void read_wave_xform(struct line_values *values, union material_draft *draft)
{
    mote_texture_unit *unit = &draft->unit.state;
    mote_wave *const targets[] = {&unit->scroll[0], &unit->scroll[1], &unit->scale[0],
                                  &unit->scale[1], &unit->turns};
    mote_wave *wave = targets[values_keyword(values, wave_targets)];
    wave->form = values_keyword(values, waveforms);
    wave->base = values_number(values);
    wave->frequency = values_number(values);
    wave->phase = values_number(values);
    wave->amplitude = values_number(values);
}

static void read_env_map(struct line_values *values, union material_draft *draft)
{
    (void)draft;
    if (values_accept(values, "off"))
        return;
    report(values->diagnostics, values->line->name.where, WARNING_MATERIAL_UNSUPPORTED, "env_map");
    values->failed = true;
}

static const struct material_attribute attributes[] = {
    {"texture", .read = read_texture},
    {"anim_texture", .read = read_anim_texture},
    {"texture_alias", .read = read_texture_alias},
    {"tex_address_mode", .read = read_tex_address_mode},
    {"tex_border_colour", MEMBER(COLOUR, unit.state.sampler.border_colour)},
    {"filtering", .read = read_filtering},
    {"max_anisotropy", .read = read_max_anisotropy},
    {"mipmap_bias", MEMBER(NUMBER, unit.state.sampler.mip_bias)},
    {"colour_op", .read = read_colour_op},
    {"colour_op_ex", .read = read_colour_op_ex},
    {"alpha_op_ex", .read = read_alpha_op_ex},
    {"scroll", .read = read_scroll},
    {"scale", .read = read_scale},
    {"rotate", .read = read_rotate},
    {"scroll_anim", .read = read_scroll_anim},
    {"rotate_anim", .read = read_rotate_anim},
    {"wave_xform", .read = read_wave_xform},
    {"env_map", .read = read_env_map},
    {0},
};

const struct material_schema unit_schema = {
    .name = "texture_unit",
    .attributes = attributes,
    .ignored = (const char *const[]){"tex_coord_set", "colour_op_multipass_fallback",
                                     "binding_type", "content_type", "compare_test", "comp_func",
                                     "unordered_access_mip", NULL},
    .unsupported =
        (const char *const[]){"cubic_texture", "transform", "sampler_ref", "texture_source", NULL},
    .blocks = (const char *const[]){"rtshader_system", NULL},
};

const struct texture_unit default_unit = {
    .state = {.scale = {{.base = 1}, {.base = 1}},
              .sampler = {.border_colour = {0, 0, 0, 1},
                          .min_filter = MOTE_FILTER_LINEAR,
                          .mag_filter = MOTE_FILTER_LINEAR,
                          .mip_filter = MOTE_FILTER_POINT,
                          .max_mip_level = ALL_MIP_LEVELS,
                          .anisotropy = 1},
              .colour = {TEXTURE_WITH_CURRENT(MOTE_COMBINE_MODULATE)},
              .alpha = {TEXTURE_WITH_CURRENT(MOTE_COMBINE_MODULATE)}},
};
