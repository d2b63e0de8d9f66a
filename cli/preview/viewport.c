#include "cli/preview/viewport.h"

#include "cli/common/members.h"

#define HANDLE_RADIUS 7.0F
#define DEGREES_PER_POINT 0.35F
#define ZOOM_PER_NOTCH 1.15F

void viewport_place(struct viewport *viewport, const struct ui *ui, SDL_FRect area)
{
    viewport->area = area;
    viewport->pixels = ui_pixels(ui, area);
    rig_set_aspect(&viewport->rig,
                   (float)SDL_max(viewport->pixels.w, 1) / (float)SDL_max(viewport->pixels.h, 1));
}

/* Points in the window per unit of the world, at a distance of 1. */
static float magnification(const struct viewport *viewport)
{
    return viewport->area.h / (2 * slope_of(viewport->rig.view.fov));
}

bool viewport_to_window(const struct viewport *viewport, struct vec3 point, SDL_FPoint *shown)
{
    const struct camera_axes axes = orbit_axes(&viewport->rig.view);
    const struct vec3 offset = vec3_subtract(point, viewport->rig.view.target);
    const float depth = viewport->rig.view.distance +
                        (orbit_is_flat(&viewport->rig.view) ? 0 : vec3_dot(offset, axes.forward));
    if (!(depth > viewport->rig.view.distance * 0.02F))
        return false;
    const float scale = magnification(viewport) / depth;
    *shown = centre_of(viewport->area);
    shown->x += vec3_dot(offset, axes.right) * scale;
    shown->y -= vec3_dot(offset, axes.up) * scale;
    return true;
}

static struct vec3 emitter_position(const struct player *player)
{
    const struct logged_input *move = input_log_find(&player->input_log, INPUT_MOVE, NULL);
    return move ? vec3_at(move->values) : (struct vec3){0};
}

static bool find_handle(const struct viewport *viewport, const struct player *player,
                        SDL_FPoint *at)
{
    return player->scene.count > 0 && viewport_to_window(viewport, emitter_position(player), at);
}

static bool is_on_handle(const struct ui *ui, SDL_FPoint handle)
{
    return contains(around(handle, HANDLE_RADIUS + 5), ui->mouse.at);
}

void viewport_draw_handle(const struct viewport *viewport, struct ui *ui,
                          const struct player *player)
{
    SDL_FPoint at;
    if (!ui_interaction(ui, viewport->area).is_hovered || !find_handle(viewport, player, &at))
        return;
    const bool is_lit = ui->mouse.button ? viewport->drag == DRAG_EMITTER : is_on_handle(ui, at);
    ui_arc(ui, at, HANDLE_RADIUS, 1, 3.5F, faded(COLOUR_BLACK, 0.35F));
    ui_arc(ui, at, HANDLE_RADIUS, 1, 1.5F, is_lit ? COLOUR_ACCENT : faded(COLOUR_WHITE, 0.7F));
}

static void begin_drag(struct viewport *viewport, const struct ui *ui, const struct player *player)
{
    const bool is_left = ui->mouse.button == SDL_BUTTON_LEFT;
    const SDL_Keymod keys = SDL_GetModState();
    SDL_FPoint handle = ui->mouse.at;
    const bool is_gripped = find_handle(viewport, player, &handle) && is_on_handle(ui, handle);
    viewport->grip = is_gripped ? (SDL_FPoint){handle.x - ui->mouse.at.x, handle.y - ui->mouse.at.y}
                                : (SDL_FPoint){0, 0};
    if (!is_left || keys & KMOD_SHIFT)
        viewport->drag = DRAG_PAN;
    else if (is_gripped || keys & KMOD_CTRL)
        viewport->drag = DRAG_EMITTER;
    else
        viewport->drag = orbit_is_flat(&viewport->rig.view) ? DRAG_PAN : DRAG_ORBIT;
}

static void drag_camera(struct viewport *viewport, const struct mouse *mouse)
{
    if (viewport->drag == DRAG_ORBIT)
        rig_turn(&viewport->rig, -mouse->moved.x * DEGREES_PER_POINT,
                 mouse->moved.y * DEGREES_PER_POINT);
    else
        rig_pan(&viewport->rig, -mouse->moved.x / viewport->area.h,
                mouse->moved.y / viewport->area.h);
}

/* To the right and up, in heights of the picture. */
static SDL_FPoint from_centre(const struct viewport *viewport, SDL_FPoint at)
{
    const SDL_FPoint centre = centre_of(viewport->area);
    return (SDL_FPoint){(at.x - centre.x) / viewport->area.h, (centre.y - at.y) / viewport->area.h};
}

/* A flat view zooms about the mouse, as a 2D editor does. */
static void zoom(struct viewport *viewport, const struct mouse *mouse)
{
    const float factor = powf(ZOOM_PER_NOTCH, -mouse->wheel);
    const SDL_FPoint offset = from_centre(viewport, mouse->at);
    if (orbit_is_flat(&viewport->rig.view))
        rig_zoom_about(&viewport->rig, factor, offset.x, offset.y);
    else
        rig_zoom(&viewport->rig, factor);
}

static void send_point(const struct viewport *viewport, struct player *player, SDL_FPoint at,
                       enum input_kind kind, const char *name, size_t count)
{
    struct vec3 point = emitter_position(player);
    const SDL_FPoint offset = from_centre(viewport, at);
    if (orbit_unproject(&viewport->rig.view, offset.x, offset.y, &point))
        player_input(player, kind, name, (float[]){point.x, point.y, point.z}, count);
}

/* Not while paused or replaying, when a passing mouse would overwrite the recorded inputs. */
static void move_pointer(const struct viewport *viewport, struct player *player, SDL_FPoint at)
{
    if (player->scene.count == 0 || player->is_paused || player_is_in_the_past(player) ||
        player_is_catching_up(player))
        return;
    const mote_member *pointer =
        mote_effect_find(player->scene.effects[0], MOTE_MEMBER_PARAM, POINTER_PARAM);
    if (pointer && member_follows_pointer(pointer))
        send_point(viewport, player, at, INPUT_PARAM, POINTER_PARAM, pointer->values);
}

void viewport_follow_mouse(struct viewport *viewport, const struct ui *ui, struct player *player)
{
    const struct mouse *mouse = &ui->mouse;
    const bool is_hovered = !ui->is_mouse_captured && ui_interaction(ui, viewport->area).is_hovered;
    const bool has_moved = mouse->moved.x != 0 || mouse->moved.y != 0;
    if (!mouse->button || mouse->was_pressed)
        viewport->drag = DRAG_NOTHING;
    if (is_hovered && mouse->was_pressed)
        begin_drag(viewport, ui, player);
    if (is_hovered && mouse->wheel != 0)
        zoom(viewport, mouse);

    if (viewport->drag == DRAG_EMITTER && (has_moved || mouse->was_pressed))
        send_point(viewport, player,
                   (SDL_FPoint){mouse->at.x + viewport->grip.x, mouse->at.y + viewport->grip.y},
                   INPUT_MOVE, "", 3);
    else if (viewport->drag != DRAG_NOTHING && has_moved)
        drag_camera(viewport, mouse);
    else if (is_hovered && has_moved)
        move_pointer(viewport, player, mouse->at);
}
