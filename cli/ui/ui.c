#include "cli/ui/ui.h"

#include "cli/common/maths.h"

#include <string.h>

#define ELLIPSIS "\xe2\x80\xa6"

static void move_mouse(struct ui *ui, int x, int y)
{
    struct mouse *mouse = &ui->mouse;
    const SDL_FPoint to = {(float)x * ui->event_scale, (float)y * ui->event_scale};
    mouse->moved.x += to.x - mouse->at.x;
    mouse->moved.y += to.y - mouse->at.y;
    mouse->at = to;
    mouse->is_in_window = true;
}

/* A second button is ignored while the first is down. */
static bool take_button(struct ui *ui, const SDL_MouseButtonEvent *event)
{
    struct mouse *mouse = &ui->mouse;
    move_mouse(ui, event->x, event->y);
    if (event->state == SDL_PRESSED && !mouse->button) {
        mouse->button = event->button;
        mouse->pressed_at = mouse->at;
        mouse->moved = (SDL_FPoint){0, 0};
        mouse->was_pressed = true;
    }
    mouse->was_released = event->state == SDL_RELEASED && event->button == mouse->button;
    return mouse->was_pressed || mouse->was_released;
}

bool ui_take_event(struct ui *ui, const SDL_Event *event)
{
    if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP)
        return take_button(ui, &event->button);
    if (event->type == SDL_MOUSEMOTION)
        move_mouse(ui, event->motion.x, event->motion.y);
    else if (event->type == SDL_MOUSEWHEEL && !ui->mouse.button)
        ui->mouse.wheel += event->wheel.preciseY;
    else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_LEAVE)
        ui->mouse.is_in_window = false;
    return false;
}

void ui_begin(struct ui *ui, int width, int height, float scale)
{
    fonts_prepare(&ui->fonts, scale);
    ui->scale = scale;
    ui->window = (SDL_FRect){0, 0, (float)width / scale, (float)height / scale};
    ui->clip = ui->window;
    ui->is_mouse_captured = false;
    ui->tooltip[0] = '\0';
    mesh_begin(&ui->mesh, ui_pixels(ui, ui->window));
}

static void draw_tooltip(struct ui *ui)
{
    const float width = ui_text_width(ui, FACE_SMALL, ui->tooltip) + 18;
    const float left = centre_of(ui->tooltip_owner).x - width / 2;
    const float above = ui->tooltip_owner.y - 24 - GAP;
    const float below = ui->tooltip_owner.y + ui->tooltip_owner.h + GAP;
    const SDL_FRect area = {clamp(left, GAP, ui->window.w - width - GAP),
                            above >= 0 ? above : below, width, 24};
    ui_card(ui, area, COLOUR_HOVERED);
    ui_text(ui, area, ui->tooltip, STYLE(SMALL, TEXT, CENTRE));
}

void ui_end(struct ui *ui)
{
    ui_clip(ui, ui->window);
    if (ui->tooltip[0] && ui->fonts.faces[FACE_SMALL])
        draw_tooltip(ui);
    const struct mouse old = ui->mouse;
    ui->mouse = (struct mouse){.at = old.at,
                               .pressed_at = old.pressed_at,
                               .button = old.was_released ? 0 : old.button,
                               .is_in_window = old.is_in_window};
}

/* Edges fall on whole pixels, so that they are sharp at any scale. */
static SDL_FRect snap(const struct ui *ui, SDL_FRect area)
{
    const float left = roundf(area.x * ui->scale);
    const float top = roundf(area.y * ui->scale);
    return (SDL_FRect){left, top, fmaxf(roundf((area.x + area.w) * ui->scale) - left, 0),
                       fmaxf(roundf((area.y + area.h) * ui->scale) - top, 0)};
}

SDL_FPoint ui_scaled(const struct ui *ui, SDL_FPoint point)
{
    return (SDL_FPoint){point.x * ui->scale, point.y * ui->scale};
}

SDL_Rect ui_pixels(const struct ui *ui, SDL_FRect area)
{
    const SDL_FRect pixels = snap(ui, area);
    return (SDL_Rect){(int)pixels.x, (int)pixels.y, (int)pixels.w, (int)pixels.h};
}

void ui_clip(struct ui *ui, SDL_FRect area)
{
    ui->clip = area;
    mesh_clip(&ui->mesh, ui_pixels(ui, area));
}

bool ui_is_in_sight(const struct ui *ui, SDL_FRect area)
{
    return area.y < ui->clip.y + ui->clip.h && area.y + area.h > ui->clip.y;
}

