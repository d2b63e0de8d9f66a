#include "cli/preview/backdrop.h"

enum { STRETCHES = 12 }; /* of a line, which fades along its length */

#define FAINTEST 0.25F

SDL_Color backdrop_colour(enum backdrop backdrop)
{
    return backdrop == BACKDROP_LIGHT ? COLOUR(0xdcdfe4) : COLOUR(0x0c0d10);
}

SDL_Color backdrop_ink(enum backdrop backdrop)
{
    return backdrop == BACKDROP_DARK ? COLOUR(0xaab4c8) : COLOUR(0x1c2230);
}

/* The grid is a disc under the camera's target, and fades out towards its edge. */
static float grid_radius(const struct stage *stage)
{
    return stage->view.distance * orbit_slope(&stage->view) * 2.2F;
}

/* Of the fine lines, which number from 8 to 80 on each side. Every tenth is bold. */
static float fine_spacing(const struct stage *stage)
{
    return powf(10, floorf(log10f(grid_radius(stage) / 8)));
}

/* From 1 to 0: the fine lines are gone by the time that the bold ones take their place. */
static float fine_strength(const struct stage *stage)
{
    return clamp(1 - log10f(grid_radius(stage) / fine_spacing(stage) / 8), 0, 1);
}

float grid_spacing(const struct stage *stage)
{
    return fine_spacing(stage) * (fine_strength(stage) > FAINTEST ? 1 : 10);
}

/* `along` is the X or Z axis. The line passes through `middle`, its point nearest the centre. */
static void draw_line(struct ui *ui, const struct stage *stage, vector middle, vector along,
                      SDL_Color colour)
{
    const vector centre = {stage->view.target.x, 0, stage->view.target.z};
    const float radius = grid_radius(stage);
    const float offset = fminf(vector_distance(middle, centre) / radius, 1);
    const float half_length = radius * sqrtf(1 - offset * offset);
    SDL_FPoint ends[2] = {{0}};
    SDL_Color colours[2] = {{0}};
    bool was_seen = false;
    for (int i = 0; i <= STRETCHES; i++) {
        const vector point =
            vector_along(middle, along, half_length * (2 * (float)i / STRETCHES - 1));
        const bool is_seen = stage_project(stage, point, &ends[1]);
        ends[1] = (SDL_FPoint){ends[1].x * ui->scale, ends[1].y * ui->scale};
        colours[1] = faded(colour, clamp(1 - vector_distance(point, centre) / radius, 0, 1));
        if (is_seen && was_seen)
            mesh_line(&ui->shapes, ends, colours, ui->scale);
        ends[0] = ends[1];
        colours[0] = colours[1];
        was_seen = is_seen;
    }
}

static void draw_lines(struct ui *ui, const struct stage *stage, vector along, SDL_Color ink,
                       SDL_Color axis)
{
    const vector across = {along.z, 0, along.x};
    const float fine = fine_spacing(stage);
    const float lines = grid_radius(stage) / fine;
    const float nearest = roundf(vector_dot(stage->view.target, across) / fine);
    const vector base = vector_along((vector){0}, along, vector_dot(stage->view.target, along));
    /* Seen edge on, the lines would pile up into a bright band. */
    ink = faded(ink, clamp(6 * fabsf(orbit_eye(&stage->view).y) / stage->view.distance, 0.1F, 1));
    for (int i = -(int)lines; i <= (int)lines; i++) {
        const float number = nearest + (float)i;
        const float strength = fine_strength(stage) + (fmodf(number, 10) == 0 ? 1.0F : 0.0F);
        if (strength > FAINTEST)
            draw_line(ui, stage, vector_along(base, across, number * fine), along,
                      number == 0 ? faded(axis, 0.5F) : faded(ink, 0.19F * strength));
    }
}

void draw_backdrop(struct ui *ui, const struct stage *stage, enum backdrop backdrop, bool has_grid)
{
    if (backdrop == BACKDROP_CHEQUERED)
        ui_chequer(ui, stage->area, 16);
    if (!has_grid)
        return;
    draw_lines(ui, stage, (vector){1, 0, 0}, backdrop_ink(backdrop), COLOUR(0xd0605c));
    draw_lines(ui, stage, (vector){0, 0, 1}, backdrop_ink(backdrop), COLOUR(0x5c88d8));
}
