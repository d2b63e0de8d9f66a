/* The base of an immediate-mode interface: the mouse, shapes and text. Lengths are in points.
 *
 * Widgets have no identities. A drag belongs to whatever lies under the point where it began. */
#pragma once

#include "cli/ui/font.h"
#include "cli/ui/rectangle.h"
#include "cli/ui/theme.h"

struct mouse {
    SDL_FPoint at, pressed_at;
    SDL_FPoint moved; /* since the last frame, like the next three */
    float wheel;
    bool was_pressed, was_released;
    Uint8 button; /* the one that is down or was just released, or 0 */
    bool is_in_window;
};

struct ui {
    struct fonts fonts;
    struct mesh mesh;
    struct mouse mouse;
    float scale;       /* pixels in a point */
    float event_scale; /* points in one of the window's own units */
    SDL_FRect window, clip;
    bool is_mouse_captured; /* by a panel, so far in this frame */
    char tooltip[128];
    SDL_FRect tooltip_owner;
};

struct interaction {
    bool is_hovered, is_held, was_clicked, was_right_clicked;
    bool was_dragged; /* held, and the mouse was pressed or has moved since the last frame */
};

enum alignment { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT };

struct text_style {
    enum face face;
    SDL_Color colour;
    enum alignment alignment;
};

#define STYLE(face, colour, alignment) \
    ((struct text_style){FACE_##face, COLOUR_##colour, ALIGN_##alignment})

/* True if a button changed, after which a frame must pass before the next event. */
bool ui_take_event(struct ui *ui, const SDL_Event *event);

/* The size is in pixels. */
void ui_begin(struct ui *ui, int width, int height, float scale);
void ui_end(struct ui *ui);

/* From points to pixels. */
SDL_FPoint ui_scaled(const struct ui *ui, SDL_FPoint point);
SDL_Rect ui_pixels(const struct ui *ui, SDL_FRect area);

void ui_clip(struct ui *ui, SDL_FRect area);
bool ui_is_in_sight(const struct ui *ui, SDL_FRect area); /* judging by its rows alone */
struct interaction ui_interaction(const struct ui *ui, SDL_FRect area);

void ui_fill(struct ui *ui, SDL_FRect area, float radius, SDL_Color colour);
void ui_gradient(struct ui *ui, SDL_FRect area, const SDL_Color corners[4]);
void ui_chequer(struct ui *ui, SDL_FRect area, float side);
void ui_arc(struct ui *ui, SDL_FPoint centre, float radius, float turns, float width,
            SDL_Color colour);

/* A panel that floats over the viewport, and hides the mouse from it. */
void ui_card(struct ui *ui, SDL_FRect area, SDL_Color edge);

float ui_span_width(struct ui *ui, enum face face, const char *start, const char *end);
float ui_text_width(struct ui *ui, enum face face, const char *text);

/* One line, cut short with an ellipsis if need be. */
void ui_text(struct ui *ui, SDL_FRect area, const char *text, struct text_style style);

float ui_paragraph_height(struct ui *ui, enum face face, const char *text, float width);

/* Wraps the text into as many lines as it needs, which it cuts from the top of `area`. */
void ui_paragraph(struct ui *ui, SDL_FRect *area, const char *text, struct text_style style);