struct interaction ui_interaction(const struct ui *ui, SDL_FRect area)
{
    const struct mouse *mouse = &ui->mouse;
    const bool is_over =
        mouse->is_in_window && contains(area, mouse->at) && contains(ui->clip, mouse->at);
    const bool was_pressed_here =
        mouse->button && contains(area, mouse->pressed_at) && contains(ui->clip, mouse->pressed_at);
    const bool was_clicked = was_pressed_here && is_over && mouse->was_released;
    const bool is_held = was_pressed_here && mouse->button == SDL_BUTTON_LEFT;
    return (struct interaction){
        .is_hovered = mouse->button ? was_pressed_here : is_over,
        .is_held = is_held,
        .was_dragged =
            is_held && (mouse->was_pressed || mouse->moved.x != 0 || mouse->moved.y != 0),
        .was_clicked = was_clicked && mouse->button == SDL_BUTTON_LEFT,
        .was_right_clicked = was_clicked && mouse->button == SDL_BUTTON_RIGHT,
    };
}

void ui_fill(struct ui *ui, SDL_FRect area, float radius, SDL_Color colour)
{
    if (!ui_is_in_sight(ui, area))
        return;
    if (radius > 0)
        mesh_rounded(&ui->mesh, snap(ui, area), radius * ui->scale, colour);
    else
        ui_gradient(ui, area, (SDL_Color[]){colour, colour, colour, colour});
}

void ui_gradient(struct ui *ui, SDL_FRect area, const SDL_Color corners[4])
{
    mesh_gradient(&ui->mesh, snap(ui, area), corners);
}

void ui_chequer(struct ui *ui, SDL_FRect area, float side)
{
    ui_fill(ui, area, 0, COLOUR(0x6e7076));
    for (int row = 0; (float)row * side < area.h; row++) {
        for (int column = row % 2; (float)column * side < area.w; column += 2) {
            const float x = (float)column * side;
            const float y = (float)row * side;
            ui_fill(ui,
                    (SDL_FRect){area.x + x, area.y + y, fminf(side, area.w - x),
                                fminf(side, area.h - y)},
                    0, COLOUR(0x8a8c92));
        }
    }
}

void ui_arc(struct ui *ui, SDL_FPoint centre, float radius, float turns, float width,
            SDL_Color colour)
{
    mesh_arc(&ui->mesh, ui_scaled(ui, centre), radius * ui->scale, turns, width * ui->scale,
             colour);
}

void ui_card(struct ui *ui, SDL_FRect area, SDL_Color edge)
{
    ui_fill(ui, area, ROUNDING + 2, edge);
    ui_fill(ui, inset(area, 1, 1), ROUNDING + 1, COLOUR_PANEL);
    ui->is_mouse_captured = ui->is_mouse_captured || ui_interaction(ui, area).is_hovered;
}

float ui_span_width(struct ui *ui, enum face face, const char *start, const char *end)
{
    float width = INFINITY;
    fonts_fit(&ui->fonts, face, start, (size_t)(end - start), &width);
    return width / ui->scale;
}

float ui_text_width(struct ui *ui, enum face face, const char *text)
{
    return ui_span_width(ui, face, text, text + strlen(text));
}

void ui_text(struct ui *ui, SDL_FRect area, const char *text, struct text_style style)
{
    if (!ui_is_in_sight(ui, area))
        return;
    const float room = area.w * ui->scale + 0.5F;
    float width = room;
    size_t length = fonts_fit(&ui->fonts, style.face, text, strlen(text), &width);
    SDL_FPoint at = ui_scaled(ui, (SDL_FPoint){area.x, centre_of(area).y});
    if (text[length]) {
        width = room - ui_text_width(ui, style.face, ELLIPSIS) * ui->scale;
        length = fonts_fit(&ui->fonts, style.face, text, length, &width);
        fonts_draw(&ui->fonts, style.face, ELLIPSIS, strlen(ELLIPSIS), &ui->mesh,
                   (SDL_FPoint){at.x + width, at.y}, style.colour);
    } else {
        at.x += (area.w * ui->scale - width) * (float)style.alignment / ALIGN_RIGHT;
    }
    fonts_draw(&ui->fonts, style.face, text, length, &ui->mesh, at, style.colour);
}

/* Breaks at the last space that fits, or failing that in the middle of a word. */
static size_t line_length(struct ui *ui, enum face face, const char *text, float room)
{
    float width = room * ui->scale;
    const size_t fitting = fonts_fit(&ui->fonts, face, text, strlen(text), &width);
    for (size_t length = fitting; length > 0; length--)
        if (!text[length] || text[length] == ' ')
            return length;
    return fitting > 0 ? fitting : strlen(text);
}

float ui_paragraph_height(struct ui *ui, enum face face, const char *text, float width)
{
    float height = 0;
    for (; *text; text += strspn(text, " ")) {
        text += line_length(ui, face, text, width);
        height += LINE_HEIGHT;
    }
    return height;
}

void ui_paragraph(struct ui *ui, SDL_FRect *area, const char *text, struct text_style style)
{
    for (; *text; text += strspn(text, " ")) {
        const size_t length = line_length(ui, style.face, text, area->w);
        const SDL_FRect line = cut_top(area, LINE_HEIGHT);
        if (ui_is_in_sight(ui, line))
            fonts_draw(&ui->fonts, style.face, text, length, &ui->mesh,
                       ui_scaled(ui, (SDL_FPoint){line.x, centre_of(line).y}), style.colour);
        text += length;
    }
}
