#include "cli/preview/viewport.h"

#define HANDLE_RADIUS 7.0F
#define DEGREES_PER_POINT 0.35F
#define ZOOM_PER_NOTCH 1.15F

static float aspect_of(const struct stage *stage)
{
    return fmaxf(stage->area.w, 1) / fmaxf(stage->area.h, 1);
}

void stage_reframe(struct stage *stage, enum reframing how)
{
    if (stage->is_steered)
        return;
    const struct orbit fit = survey_frame(&stage->seen, stage->goal.fov, aspect_of(stage));
    if (how != REFRAME_IF_FAR_OFF ||
        (stage->seen.count > 0 && orbit_difference(&fit, &stage->goal) > 0.4F))
        stage->goal = fit;
    if (how == REFRAME_AT_ONCE)
        stage->view = fit;
}

void stage_place(struct stage *stage, SDL_FRect area)
{
    const bool is_resized = area.w != stage->area.w || area.h != stage->area.h;
    stage->area = area;
    if (is_resized)
        stage_reframe(stage, REFRAME_AT_ONCE);
}

mote_camera stage_camera(const struct stage *stage)
{
    return orbit_camera(&stage->view, aspect_of(stage));
}

/* Points on the stage for each unit across, at a distance of 1. */
static float magnification(const struct stage *stage)
{
    return stage->area.h / (2 * orbit_slope(&stage->view));
}

bool stage_project(const struct stage *stage, vector point, SDL_FPoint *shown)
{
    const struct axes frame = orbit_axes(&stage->view);
    const vector offset = vector_between(stage->view.target, point);
    const float depth = vector_dot(offset, frame.forward) + stage->view.distance;
    if (!(depth > stage->view.distance * 0.02F))
        return false;
    const float scale = magnification(stage) / depth;
    *shown = centre_of(stage->area);
    shown->x += vector_dot(offset, frame.right) * scale;
    shown->y -= vector_dot(offset, frame.up) * scale;
    return true;
}

/* The ground when looking down, and otherwise the upright plane that most nearly faces the eye. */
static vector working_plane(const struct orbit *view)
{
    const vector forward = orbit_axes(view).forward;
    if (fabsf(view->pitch) >= 30)
        return (vector){0, 1, 0};
    return fabsf(forward.x) > fabsf(forward.z) ? (vector){1, 0, 0} : (vector){0, 0, 1};
}

/* Moves *point, within its working plane, to lie under `at`. False if that is past the horizon. */
static bool unproject(const struct stage *stage, SDL_FPoint at, vector *point)
{
    const struct axes frame = orbit_axes(&stage->view);
    const SDL_FPoint centre = centre_of(stage->area);
    vector ray = vector_along(frame.forward, frame.right, (at.x - centre.x) / magnification(stage));
    ray = vector_along(ray, frame.up, (centre.y - at.y) / magnification(stage));
    const vector eye = orbit_eye(&stage->view);
    const vector normal = working_plane(&stage->view);
    const float depth = vector_dot(vector_between(eye, *point), normal) / vector_dot(ray, normal);
    if (!(depth > 0 && depth < stage->view.distance * 100))
        return false;
    const vector hit = vector_along(eye, ray, depth);
    /* Rounding would leave it just off the plane. */
    *point = vector_along(hit, normal, vector_dot(vector_between(hit, *point), normal));
    return true;
}

static vector emitter_position(const struct player *player)
{
    const struct input *move = tape_find(&player->tape, INPUT_MOVE, NULL);
    return move ? vector_of(move->values) : (vector){0};
}

static bool find_handle(const struct stage *stage, const struct player *player, SDL_FPoint *at)
{
    return player->simulation.count > 0 && stage_project(stage, emitter_position(player), at);
}

static bool is_on_handle(const struct ui *ui, SDL_FPoint handle)
{
    return contains(around(handle, HANDLE_RADIUS + 5), ui->mouse.at);
}

