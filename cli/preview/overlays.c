#include "cli/preview/overlays.h"

#include "base/memory.h"
#include "cli/common/scripts.h"
#include "cli/preview/user_actions.h"

#include <string.h>

enum { MAX_CARD_WIDTH = 720, MAX_SHOWN = 100, NARROWEST_CARD = 90, NARROWEST_LEGEND = 200 };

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

/* It stands on the bottom of `area`, and wraps if it must. */
static void draw_notice(struct ui *ui, SDL_FRect area, const char *text)
{
    const float width =
        fminf(ui_text_width(ui, FACE_TEXT, text) + 1, fminf(area.w, MAX_CARD_WIDTH) - 2 * MARGIN);
    if (width <= 1)
        return;
    const float height = ui_paragraph_height(ui, FACE_TEXT, text, width) + 2 * GAP;
    const SDL_FRect card = centred(cut_bottom(&area, height), width + 2 * MARGIN, height);
    ui_card(ui, card, COLOUR_HOVERED);
    SDL_FRect inside = inset(card, MARGIN, GAP);
    ui_paragraph(ui, &inside, text, STYLE(TEXT, TEXT, LEFT));
}

/* Gives the projection, the grid's spacing, and how many layers are hidden. */
static void draw_caption(struct preview *preview, SDL_FRect area)
{
    static const char *const projections[] = {[PROJECTION_PERSPECTIVE] = "",
                                              [PROJECTION_FLAT] = "flat   ",
                                              [PROJECTION_FLAT_Y_DOWN] = "flat, y down   "};
    const bool has_grid = preview_shows_grid(preview),
               has_solo = layers_have_solo(&preview->layers);
    size_t hidden = 0;
    for (size_t i = 0; i < preview->layers.count; i++)
        hidden += !layer_is_drawn(&preview->layers.items[i], has_solo);
    char number[FIGURE_SIZE], text[2 * FIGURE_SIZE];
    format_number(number, grid_spacing(&preview->viewport), 1);
    snprintf(text, sizeof text, "%s%s%s", projections[preview->viewport.rig.view.projection],
             has_grid ? "grid " : "", has_grid ? number : "");
    const struct text_style style = {
        FACE_SMALL, faded(backdrop_line_colour(preview->backdrop), 0.7F), ALIGN_LEFT};
    if (!preview->shows_overdraw)
        ui_text(&preview->ui, area, text, style);
    snprintf(text, sizeof text, "%zu layer%s hidden", hidden, hidden == 1 ? "" : "s");
    if (hidden > 0 && !preview->has_layer_panel)
        ui_text(&preview->ui, area, text,
                (struct text_style){FACE_SMALL, style.colour, ALIGN_RIGHT});
}

/* Cuts its room from the bottom of `area`. */
static void draw_heat_legend(struct ui *ui, SDL_FRect *area, struct overdraw overdraw)
{
    enum { WIDTH = 300, HEIGHT = 64 };
    SDL_FRect card = cut_bottom(area, HEIGHT);
    card.w = fminf(card.w, WIDTH);
    ui_card(ui, card, COLOUR_HOVERED);
    card = inset(card, MARGIN - 4, GAP);
    char text[2 * FIGURE_SIZE];
    snprintf(text, sizeof text, "mean %.2f   peak %u%s", overdraw.mean, overdraw.peak,
             overdraw.peak == MOST_OVERDRAW ? "+" : "");
    SDL_FRect title = cut_top(&card, LINE_HEIGHT + 2);
    ui_tooltip(ui, title, "How many times each pixel is drawn, even where it is clear or hidden");
    ui_text(ui, cut_right(&title, fminf(ui_text_width(ui, FACE_SMALL, text) + GAP, title.w)), text,
            STYLE(SMALL, TEXT, RIGHT));
    ui_text(ui, title, "OVERDRAW", STYLE(SMALL, QUIET, LEFT));
    const float width = card.w / HEAT_STOPS;
    for (unsigned stop = 0; stop < HEAT_STOPS; stop++) {
        SDL_FRect cell = cut_left(&card, width);
        const uint32_t colour = heat_colour(1U << stop);
        ui_fill(ui, cut_top(&cell, 12), 0, COLOUR(colour));
        snprintf(text, sizeof text, "%u", 1U << stop);
        ui_text(ui, cell, text, STYLE(SMALL, QUIET, CENTRE));
    }
}

void draw_notices(struct preview *preview)
{
    struct ui *ui = &preview->ui;
    const SDL_FRect area = inset(preview->viewport.area, MARGIN - 2, MARGIN - 2);
    SDL_FRect rest = area;
    if (area.w < NARROWEST_CARD)
        return;
    draw_caption(preview, (SDL_FRect){area.x, area.y + area.h - 12, area.w, 14});
    if (preview->shows_overdraw && area.w >= NARROWEST_LEGEND)
        draw_heat_legend(ui, &rest, preview->painter.overdraw);
    cut_bottom(&rest, GAP + 2);
    if (!preview->player.program && preview->project.problems.errors == 0)
        draw_notice(ui, (SDL_FRect){area.x, area.y, area.w, area.h / 2 + LINE_HEIGHT},
                    "Write a particle_system and save: it will play here");
    if (preview->project.problems.count > 0)
        draw_problems(preview, area);
    if (preview->notice[0])
        draw_notice(ui, rest, preview->notice);
}
