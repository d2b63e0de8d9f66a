#include "cli/preview/controls.h"

#include "cli/common/heap.h"
#include "cli/ui/colour_picker.h"
#include "cli/ui/widgets.h"

#include <stdio.h>

struct control {
    char *name;
    mote_member member;
    float initial[4]; /* the script's default */
    float *arguments; /* of a signal */
    struct slider_range range;
    struct colour_picker picker;
};

static struct control describe(const mote_effect *effect, const mote_member *member)
{
    struct control control = {heap_format("%s", member->name), .member = *member,
                              .arguments = heap_allocate(member->values, sizeof(float))};
    control.member.name = control.name;
    if (member->kind == MOTE_MEMBER_SWITCH)
        control.member.values = 1;
    if (member->kind != MOTE_MEMBER_SIGNAL && control.member.values <= 4)
        mote_effect_get(effect, member->name, control.initial, control.member.values);
    control.range = member_range(&control.member, control.initial);
    return control;
}

static enum input_kind input_of(const struct control *control)
{
    return control->member.kind == MOTE_MEMBER_SWITCH ? INPUT_SWITCH : INPUT_PARAM;
}

static bool is_default(const struct control *control, const float *values, size_t count)
{
    for (size_t i = 0; i < count && i < COUNT_OF(control->initial); i++)
        if (values[i] != control->initial[i])
            return false;
    return true;
}

/* Wherever on the timeline the user set it, as a restart would keep it. Null if there is none. */
static const struct logged_input *last_setting(const struct control *control,
                                               const struct player *player)
{
    const struct logged_input *last =
        input_log_last(&player->input_log, input_of(control), control->name);
    return last && last->count == control->member.values ? last : NULL;
}

static void carry_over(struct control *control, const struct control *old, struct player *player)
{
    if (old->member.kind != control->member.kind || old->member.values != control->member.values ||
        strcmp(old->name, control->name) != 0)
        return;
    control->picker = old->picker;
    memcpy(control->arguments, old->arguments, old->member.values * sizeof(float));
    if (is_default(control, old->initial, COUNT_OF(old->initial)))
        return;
    /* A value that was saved into the script is in effect already, so the effect can play on. */
    const struct logged_input *last = last_setting(control, player);
    if (last && is_default(control, last->values, last->count))
        player_drop_option(player, control->name);
    else
        player_unset(player, input_of(control), control->name, true);
}

/* Children may declare params of one name, which are set together. */
static bool has_param(const struct controls *controls, const mote_member *member)
{
    for (size_t i = 0; member->kind == MOTE_MEMBER_PARAM && i < controls->count; i++)
        if (controls->items[i].member.kind == MOTE_MEMBER_PARAM &&
            strcmp(controls->items[i].name, member->name) == 0)
            return true;
    return false;
}

void controls_update(struct controls *controls, struct player *player)
{
    mote_effect *pristine = mote_effect_create(player->program, NULL);
    struct controls fresh = {0};
    size_t capacity = 0;
    const mote_member *member = NULL;
    for (size_t i = 0; (member = mote_effect_member(pristine, i)); i++) {
        if (has_param(&fresh, member))
            continue;
        HEAP_RESERVE(fresh.items, capacity, fresh.count + 1);
        struct control *control = &fresh.items[fresh.count++];
        *control = describe(pristine, member);
        for (size_t old = 0; old < controls->count; old++)
            carry_over(control, &controls->items[old], player);
    }
    mote_effect_destroy(pristine);
    controls_free(controls);
    *controls = fresh;
}

void controls_free(struct controls *controls)
{
    for (size_t i = 0; i < controls->count; i++) {
        free(controls->items[i].name);
        free(controls->items[i].arguments);
    }
    free(controls->items);
    *controls = (struct controls){0};
}

static bool holds_numbers(const mote_member *member)
{
    return member->capacity == 0 && member->type != MOTE_TYPE_IMAGE &&
           member->type != MOTE_TYPE_MESH;
}

static bool find_change(const struct control *control, const struct player *player,
                        struct param_value *value)
{
    const mote_member *member = &control->member;
    *value = (struct param_value){.name = control->name};
    if (member->kind != MOTE_MEMBER_PARAM || !holds_numbers(member) ||
        member_follows_pointer(member) ||
        mote_effect_get(player->scene.effects[0], control->name, value->values, member->values) !=
            MOTE_OK)
        return false;
    const struct logged_input *last = last_setting(control, player);
    if (last)
        memcpy(value->values, last->values, last->count * sizeof *last->values);
    return !is_default(control, value->values, member->values);
}

size_t controls_list_changes(const struct controls *controls, const struct player *player,
                             struct param_value *changed)
{
    size_t count = 0;
    for (size_t i = 0; i < controls->count && player->scene.count > 0; i++)
        count += find_change(&controls->items[i], player, &changed[count]);
    return count;
}

static void draw_label(struct ui *ui, SDL_FRect row, const char *name, const char *detail)
{
    row = inset(row, 8, 0);
    const float name_width = fminf(ui_text_width(ui, FACE_TEXT, name), row.w * 0.55F);
    ui_text(ui, cut_left(&row, name_width), name, STYLE(TEXT, TEXT, LEFT));
    cut_left(&row, GAP);
    ui_text(ui, row, detail, STYLE(TEXT, QUIET, RIGHT));
}

