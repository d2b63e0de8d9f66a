#include "cli/preview/help.h"

#include "cli/preview/user_actions.h"

enum { COLUMN_WIDTH = 320, KEY_WIDTH = 96, ENTRY_HEIGHT = 24, TITLE_HEIGHT = 38, MOST_COLUMNS = 3 };

static const struct gesture {
    enum action_group group;
    const char *name, *meaning;
} gestures[] = {
    {GROUP_LOOP, "Right drag", "Mark a range on the timeline"},
    {GROUP_EFFECT, "Ctrl drag", "Move the emitter"},
    {GROUP_EFFECT, "Right click", "Reset one control"},
    {GROUP_LAYERS, "Shift click", "M or S, with inner layers"},
    {GROUP_CAMERA, "Drag", "Orbit, or pan a flat view"},
    {GROUP_CAMERA, "Right drag", "Pan (or Shift and drag)"},
    {GROUP_CAMERA, "Wheel", "Zoom"},
};

static const char *const group_titles[GROUP_COUNT] = {
    [GROUP_TIME] = "TIME",     [GROUP_LOOP] = "LOOP",     [GROUP_EFFECT] = "EFFECT",
    [GROUP_LAYERS] = "LAYERS", [GROUP_CAMERA] = "CAMERA", [GROUP_VIEW] = "VIEW",
    [GROUP_FILES] = "OUTPUT",  [GROUP_WINDOW] = "WINDOW"};

static void draw_entry(struct ui *ui, SDL_FRect row, const char *name, const char *meaning,
                       SDL_Color colour)
{
    SDL_FRect cap = inset(cut_left(&row, KEY_WIDTH), 0, 3);
    cap.w = fmaxf(ui_text_width(ui, FACE_SMALL, name) + 14, 22);
    ui_fill(ui, cap, 4, colour);
    ui_text(ui, cap, name, STYLE(SMALL, TEXT, CENTRE));
    ui_text(ui, row, meaning, STYLE(TEXT, TEXT, LEFT));
}

static void draw_group(struct ui *ui, SDL_FRect *column, enum action_group group)
{
    ui_heading(ui, column, group_titles[group]);
    for (const struct action *action = actions; action < actions + ACTION_COUNT; action++)
        if (action->group == group)
            draw_entry(ui, cut_top(column, ENTRY_HEIGHT), action->key_name, action->meaning,
                       COLOUR_HOVERED);
    for (const struct gesture *gesture = gestures; gesture < gestures + COUNT_OF(gestures);
         gesture++)
        if (gesture->group == group)
            draw_entry(ui, cut_top(column, ENTRY_HEIGHT), gesture->name, gesture->meaning,
                       COLOUR_WELL);
}

/* Shares the groups out in order, and cuts the longest column's height from `area`. */
static void draw_groups(struct ui *ui, SDL_FRect *area, size_t columns)
{
    SDL_FRect rest = *area;
    float bottom = area->y;
    for (size_t i = 1, group = 0; i <= columns; i++) {
        SDL_FRect column = cut_left(&rest, area->w / (float)columns);
        while (group * columns < i * GROUP_COUNT)
            draw_group(ui, &column, (enum action_group)group++);
        bottom = fmaxf(bottom, column.y);
    }
    cut_top(area, bottom - area->y + GAP);
}

void draw_help(struct preview *preview)
{
    struct ui *ui = &preview->ui;
    const SDL_FRect room = inset(ui->window, GAP, GAP);
    const float columns = clamp(floorf((room.w - 2 * MARGIN) / COLUMN_WIDTH), 1, MOST_COLUMNS);
    SDL_FRect card = centred(room, fminf(columns * COLUMN_WIDTH + 2 * MARGIN, room.w),
                             fminf(TITLE_HEIGHT + preview->help_scroll.height + GAP, room.h));
    ui_fill(ui, ui->window, 0, faded(COLOUR_BLACK, 0.55F));
    ui_card(ui, card, COLOUR_HOVERED);
    if (ui->mouse.was_released && !contains(card, ui->mouse.pressed_at))
        preview->shows_help = false;
    SDL_FRect title = inset(cut_top(&card, TITLE_HEIGHT), MARGIN, 0);
    cut_top(&title, GAP);
    ui_text(ui, title, "Keys and mouse", STYLE(BOLD, TEXT, LEFT));
    cut_bottom(&card, GAP);

    SDL_FRect rest = ui_scroll_begin(ui, &preview->help_scroll, card);
    draw_groups(ui, &rest, (size_t)columns);
    ui_scroll_end(ui, &preview->help_scroll, card, rest);
}
