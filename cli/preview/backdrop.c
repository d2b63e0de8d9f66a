#include "cli/preview/backdrop.h"

enum { SEGMENTS = 12 }; /* of a line, which fades along its length */

#define FAINTEST 0.25F

#define COLOUR_X_AXIS COLOUR(0xd0605c)
#define COLOUR_Y_AXIS COLOUR(0x6cb868)
#define COLOUR_Z_AXIS COLOUR(0x5c88d8)

struct backdrop backdrop_of(const struct background *background)
{
    if (!background || background->is_transparent)
        return (struct backdrop){.kind = background ? BACKDROP_CHEQUERED : BACKDROP_DARK};
    const uint8_t *rgb = background->colour;
    return (struct backdrop){BACKDROP_CUSTOM, {rgb[0], rgb[1], rgb[2], SDL_ALPHA_OPAQUE}};
}

void backdrop_cycle(struct backdrop *backdrop)
{
    backdrop->kind = (backdrop->kind + 1) % (BACKDROP_CUSTOM + (backdrop->custom.a != 0));
}

SDL_Color backdrop_colour(struct backdrop backdrop)
{
    if (backdrop.kind == BACKDROP_CUSTOM)
        return backdrop.custom;
    return backdrop.kind == BACKDROP_LIGHT ? COLOUR(0xdcdfe4) : COLOUR(0x0c0d10);
}

SDL_Color backdrop_line_colour(struct backdrop backdrop)
{
    const SDL_Color behind = backdrop_colour(backdrop);
    const bool is_dark =
        backdrop.kind != BACKDROP_CHEQUERED && behind.r + 2 * behind.g + behind.b < 4 * 128;
    return is_dark ? COLOUR(0xaab4c8) : COLOUR(0x1c2230);
}

/* The grid is a disc under the camera's target, and fades out towards its edge. */
static float grid_radius(const struct viewport *viewport)
{
    return orbit_height(&viewport->rig.view) * 1.1F;
}

/* The distance between fine lines, such that 8 to 80 lie on each side. Every tenth is bold. */
static float fine_spacing(const struct viewport *viewport)
{
    return powf(10, floorf(log10f(grid_radius(viewport) / 8)));
}

/* From 1 to 0: the fine lines are gone by the time that the bold ones take their place. */
static float fine_strength(const struct viewport *viewport)
{
    return clamp(1 - log10f(grid_radius(viewport) / fine_spacing(viewport) / 8), 0, 1);
}

float grid_spacing(const struct viewport *viewport)
{
    return fine_spacing(viewport) * (fine_strength(viewport) > FAINTEST ? 1 : 10);
}

/* For the line that is `number` fine spacings from the axis. It is clear if that is too faint. */
static SDL_Color line_colour(const struct viewport *viewport, float number, SDL_Color ink,
                             SDL_Color axis)
{
    const float strength = fine_strength(viewport) + (fmodf(number, 10) == 0 ? 1.0F : 0.0F);
    return number == 0 ? faded(axis, 0.5F) : faded(ink, strength > FAINTEST ? 0.19F * strength : 0);
}

/* In a flat view the grid is on the XY plane, and fills the viewport. */
static void draw_flat_lines(struct ui *ui, const struct viewport *viewport, bool are_upright,
                            SDL_Color ink)
{
    const struct orbit *view = &viewport->rig.view;
    const SDL_FRect area = viewport->area;
    const float fine = fine_spacing(viewport);
    const float nearest = roundf((are_upright ? view->target.x : view->target.y) / fine);
    const int lines =
        (int)(orbit_height(view) * (are_upright ? viewport->rig.aspect : 1) / 2 / fine) + 1;
    for (int i = -lines; i <= lines; i++) {
        const float number = nearest + (float)i;
        SDL_FPoint at;
        if (!viewport_to_window(viewport, (struct vec3){number * fine, number * fine, 0}, &at))
            continue;
        ui_fill(ui,
                are_upright ? (SDL_FRect){at.x - 0.5F, area.y, 1, area.h}
                            : (SDL_FRect){area.x, at.y - 0.5F, area.w, 1},
                0,
                line_colour(viewport, number, faded(ink, 0.55F),
                            are_upright ? COLOUR_Y_AXIS : COLOUR_X_AXIS));
    }
}

/* `along` is the X or Z axis. `middle` is the line's nearest point to the grid's centre. */
static void draw_line(struct ui *ui, const struct viewport *viewport, struct vec3 middle,
                      struct vec3 along, SDL_Color colour)
{
    const struct vec3 centre = {viewport->rig.view.target.x, 0, viewport->rig.view.target.z};
    const float radius = grid_radius(viewport);
    const float offset = fminf(vec3_distance(middle, centre) / radius, 1);
    const float half_length = radius * sqrtf(1 - offset * offset);
    SDL_FPoint ends[2] = {{0}};
    SDL_Color colours[2] = {{0}};
    bool was_seen = false;
    for (int i = 0; i <= SEGMENTS; i++) {
        const struct vec3 point =
            vec3_along(middle, along, half_length * (2 * (float)i / SEGMENTS - 1));
        const bool is_seen = viewport_to_window(viewport, point, &ends[1]);
        ends[1] = ui_scaled(ui, ends[1]);
        colours[1] = faded(colour, clamp(1 - vec3_distance(point, centre) / radius, 0, 1));
        if (is_seen && was_seen)
            mesh_line(&ui->mesh, ends, colours, ui->scale);
        ends[0] = ends[1];
        colours[0] = colours[1];
        was_seen = is_seen;
    }
}

static void draw_lines(struct ui *ui, const struct viewport *viewport, struct vec3 along,
                       SDL_Color ink, SDL_Color axis)
{
    const struct vec3 across = {along.z, 0, along.x};
    const float fine = fine_spacing(viewport);
    const float lines = grid_radius(viewport) / fine;
    const float nearest = roundf(vec3_dot(viewport->rig.view.target, across) / fine);
    const struct vec3 base =
        vec3_along((struct vec3){0}, along, vec3_dot(viewport->rig.view.target, along));
    /* Seen edge on, the lines would pile up into a bright band. */
    ink =
        faded(ink, clamp(6 * fabsf(orbit_eye(&viewport->rig.view).y) / viewport->rig.view.distance,
                         0.1F, 1));
    for (int i = -(int)lines; i <= (int)lines; i++) {
        const float number = nearest + (float)i;
        const SDL_Color colour = line_colour(viewport, number, ink, axis);
        if (colour.a > 0)
            draw_line(ui, viewport, vec3_along(base, across, number * fine), along, colour);
    }
}

void draw_backdrop(struct ui *ui, const struct viewport *viewport, struct backdrop backdrop,
                   bool has_grid)
{
    if (backdrop.kind == BACKDROP_CHEQUERED)
        ui_chequer(ui, viewport->area, 16);
    if (!has_grid)
        return;
    const SDL_Color ink = backdrop_line_colour(backdrop);
    if (orbit_is_flat(&viewport->rig.view)) {
        draw_flat_lines(ui, viewport, false, ink);
        draw_flat_lines(ui, viewport, true, ink);
    } else {
        draw_lines(ui, viewport, (struct vec3){1, 0, 0}, ink, COLOUR_X_AXIS);
        draw_lines(ui, viewport, (struct vec3){0, 0, 1}, ink, COLOUR_Z_AXIS);
    }
}