/* Up to four sliders share a row. */
static bool draw_components(struct ui *ui, SDL_FRect *area, const struct control *control,
                            float *values)
{
    const size_t count = control->member.values;
    const size_t columns = count <= 4 ? count : 3;
    bool is_changed = false;
    SDL_FRect row = {0};
    for (size_t i = 0; i < count; i++) {
        if (i % columns == 0)
            row = inset(cut_top(area, ROW_HEIGHT + 2), -1, 1);
        const SDL_FRect cell = inset(cut_left(&row, (area->w + 2) / (float)columns), 1, 0);
        is_changed = ui_slider(ui, cell, "", &values[i], control->range) || is_changed;
    }
    return is_changed;
}

static bool draw_value(struct ui *ui, SDL_FRect *area, struct control *control, float values[4])
{
    const mote_member *member = &control->member;
    const char *name = control->name;
    if (member->kind == MOTE_MEMBER_SWITCH || member->type == MOTE_TYPE_BOOL) {
        const bool was_on = values[0] != 0;
        values[0] = was_on ? 0 : 1;
        return (member->kind == MOTE_MEMBER_SWITCH ? ui_switch : ui_checkbox)(
            ui, cut_top(area, ROW_HEIGHT), name, was_on);
    }
    if (member->values == 1)
        return ui_slider(ui, cut_top(area, ROW_HEIGHT), name, values, control->range);
    if (member_is_colour(member))
        return ui_colour_picker(ui, area, name, &control->picker, values, member->values);
    draw_label(ui, cut_top(area, LINE_HEIGHT + 2), name,
               member_follows_pointer(member) ? "follows the mouse" : "");
    return draw_components(ui, area, control, values);
}

static void draw_setting(struct ui *ui, SDL_FRect *area, struct control *control,
                         struct player *player)
{
    const mote_member *member = &control->member;
    if (!holds_numbers(member)) {
        draw_label(ui, cut_top(area, ROW_HEIGHT), control->name,
                   member->capacity > 0             ? "list"
                   : member->type == MOTE_TYPE_MESH ? "mesh"
                                                    : "image");
        return;
    }
    float values[4] = {0};
    mote_effect_get(player->scene.effects[0], control->name, values, member->values);
    SDL_FRect whole = *area;
    const bool is_changed = draw_value(ui, area, control, values);
    if (is_changed && member->kind == MOTE_MEMBER_PARAM)
        player_set_param(player, control->name, values, member->values);
    else if (is_changed)
        player_set_switch(player, control->name, values[0] != 0);
    whole.h = area->y - whole.y;
    const struct logged_input *last = last_setting(control, player);
    if (last && !is_default(control, last->values, last->count))
        ui_fill(ui, around((SDL_FPoint){whole.x - 7, whole.y + ROW_HEIGHT / 2.0F}, 2), 2,
                COLOUR_ACCENT);
    if (ui_interaction(ui, whole).was_right_clicked)
        player_unset(player, input_of(control), control->name, false);
}

static void draw_signal(struct ui *ui, SDL_FRect *area, struct control *control,
                        struct player *player)
{
    if (ui_button(ui, cut_top(area, ROW_HEIGHT), control->name))
        player_input(player, INPUT_SIGNAL, control->name, control->arguments,
                     control->member.values);
    cut_top(area, 1);
    draw_components(ui, area, control, control->arguments);
}

static void draw_attribute(struct ui *ui, SDL_FRect *area, struct control *control,
                           struct player *player)
{
    float values[4] = {0};
    const size_t count = SDL_min(control->member.values, 4);
    mote_effect_get(player->scene.effects[0], control->name, values, count);
    char text[128] = "";
    for (size_t i = 0, length = 0; i < count; i++) {
        char number[FIGURE_SIZE];
        format_number(number, values[i], count == 1 ? 4 : 2);
        length += (size_t)snprintf(text + length, sizeof text - length, i ? "  %s" : "%s", number);
    }
    draw_label(ui, cut_top(area, LINE_HEIGHT), control->name, text);
}

static const struct control_section {
    const char *title;
    mote_member_kind kind;
    void (*draw)(struct ui *ui, SDL_FRect *area, struct control *control, struct player *player);
    float gap;
} sections[] = {
    {"PARAMS", MOTE_MEMBER_PARAM, draw_setting, GAP - 1},
    {"SIGNALS", MOTE_MEMBER_SIGNAL, draw_signal, GAP - 1},
    {"SWITCHES", MOTE_MEMBER_SWITCH, draw_setting, 0},
    {"SYSTEM ATTRIBUTES", MOTE_MEMBER_SYSTEM_ATTRIBUTE, draw_attribute, 2},
};

static bool draw_save_button(const struct controls *controls, struct ui *ui, SDL_FRect heading,
                             const struct player *player)
{
    bool has_changes = false;
    for (size_t i = 0; i < controls->count && !has_changes; i++)
        has_changes = find_change(&controls->items[i], player, &(struct param_value){0});
    return ui_link(ui, &heading, "Save to script",
                   "Write these values into the script as its defaults  (Ctrl+S)", has_changes);
}

bool controls_draw(const struct controls *controls, struct ui *ui, SDL_FRect *area,
                   struct player *player)
{
    bool wants_to_save = false;
    for (const struct control_section *section = sections; section < sections + COUNT_OF(sections);
         section++) {
        size_t drawn = 0;
        for (size_t i = 0; i < controls->count && player->scene.count > 0; i++) {
            if (controls->items[i].member.kind != section->kind)
                continue;
            if (drawn++ == 0) {
                const SDL_FRect heading = ui_heading(ui, area, section->title);
                if (section->kind == MOTE_MEMBER_PARAM)
                    wants_to_save = draw_save_button(controls, ui, heading, player);
            }
            section->draw(ui, area, &controls->items[i], player);
            cut_top(area, section->gap);
        }
    }
    return wants_to_save;
}
