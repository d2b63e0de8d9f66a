#include "cli/preview/overlays.h"

#include "base/memory.h"
#include "cli/common/scripts.h"
#include "cli/preview/user_actions.h"

#include <string.h>

enum { MAX_CARD_WIDTH = 720, MAX_SHOWN = 100 };

static SDL_Color colour_of(mote_severity severity)
{
    if (severity == MOTE_NOTE)
        return COLOUR_NOTE;
    return severity == MOTE_ERROR ? COLOUR_ERROR : COLOUR_WARNING;
}

static const char *skip_characters(const char *text, size_t count)
{
    for (; count > 0 && *text; count--)
        text += character_at(text).size;
    return text;
}

/* A line too long for the card loses its start, so that the caret shows. */
static void draw_source(struct ui *ui, SDL_FRect *area, const struct problem *problem)
{
    cut_top(area, GAP);
    SDL_FRect box = cut_top(area, ROW_HEIGHT + 2);
    ui_fill(ui, box, ROUNDING, COLOUR_WELL);
    box = inset(box, 8, 0);
    cut_top(area, GAP);

    const size_t column = strcspn(problem->caret, "^");
    const size_t length = strlen(problem->caret + column);
    const size_t fitting = (size_t)fmaxf(box.w / fmaxf(ui_text_width(ui, FACE_CODE, "0"), 1), 4);
    const size_t skipped = column > fitting * 3 / 4 ? column - fitting / 2 : 0;
    const char *start = skip_characters(problem->source, skipped);
    const char *marked = skip_characters(start, column - skipped);
    const float left = ui_span_width(ui, FACE_CODE, start, marked);
    const float width = ui_span_width(ui, FACE_CODE, marked, skip_characters(marked, length));
    ui_text(ui, box, start, STYLE(CODE, TEXT, LEFT));
    ui_fill(ui, (SDL_FRect){box.x + left, box.y + box.h - 6, clamp(width, 8, box.w - left), 2}, 0,
            colour_of(problem->severity));
}

static void draw_problem(struct ui *ui, SDL_FRect *area, const struct problem *problem)
{
    cut_top(area, MARGIN - 2);
    ui_paragraph(ui, area, problem->location,
                 (struct text_style){FACE_BOLD, colour_of(problem->severity), ALIGN_LEFT});
    ui_paragraph(ui, area, problem->message, STYLE(TEXT, TEXT, LEFT));
    if (problem->source[0])
        draw_source(ui, area, problem);
    ui_paragraph(ui, area, problem->hint, STYLE(TEXT, HINT, LEFT));
}

static void draw_list(struct ui *ui, SDL_FRect *area, const struct problems *problems)
{
    for (size_t i = 0; i < problems->count && i < MAX_SHOWN; i++)
        draw_problem(ui, area, &problems->items[i]);
    if (problems->count > MAX_SHOWN)
        ui_paragraph(ui, area, "The terminal has the rest.", STYLE(TEXT, QUIET, LEFT));
    cut_top(area, MARGIN - 2);
}

/* Counts the problems of the gravest severity. */
static void summarise(char *text, size_t size, const struct preview *preview)
{
    const struct problems *problems = &preview->project.problems;
    const mote_severity gravest = problems->items[0].severity;
    size_t count = 1;
    while (count < problems->count && problems->items[count].severity == gravest)
        count++;
    snprintf(text, size, "%zu %s%s%s", count, severity_name(gravest), count == 1 ? "" : "s",
             preview->is_stale ? ", showing the last good version" : "");
}

static void draw_problems(struct preview *preview, SDL_FRect area)
{
    struct ui *ui = &preview->ui;
    const struct problems *problems = &preview->project.problems;
    const SDL_Color colour = colour_of(problems->items[0].severity);
    char summary[80];
    summarise(summary, sizeof summary, preview);

    SDL_FRect card = {area.x, area.y, ui_text_width(ui, FACE_SMALL, summary) + 2 * MARGIN + 14,
                      ROW_HEIGHT + 2};
    if (preview->shows_problems) {
        card.w = MAX_CARD_WIDTH;
        card.h += fminf(preview->problems_scroll.height + 1, fmaxf(area.h * 0.45F, 130));
    }
    card.w = fminf(card.w, area.w);
    card.h = fminf(card.h, area.h);
    ui_card(ui, card, preview->shows_problems ? colour : COLOUR_HOVERED);

    SDL_FRect title = cut_top(&card, ROW_HEIGHT + 2);
    const bool was_clicked = ui_interaction(ui, title).was_clicked;
    title = inset(title, MARGIN, 0);
    ui_fill(ui, centred(cut_left(&title, 8), 8, 8), 4, colour);
    cut_left(&title, GAP);
    ui_text(ui, title, summary, STYLE(SMALL, TEXT, LEFT));
    if (preview->shows_problems) {
        ui_fill(ui, inset((SDL_FRect){card.x, card.y, card.w, 1}, 1, 0), 0, COLOUR_CONTROL);
        cut_bottom(&card, 1);
        SDL_FRect rest = ui_scroll_begin(ui, &preview->problems_scroll, card);
        draw_list(ui, &rest, problems);
        ui_scroll_end(ui, &preview->problems_scroll, card, rest);
    }
    if (was_clicked)
        run_action(preview, ACTION_PROBLEMS);
}

static void draw_notice(struct ui *ui, SDL_FRect area, const char *text)
{
    const float width = ui_text_width(ui, FACE_TEXT, text);
    if (width == 0)
        return;
    area = centred(area, fminf(width + 2 * MARGIN, area.w), 32);
    ui_card(ui, area, COLOUR_HOVERED);
    ui_text(ui, inset(area, GAP, 0), text, STYLE(TEXT, TEXT, CENTRE));
}

static void draw_grid_spacing(struct preview *preview, SDL_FRect area)
{
    char number[24];
    char text[40];
    format_number(number, grid_spacing(&preview->viewport), 1);
    snprintf(text, sizeof text, "grid %s", number);
    ui_text(&preview->ui, area, text,
            (struct text_style){FACE_SMALL, faded(backdrop_line_colour(preview->backdrop), 0.7F),
                                ALIGN_LEFT});
}

void draw_notices(struct preview *preview)
{
    struct ui *ui = &preview->ui;
    const SDL_FRect area = inset(preview->viewport.area, MARGIN - 2, MARGIN - 2);
    SDL_FRect rest = area;
    if (preview_shows_grid(preview))
        draw_grid_spacing(preview, (SDL_FRect){area.x, area.y + area.h - 12, area.w, 14});
    if (!preview->player.program && preview->project.problems.errors == 0)
        draw_notice(ui, area, "Write a particle_system and save: it will play here");
    if (preview->project.problems.count > 0)
        draw_problems(preview, area);
    if (preview->notice[0])
        draw_notice(ui, cut_bottom(&rest, 48), preview->notice);
}

/* ---- The list of keys and gestures ----------------------------------------------------------- */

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
