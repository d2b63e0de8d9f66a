#include "cli/preview/help_overlay.h"

#include "base/memory.h"
#include "cli/preview/user_actions.h"

enum { COLUMN_WIDTH = 310, KEY_WIDTH = 104, ENTRY_HEIGHT = 25 };

static const struct {
    const char *gesture, *meaning;
} gestures[] = {
    {"Drag", "Orbit"},
    {"Right drag", "Pan (or Shift and drag)"},
    {"Wheel", "Zoom"},
    {"Ctrl and drag", "Move the emitter"},
    {"Right click", "Reset one control"},
};

enum { ENTRIES = ACTION_COUNT + COUNT_OF(gestures) };

static void draw_entry(struct ui *ui, SDL_FRect row, size_t index)
{
    const bool is_key = index < ACTION_COUNT;
    const char *name = is_key ? actions[index].key_name : gestures[index - ACTION_COUNT].gesture;
    SDL_FRect cap = inset(cut_left(&row, KEY_WIDTH), 0, 3);
    cap.w = fmaxf(ui_text_width(ui, FACE_SMALL, name) + 14, 22);
    ui_fill(ui, cap, 4, is_key ? COLOUR_HOVERED : COLOUR_WELL);
    ui_text(ui, cap, name, STYLE(SMALL, TEXT, CENTRE));
    ui_text(ui, row, is_key ? actions[index].meaning : gestures[index - ACTION_COUNT].meaning,
            STYLE(TEXT, TEXT, LEFT));
}

void draw_help(struct preview *preview)
{
    struct ui *ui = &preview->ui;
    const SDL_FRect room = inset(ui->window, GAP, GAP);
    const size_t columns = room.w >= 2 * COLUMN_WIDTH + 2 * MARGIN ? 2 : 1;
    const size_t rows = (ENTRIES + columns - 1) / columns;
    SDL_FRect card = centred(room, fminf((float)columns * COLUMN_WIDTH + 2 * MARGIN, room.w),
                             fminf((float)rows * ENTRY_HEIGHT + 44 + MARGIN, room.h));
    ui_fill(ui, ui->window, 0, faded(COLOUR_BLACK, 0.55F));
    ui_card(ui, card, COLOUR_HOVERED);
    ui_text(ui, inset(cut_top(&card, 44), MARGIN, 0), "Keys and mouse", STYLE(BOLD, TEXT, LEFT));
    cut_bottom(&card, GAP);

    SDL_FRect rest = ui_scroll_begin(ui, &preview->help_scroll, card);
    for (size_t line = 0; line < rows; line++) {
        SDL_FRect row = cut_top(&rest, ENTRY_HEIGHT);
        for (size_t index = line; index < ENTRIES; index += rows)
            draw_entry(ui, cut_left(&row, rest.w / (float)columns), index);
    }
    ui_scroll_end(ui, &preview->help_scroll, card, rest);
    if (ui->mouse.was_released && !contains(card, ui->mouse.pressed_at))
        preview->shows_help = false;
}
