#include "cli/ui/colour_picker.h"

#include "cli/common/maths.h"
#include "cli/ui/widgets.h"

#include <stdio.h>

enum { FIELD_HEIGHT = 96, BAR_HEIGHT = 14 };

/* All from 0 to 1. */
struct hsv {
    float hue, saturation, value;
};

static void to_rgb(struct hsv from, float rgb[3])
{
    for (size_t i = 0; i < 3; i++) {
        const float sector = fmodf(5 - 2 * (float)i + from.hue * 6, 6);
        rgb[i] = from.value * (1 - from.saturation * clamp(fminf(sector, 4 - sector), 0, 1));
    }
}

static struct hsv to_hsv(const float rgb[3], const struct colour_picker *last)
{
    size_t top = rgb[1] > rgb[0];
    top = rgb[2] > rgb[top] ? 2 : top;
    const float chroma = rgb[top] - fminf(rgb[0], fminf(rgb[1], rgb[2]));
    struct hsv result = {last->hue, rgb[top] > 0 ? chroma / rgb[top] : last->saturation, rgb[top]};
    if (chroma <= 0)
        return result;
    const float sector = 2 * (float)top + (rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / chroma;
    /* Rounding must not make the marker wander, or jump from one red end to the other. */
    if (fabsf(remainderf(sector / 6 - last->hue, 1)) * chroma > 1e-4F)
        result.hue = fmodf(sector + 6, 6) / 6;
    return result;
}

static SDL_Color to_bytes(const float rgb[3], float alpha)
{
    return (SDL_Color){(Uint8)(clamp(rgb[0], 0, 1) * 255), (Uint8)(clamp(rgb[1], 0, 1) * 255),
                       (Uint8)(clamp(rgb[2], 0, 1) * 255), (Uint8)(clamp(alpha, 0, 1) * 255)};
}

static SDL_Color hue_colour(float hue)
{
    float rgb[3];
    to_rgb((struct hsv){hue, 1, 1}, rgb);
    return to_bytes(rgb, 1);
}

static void fill_across(struct ui *ui, SDL_FRect area, SDL_Color left, SDL_Color right)
{
    ui_gradient(ui, area, (SDL_Color[]){left, right, right, left});
}

/* `across` and `up` place the marker, from 0 to 1. With a null `up` it only moves sideways. */
static bool drag_marker(struct ui *ui, SDL_FRect area, float *across, float *up)
{
    const bool is_moved = ui_interaction(ui, area).was_dragged;
    if (is_moved)
        *across = clamp((ui->mouse.at.x - area.x) / area.w, 0, 1);
    if (is_moved && up)
        *up = 1 - clamp((ui->mouse.at.y - area.y) / area.h, 0, 1);
    const SDL_FPoint at = {area.x + area.w * clamp(*across, 0, 1),
                           area.y + area.h * (up ? 1 - clamp(*up, 0, 1) : 0.5F)};
    ui_arc(ui, at, 5, 1, 4, faded(COLOUR_BLACK, 0.5F));
    ui_arc(ui, at, 5, 1, 2, COLOUR_WHITE);
    return is_moved;
}

static bool pick_rgb(struct ui *ui, SDL_FRect *area, struct colour_picker *picker, float rgb[3])
{
    struct hsv hsv = to_hsv(rgb, picker);
    cut_top(area, GAP);
    const SDL_FRect field = cut_top(area, FIELD_HEIGHT);
    const SDL_Color clear = faded(COLOUR_BLACK, 0);
    fill_across(ui, field, COLOUR_WHITE, hue_colour(hsv.hue));
    ui_gradient(ui, field, (SDL_Color[]){clear, clear, COLOUR_BLACK, COLOUR_BLACK});

    cut_top(area, GAP);
    const SDL_FRect hues = cut_top(area, BAR_HEIGHT);
    SDL_FRect rest = hues;
    for (int i = 0; i < 6; i++)
        fill_across(ui, cut_left(&rest, hues.w / 6), hue_colour((float)i / 6),
                    hue_colour((float)(i + 1) / 6));

    bool is_moved = drag_marker(ui, field, &hsv.saturation, &hsv.value);
    is_moved = drag_marker(ui, hues, &hsv.hue, NULL) || is_moved;
    picker->hue = hsv.hue;
    picker->saturation = hsv.saturation;
    if (is_moved)
        to_rgb(hsv, rgb);
    return is_moved;
}

static bool pick_alpha(struct ui *ui, SDL_FRect *area, float rgba[4])
{
    cut_top(area, GAP);
    const SDL_FRect bar = cut_top(area, BAR_HEIGHT);
    ui_chequer(ui, bar, BAR_HEIGHT / 2.0F);
    fill_across(ui, bar, to_bytes(rgba, 0), to_bytes(rgba, 1));
    return drag_marker(ui, bar, &rgba[3], NULL);
}

static void show_numbers(struct ui *ui, SDL_FRect row, const float *colour, size_t count)
{
    const float width = row.w / (float)count;
    for (size_t i = 0; i < count; i++) {
        char text[64];
        snprintf(text, sizeof text, "%c %.2f", "RGBA"[i], colour[i]);
        ui_text(ui, cut_left(&row, width), text, STYLE(SMALL, QUIET, CENTRE));
    }
}

bool ui_colour_picker(struct ui *ui, SDL_FRect *area, const char *label,
                      struct colour_picker *picker, float *colour, size_t count)
{
    SDL_FRect row = cut_top(area, ROW_HEIGHT);
    ui_fill(ui, row, ROUNDING, COLOUR_CONTROL);
    if (ui_invisible_button(ui, row))
        picker->is_open = !picker->is_open;
    SDL_FRect swatch = inset(cut_right(&row, 58), 5, 5);
    ui_text(ui, inset(row, 8, 0), label, STYLE(TEXT, TEXT, LEFT));
    ui_chequer(ui, swatch, swatch.h / 2);
    ui_fill(ui, cut_left(&swatch, swatch.w / 2), 0, to_bytes(colour, 1));
    ui_fill(ui, swatch, 0, to_bytes(colour, count == 4 ? colour[3] : 1));
    if (!picker->is_open)
        return false;

    bool is_changed = pick_rgb(ui, area, picker, colour);
    is_changed = (count == 4 && pick_alpha(ui, area, colour)) || is_changed;
    /* Finer than the eye can tell, and tidy when saved into a script. */
    for (size_t i = 0; is_changed && i < count; i++)
        colour[i] = roundf(colour[i] * 1000) / 1000;
    show_numbers(ui, cut_top(area, ROW_HEIGHT - 2), colour, count);
    return is_changed;
}
