#include "cli/ui/widgets.h"

#include "cli/common/maths.h"

#include <stdio.h>

void ui_tooltip(struct ui *ui, SDL_FRect area, const char *tooltip)
{
    if (!ui_interaction(ui, area).is_hovered || ui->mouse.button)
        return;
    snprintf(ui->tooltip, sizeof ui->tooltip, "%s", tooltip);
    ui->tooltip_owner = area;
}

bool ui_invisible_button(struct ui *ui, SDL_FRect area)
{
    const struct interaction interaction = ui_interaction(ui, area);
    if (interaction.is_hovered)
        ui_fill(ui, area, ROUNDING, interaction.is_held ? COLOUR_SELECTED : COLOUR_HOVERED);
    return interaction.was_clicked;
}

bool ui_button(struct ui *ui, SDL_FRect area, const char *label)
{
    ui_fill(ui, area, ROUNDING, COLOUR_CONTROL);
    const bool was_clicked = ui_invisible_button(ui, area);
    ui_text(ui, inset(area, GAP, 0), label, STYLE(TEXT, TEXT, CENTRE));
    return was_clicked;
}

SDL_FRect ui_heading(struct ui *ui, SDL_FRect *area, const char *title)
{
    cut_top(area, GAP);
    const SDL_FRect row = cut_top(area, ROW_HEIGHT);
    ui_text(ui, row, title, STYLE(SMALL, QUIET, LEFT));
    return row;
}

bool ui_link(struct ui *ui, SDL_FRect *row, const char *label, const char *tooltip, bool is_enabled)
{
    const SDL_FRect area = inset(cut_right(row, ui_text_width(ui, FACE_SMALL, label) + 16), 0, 2);
    const bool was_clicked = is_enabled && ui_invisible_button(ui, area);
    ui_text(ui, area, label,
            (struct text_style){FACE_SMALL, is_enabled ? COLOUR_ACCENT : faded(COLOUR_QUIET, 0.5F),
                                ALIGN_CENTRE});
    ui_tooltip(ui, area, tooltip);
    return was_clicked;
}

/* Draws a label on the left, and returns the area on the right for the box or switch. */
static SDL_FRect toggle_row(struct ui *ui, SDL_FRect area, const char *label, float width)
{
    if (ui_interaction(ui, area).is_hovered)
        ui_fill(ui, area, ROUNDING, faded(COLOUR_CONTROL, 0.6F));
    area = inset(area, 8, 0);
    const SDL_FRect mark = centred(cut_right(&area, width), width, 16);
    ui_text(ui, area, label, STYLE(TEXT, TEXT, LEFT));
    return mark;
}

bool ui_checkbox(struct ui *ui, SDL_FRect area, const char *label, bool is_on)
{
    const SDL_FRect box = toggle_row(ui, area, label, 16);
    ui_fill(ui, box, 4, is_on ? COLOUR_ACCENT : COLOUR_HOVERED);
    if (is_on)
        draw_icon(ui, ICON_TICK, centre_of(box), COLOUR_WELL);
    return ui_interaction(ui, area).was_clicked;
}

bool ui_switch(struct ui *ui, SDL_FRect area, const char *label, bool is_on)
{
    SDL_FRect track = toggle_row(ui, area, label, 28);
    ui_fill(ui, track, 8, is_on ? COLOUR_ACCENT : COLOUR_HOVERED);
    const SDL_FRect knob = is_on ? cut_right(&track, 16) : cut_left(&track, 16);
    ui_fill(ui, inset(knob, 2, 2), 6, is_on ? COLOUR_WELL : COLOUR_QUIET);
    return ui_interaction(ui, area).was_clicked;
}

/* Rounds to a power of ten near a thousandth of the range, to be copied into a script. */
static float value_at(float share, struct slider_range range)
{
    const double span = (double)range.high - range.low;
    const double step = fmax(pow(10, ceil(log10(fabs(span) / 1000))), range.is_whole ? 1 : 1e-30);
    if (!range.is_unbounded && (share <= 0 || share >= 1))
        return share <= 0 ? range.low : range.high;
    const float value = (float)(round((range.low + span * share) / step) * step);
    return range.is_unbounded
               ? value
               : clamp(value, fminf(range.low, range.high), fmaxf(range.low, range.high));
}

static void draw_level(struct ui *ui, SDL_FRect area, float value, struct slider_range range)
{
    const float zero = clamp(range.low / (range.low - range.high), 0, 1);
    const float share = clamp((value - range.low) / (range.high - range.low), 0, 1);
    ui_fill(ui,
            (SDL_FRect){area.x + area.w * fminf(zero, share), area.y, area.w * fabsf(share - zero),
                        area.h},
            zero == 0 ? ROUNDING : 1, COLOUR_SELECTED);
    const float mark = clamp(area.w * share - 1, 2, area.w - 4);
    ui_fill(ui, (SDL_FRect){area.x + mark, area.y + area.h - 4, 2, 4}, 0, COLOUR_ACCENT);
}

bool ui_slider(struct ui *ui, SDL_FRect area, const char *label, float *value,
               struct slider_range range)
{
    const struct interaction interaction = ui_interaction(ui, area);
    const float before = *value;
    if (interaction.was_dragged)
        *value = value_at((ui->mouse.at.x - area.x) / area.w, range);
    ui_fill(ui, area, ROUNDING, interaction.is_hovered ? COLOUR_HOVERED : COLOUR_CONTROL);
    draw_level(ui, area, *value, range);

    char number[FIGURE_SIZE];
    format_number(number, *value, 4);
    area = inset(area, 8, 0);
    ui_text(ui, area, number, STYLE(TEXT, TEXT, RIGHT));
    cut_right(&area, ui_text_width(ui, FACE_TEXT, number) + GAP);
    ui_text(ui, area, label, STYLE(TEXT, TEXT, LEFT));
    return *value != before;
}

static SDL_FRect scroll_track(SDL_FRect area)
{
    return inset(cut_right(&area, MARGIN - 2), 0, 2);
}

SDL_FRect ui_scroll_begin(struct ui *ui, struct scroll *scroll, SDL_FRect area)
{
    ui_clip(ui, area);
    if (ui_interaction(ui, area).is_hovered)
        scroll->offset -= ui->mouse.wheel * 2 * ROW_HEIGHT;
    if (ui_interaction(ui, scroll_track(area)).was_dragged)
        scroll->offset += ui->mouse.moved.y * scroll->height / area.h;
    scroll->offset = clamp(scroll->offset, 0, scroll->height - area.h);
    area.y -= scroll->offset;
    return inset(area, MARGIN, 0);
}

void ui_scroll_end(struct ui *ui, struct scroll *scroll, SDL_FRect area, SDL_FRect rest)
{
    scroll->height = rest.y + scroll->offset - area.y;
    if (scroll->height > area.h + 1) {
        SDL_FRect thumb = inset(scroll_track(area), 4, 0);
        const float length = fmaxf(thumb.h * area.h / scroll->height, 16);
        thumb.y += (thumb.h - length) * scroll->offset / (scroll->height - area.h);
        thumb.h = length;
        const bool is_hovered = ui_interaction(ui, scroll_track(area)).is_hovered;
        ui_fill(ui, thumb, 2, faded(COLOUR_QUIET, is_hovered ? 1 : 0.45F));
    }
    ui_clip(ui, ui->window);
}