void stage_draw_handle(const struct stage *stage, struct ui *ui, const struct player *player)
{
    SDL_FPoint at;
    if (!ui_touch(ui, stage->area).is_hovered || !find_handle(stage, player, &at))
        return;
    const bool is_lit = ui->mouse.button ? stage->drag == DRAG_EMITTER : is_on_handle(ui, at);
    ui_arc(ui, at, HANDLE_RADIUS, 1, 3.5F, faded(COLOUR_BLACK, 0.35F));
    ui_arc(ui, at, HANDLE_RADIUS, 1, 1.5F, is_lit ? COLOUR_ACCENT : faded(COLOUR_WHITE, 0.7F));
}

static void begin_drag(struct stage *stage, const struct ui *ui, const struct player *player)
{
    const bool is_left = ui->mouse.button == SDL_BUTTON_LEFT;
    const SDL_Keymod keys = SDL_GetModState();
    SDL_FPoint handle = ui->mouse.at;
    const bool is_gripped = find_handle(stage, player, &handle) && is_on_handle(ui, handle);
    stage->grip = is_gripped ? (SDL_FPoint){handle.x - ui->mouse.at.x, handle.y - ui->mouse.at.y}
                             : (SDL_FPoint){0, 0};
    if (!is_left || keys & KMOD_SHIFT)
        stage->drag = DRAG_PAN;
    else
        stage->drag = is_gripped || keys & KMOD_CTRL ? DRAG_EMITTER : DRAG_ORBIT;
}

static void steer(struct stage *stage, const struct mouse *mouse)
{
    if (stage->drag == DRAG_ORBIT)
        orbit_turn(&stage->view, -mouse->moved.x * DEGREES_PER_POINT,
                   mouse->moved.y * DEGREES_PER_POINT);
    else
        orbit_pan(&stage->view, -mouse->moved.x / stage->area.h, mouse->moved.y / stage->area.h);
    stage->goal = stage->view;
    stage->is_steered = true;
}

static void send_point(const struct stage *stage, struct player *player, SDL_FPoint at,
                       enum input_kind kind, const char *name, size_t count)
{
    vector point = emitter_position(player);
    if (!unproject(stage, at, &point))
        return;
    float values[3];
    vector_store(point, values);
    player_input(player, kind, name, values, count);
}

/* A mouse that is only passing must not record over what is being looked at again. */
static void move_pointer(const struct stage *stage, struct player *player, SDL_FPoint at)
{
    if (player->simulation.count == 0 || player->is_paused || player_is_in_the_past(player) ||
        player_is_catching_up(player))
        return;
    const mote_member *pointer =
        mote_effect_find(player->simulation.effects[0], MOTE_MEMBER_PARAM, POINTER_PARAM);
    if (pointer && pointer->capacity == 0 && (pointer->values == 2 || pointer->values == 3))
        send_point(stage, player, at, INPUT_PARAM, POINTER_PARAM, pointer->values);
}

void stage_follow_mouse(struct stage *stage, const struct ui *ui, struct player *player)
{
    const struct mouse *mouse = &ui->mouse;
    const bool is_mine = !ui->is_mouse_covered && ui_touch(ui, stage->area).is_hovered;
    const bool has_moved = mouse->moved.x != 0 || mouse->moved.y != 0;
    if (!mouse->button || mouse->was_pressed)
        stage->drag = DRAG_NOTHING;
    if (is_mine && mouse->was_pressed)
        begin_drag(stage, ui, player);
    if (is_mine && mouse->wheel != 0) {
        orbit_zoom(&stage->goal, powf(ZOOM_PER_NOTCH, -mouse->wheel));
        stage->is_steered = true;
    }

    if (stage->drag == DRAG_EMITTER && (has_moved || mouse->was_pressed))
        send_point(stage, player,
                   (SDL_FPoint){mouse->at.x + stage->grip.x, mouse->at.y + stage->grip.y},
                   INPUT_MOVE, "", 3);
    else if (stage->drag != DRAG_NOTHING && has_moved)
        steer(stage, mouse);
    else if (is_mine && has_moved)
        move_pointer(stage, player, mouse->at);
}
