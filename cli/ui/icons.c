#include "cli/ui/icons.h"

#include <math.h>

#define STROKE 1.5F

enum { MAX_PARTS = 8 };

/* Points are from the icon's centre. */
struct icon_part {
    enum {
        NOTHING,
        BOX,      /* x, y, width, height */
        LINE,     /* two points */
        TRIANGLE, /* three points, clockwise */
        ARC       /* centre, radius, turns */
    } shape;
    float n[6];
};

/* clang-format off */
static const struct icon_part icons[][MAX_PARTS] = {
    [ICON_PLAY]       = {{TRIANGLE, {-4, -7, 7, 0, -4, 7}}},
    [ICON_PAUSE]      = {{BOX, {-5, -6, 4, 12}}, {BOX, {1, -6, 4, 12}}},
    [ICON_FORWARD]    = {{TRIANGLE, {-5, -5, 3, 0, -5, 5}}, {BOX, {3, -5, 2, 10}}},
    [ICON_BACK]       = {{TRIANGLE, {5, -5, 5, 5, -3, 0}}, {BOX, {-5, -5, 2, 10}}},
    [ICON_RESTART]    = {{ARC, {0, 1, 5.5F, -0.8F}}, {TRIANGLE, {0.5F, -8, 0.5F, -1, -4.5F, -4.5F}}},
    [ICON_BACKGROUND] = {{BOX, {-6, -6, 4, 4}}, {BOX, {2, -6, 4, 4}}, {BOX, {-2, -2, 4, 4}},
                         {BOX, {-6, 2, 4, 4}}, {BOX, {2, 2, 4, 4}}},
    [ICON_GRID]       = {{BOX, {-7, -3, 14, 1}}, {BOX, {-7, 2, 14, 1}},
                         {BOX, {-3, -7, 1, 14}}, {BOX, {2, -7, 1, 14}}},
    [ICON_FLOOR]      = {{TRIANGLE, {0, -5, 4.5F, -2.5F, -4.5F, -2.5F}},
                         {TRIANGLE, {4.5F, -2.5F, 0, 0, -4.5F, -2.5F}},
                         {TRIANGLE, {0, 0, 4.5F, 2.5F, -4.5F, 2.5F}},
                         {TRIANGLE, {4.5F, 2.5F, 0, 5, -4.5F, 2.5F}},
                         {LINE, {0, -5, 9, 0}}, {LINE, {9, 0, 0, 5}},
                         {LINE, {0, 5, -9, 0}}, {LINE, {-9, 0, 0, -5}}},
    [ICON_SUN]        = {{ARC, {0, 0, 2.8F, 1}}, {LINE, {0, -5, 0, -8}}, {LINE, {0, 5, 0, 8}},
                         {LINE, {4.3F, -2.5F, 7, -4}}, {LINE, {4.3F, 2.5F, 7, 4}},
                         {LINE, {-4.3F, -2.5F, -7, -4}}, {LINE, {-4.3F, 2.5F, -7, 4}}},
    [ICON_FRAME]      = {{BOX, {-7, -6, 5, 2}}, {BOX, {-7, -4, 2, 2}}, {BOX, {2, -6, 5, 2}},
                         {BOX, {5, -4, 2, 2}}, {BOX, {-7, 4, 5, 2}}, {BOX, {-7, 2, 2, 2}},
                         {BOX, {2, 4, 5, 2}}, {BOX, {5, 2, 2, 2}}},
    [ICON_CAMERA]     = {{BOX, {-8, -5, 16, 1}}, {BOX, {-8, 5, 16, 1}}, {BOX, {-8, -4, 1, 9}},
                         {BOX, {7, -4, 1, 9}}, {BOX, {-3, -7, 6, 2}}, {ARC, {0, 0.5F, 2.5F, 1}}},
    [ICON_SIDEBAR]    = {{BOX, {-7, -6, 9, 1}}, {BOX, {-7, 5, 9, 1}}, {BOX, {-7, -5, 1, 10}},
                         {BOX, {2, -6, 5, 12}}},
    [ICON_HELP]       = {{ARC, {0, -3, 3.2F, 0.25F}}, {ARC, {0, -3, 3.2F, -0.5F}},
                         {LINE, {0, -0.5F, 0, 3}}, {BOX, {-1, 5, 2, 2}}},
    [ICON_LAYERS]     = {{BOX, {-7, -6, 14, 2}}, {BOX, {-2, -1, 9, 2}}, {BOX, {-2, 4, 9, 2}},
                         {BOX, {-6, -4, 1, 9}}, {BOX, {-5, 0, 2, 1}}, {BOX, {-6, 5, 3, 1}}},
    [ICON_LOOP]       = {{LINE, {-6.25F, 1, -6.25F, -4.5F}}, {LINE, {-6.25F, -4, 3, -4}},
                         {TRIANGLE, {2.5F, -7.5F, 7.5F, -4, 2.5F, -0.5F}},
                         {LINE, {6.25F, -1, 6.25F, 4.5F}}, {LINE, {6.25F, 4, -3, 4}},
                         {TRIANGLE, {-2.5F, 7.5F, -7.5F, 4, -2.5F, 0.5F}}},
    [ICON_FLAT]       = {{BOX, {-5, -3, 2, 8}}, {TRIANGLE, {-4, -8, -0.5F, -3, -7.5F, -3}},
                         {BOX, {-5, 3, 8, 2}}, {TRIANGLE, {3, 0.5F, 8, 4, 3, 7.5F}}},
    [ICON_OVERDRAW]   = {{BOX, {-7, -7, 10, 1}}, {BOX, {-7, -6, 1, 9}}, {BOX, {-6, 2, 3, 1}},
                         {BOX, {2, -6, 1, 3}}, {BOX, {-3, -3, 6, 6}}, {BOX, {-3, 3, 10, 4}},
                         {BOX, {3, -3, 4, 6}}},
    [ICON_COMMAND]    = {{LINE, {-7, -5, -1.5F, 0.5F}}, {LINE, {-1.5F, -0.5F, -7, 5}},
                         {BOX, {0, 4, 7, 2}}},
    [ICON_FOLDED]     = {{TRIANGLE, {-2, -4, 3, 0, -2, 4}}},
    [ICON_UNFOLDED]   = {{TRIANGLE, {-4, -2, 4, -2, 0, 3}}},
    [ICON_TICK]       = {{LINE, {-4, 0, -0.7F, 3.3F}}, {LINE, {-1.5F, 3.3F, 4.3F, -3.3F}}},
};
/* clang-format on */

