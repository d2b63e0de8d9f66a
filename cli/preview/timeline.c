#include "cli/preview/timeline.h"

#include "cli/ui/widgets.h"

enum { CLOCK_WIDTH = 74, RULER_GAP = 44, TRACK_HEIGHT = 28, HANDLE_REACH = 5 };

static float x_of_step(const struct player *player, SDL_FRect track, uint64_t step)
{
    return track.x + track.w * (float)step / (float)player->length;
}

static uint64_t step_at(const struct player *player, SDL_FRect track, float x)
{
    return (uint64_t)round((double)clamp((x - track.x) / track.w, 0, 1) * (double)player->length);
}

/* A graph of the live count, dimmer beyond the step that the scene is at. */
static void draw_counts(struct ui *ui, const struct player *player, SDL_FRect track)
{
    const size_t columns = (size_t)fmaxf(track.w * ui->scale, 1);
    size_t peak = 1;
    for (size_t i = 1; i <= player->furthest_step; i++)
        peak = SDL_max(peak, player->counts[i]);
    for (size_t column = 0; column < columns; column++) {
        const uint64_t step = column * player->length / columns + 1;
        if (step > player->furthest_step)
            return;
        const float height = (track.h - 3) * (float)player->counts[step] / (float)peak;
        ui_fill(ui,
                (SDL_FRect){track.x + (float)column / ui->scale, track.y + track.h - height,
                            1 / ui->scale, height},
                0, step <= player->scene.steps ? COLOUR_SELECTED : COLOUR_CONTROL);
    }
}

static void draw_inputs(struct ui *ui, const struct player *player, SDL_FRect track)
{
    float last = track.x;
    for (size_t i = 0; i < player->input_log.count; i++) {
        const float x = x_of_step(player, track, player->input_log.inputs[i].step);
        if (x - last < 1 || x > track.x + track.w)
            continue;
        ui_fill(ui, (SDL_FRect){x - 1, track.y + track.h - 3, 2, 3}, 0, COLOUR_ACCENT);
        last = x;
    }
}

static void draw_ruler(struct ui *ui, const struct player *player, SDL_FRect track)
{
    const double seconds = (double)player->length * player->settings.dt;
    const double least = seconds * RULER_GAP / fmaxf(track.w, RULER_GAP);
    const double decade = pow(10, ceil(log10(least)));
    double spacing = decade / 2 >= least ? decade / 2 : decade;
    spacing = decade / 5 >= least ? decade / 5 : spacing;
    for (int i = 1; i * spacing < seconds * 0.995; i++) {
        const float x = track.x + track.w * (float)(i * spacing / seconds);
        ui_fill(ui, (SDL_FRect){x, track.y, 1, 5}, 0, faded(COLOUR_QUIET, 0.6F));
        char text[FIGURE_SIZE];
        format_number(text, (float)(i * spacing), 4);
        if (x + 4 + ui_text_width(ui, FACE_SMALL, text) < track.x + track.w)
            ui_text(ui, (SDL_FRect){x + 4, track.y, RULER_GAP, 15}, text,
                    STYLE(SMALL, QUIET, LEFT));
    }
}

/* ---- The loop's range ------------------------------------------------------------------------ */

static bool is_on_handle(const struct player *player, SDL_FRect track, uint64_t step, float x)
{
    return player_has_range(player) && fabsf(x - x_of_step(player, track, step)) <= HANDLE_REACH;
}

static void draw_range(struct ui *ui, const struct player *player, SDL_FRect track)
{
    const float left = x_of_step(player, track, player->loop.start),
                right = x_of_step(player, track, player->loop.end);
    const SDL_Color colour = player->wants_loop ? COLOUR_LOOP : faded(COLOUR_QUIET, 0.7F);
    const SDL_FRect range = {left, track.y, right - left, track.h};
    ui_fill(ui, range, 0, faded(colour, 0.14F));
    ui_fill(ui, (SDL_FRect){left, track.y - 2, range.w, 2}, 0, colour);
    ui_fill(ui, (SDL_FRect){left - 3, track.y - 2, 3, track.h + 2}, 1, colour);
    ui_fill(ui, (SDL_FRect){right, track.y - 2, 3, track.h + 2}, 1, colour);
}

static void describe(struct ui *ui, const struct player *player, SDL_FRect track)
{
    char text[sizeof ui->tooltip] = "Drag to seek. Right-drag marks a range to loop over.";
    if (player_has_range(player))
        snprintf(text, sizeof text, "%.2f s to %.2f s. Drag its ends; right-click clears it.",
                 (double)player->loop.start * player->settings.dt,
                 (double)player->loop.end * player->settings.dt);
    ui_tooltip(ui, track, text);
}

/* ---- The mouse ------------------------------------------------------------------------------- */

static void begin_drag(struct timeline *timeline, const struct mouse *mouse,
                       const struct player *player, SDL_FRect track)
{
    timeline->drag = TIMELINE_MARKING;
    if (mouse->button != SDL_BUTTON_LEFT || SDL_GetModState() & KMOD_SHIFT)
        timeline->anchor = step_at(player, track, mouse->at.x);
    else if (is_on_handle(player, track, player->loop.end, mouse->at.x))
        timeline->anchor = player->loop.start;
    else if (is_on_handle(player, track, player->loop.start, mouse->at.x))
        timeline->anchor = player->loop.end;
    else
        timeline->drag = TIMELINE_SEEKING;
}

static void follow_mouse(struct timeline *timeline, const struct ui *ui, struct player *player,
                         SDL_FRect track)
{
    const struct mouse *mouse = &ui->mouse;
    if (!mouse->button || mouse->was_pressed)
        timeline->drag = TIMELINE_IDLE;
    if (mouse->was_pressed && ui_interaction(ui, inset(track, -GAP, -GAP)).is_hovered)
        begin_drag(timeline, mouse, player, track);
    if (!mouse->was_pressed && mouse->moved.x == 0)
        return;
    const uint64_t step = step_at(player, track, mouse->at.x), anchor = timeline->anchor;
    if (timeline->drag == TIMELINE_MARKING) {
        player_set_loop(player, (struct step_range){SDL_min(step, anchor), SDL_max(step, anchor)});
    } else if (timeline->drag == TIMELINE_SEEKING) {
        player->is_paused = true;
        player_seek(player, step);
    }
}

void draw_timeline(struct timeline *timeline, struct ui *ui, struct player *player, SDL_FRect area)
{
    char clock[32];
    snprintf(clock, sizeof clock, "%.2f s", (double)player->goal * player->settings.dt);
    ui_text(ui, cut_left(&area, CLOCK_WIDTH), clock,
            player_is_catching_up(player) ? STYLE(TEXT, QUIET, RIGHT) : STYLE(TEXT, TEXT, RIGHT));
    const SDL_FRect track = centred(area, area.w - 2 * MARGIN, TRACK_HEIGHT);
    ui_fill(ui, inset(track, -3, 0), 4, COLOUR_WELL);
    if (!player->program)
        return;
    follow_mouse(timeline, ui, player, track);
    describe(ui, player, track);
    draw_counts(ui, player, track);
    if (player_has_range(player))
        draw_range(ui, player, track);
    draw_inputs(ui, player, track);
    draw_ruler(ui, player, track);
    const float head = x_of_step(player, track, SDL_min(player->goal, player->length));
    ui_fill(ui, (SDL_FRect){head - 1, track.y - 2, 2, track.h + 4}, 1, COLOUR_TEXT);
}