static void draw_part(struct ui *ui, const struct icon_part *part, SDL_FPoint centre,
                      SDL_Color colour)
{
    const float *n = part->n;
    const SDL_FPoint first = {centre.x + n[0], centre.y + n[1]};
    SDL_FPoint pixels[3];
    for (size_t i = 0; i < 3; i++)
        pixels[i] = ui_scaled(ui, (SDL_FPoint){centre.x + n[2 * i], centre.y + n[2 * i + 1]});
    switch (part->shape) {
    case NOTHING:
        break;
    case BOX:
        ui_fill(ui, (SDL_FRect){first.x, first.y, n[2], n[3]}, 0, colour);
        break;
    case LINE:
        mesh_line(&ui->mesh, pixels, (SDL_Color[]){colour, colour}, STROKE * ui->scale);
        break;
    case TRIANGLE:
        mesh_polygon(&ui->mesh, pixels, 3, colour);
        break;
    case ARC:
        ui_arc(ui, first, n[2], n[3], STROKE, colour);
        break;
    }
}

void draw_icon(struct ui *ui, enum icon icon, SDL_FPoint centre, SDL_Color colour)
{
    centre.x = roundf(centre.x * ui->scale) / ui->scale;
    centre.y = roundf(centre.y * ui->scale) / ui->scale;
    for (size_t i = 0; i < MAX_PARTS; i++)
        draw_part(ui, &icons[icon][i], centre, colour);
}
