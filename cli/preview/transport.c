#include "cli/preview/transport.h"

#include "base/memory.h"
#include "cli/preview/user_actions.h"

enum { BAR_HEIGHT = 48, BUTTON_SIZE = 30, SPEED_WIDTH = 54, CLOCK_WIDTH = 74, RULER_GAP = 44 };

/* In a narrower window the timeline gets a row of its own. */
enum { ONE_ROW_WIDTH = 720, TIMELINE_ROW = 34 };

/* The buttons after the main ones show only if they leave the timeline this much. */
enum { MAIN_BUTTONS = 6, AMPLE_TIMELINE_WIDTH = 420 };

float transport_height(float width)
{
    return width < ONE_ROW_WIDTH ? BAR_HEIGHT + TIMELINE_ROW : BAR_HEIGHT;
}

static void draw_button(struct preview *preview, SDL_FRect area, enum action_id id, enum icon icon,
                        SDL_Color colour)
{
    area = centred(area, BUTTON_SIZE, BUTTON_SIZE);
    if (ui_invisible_button(&preview->ui, area))
        run_action(preview, id);
    draw_icon(&preview->ui, icon, centre_of(area), colour);
    char tooltip[64];
    snprintf(tooltip, sizeof tooltip, "%s  (%s)", actions[id].meaning, actions[id].key_name);
    ui_tooltip(&preview->ui, area, tooltip);
}

static void draw_speed(struct preview *preview, SDL_FRect area)
{
    struct player *player = &preview->player;
    area = centred(area, area.w, BUTTON_SIZE);
    if (ui_invisible_button(&preview->ui, area))
        player->speed = player->speed > 0.125 ? player->speed / 2 : 1;
    ui_tooltip(&preview->ui, area, "Slow motion  ([ and ])");
    char text[32];
    snprintf(text, sizeof text, player->speed < 1 ? "1/%g\xc3\x97" : "%g\xc3\x97",
             fmax(player->speed, 1 / player->speed));
    ui_text(&preview->ui, area, text,
            player->speed == 1 ? STYLE(TEXT, QUIET, CENTRE) : STYLE(TEXT, ACCENT, CENTRE));
}

static void draw_playback_buttons(struct preview *preview, SDL_FRect *row)
{
    draw_button(preview, cut_left(row, BUTTON_SIZE), ACTION_RESTART, ICON_RESTART, COLOUR_QUIET);
    draw_button(preview, cut_left(row, BUTTON_SIZE), ACTION_STEP_BACK, ICON_BACK, COLOUR_QUIET);
    draw_button(preview, cut_left(row, BUTTON_SIZE), ACTION_PAUSE,
                preview->player.is_paused ? ICON_PLAY : ICON_PAUSE, COLOUR_TEXT);
    draw_button(preview, cut_left(row, BUTTON_SIZE), ACTION_STEP_FORWARD, ICON_FORWARD,
                COLOUR_QUIET);
    draw_speed(preview, cut_left(row, SPEED_WIDTH));
}

/* As many as there is room for, where the lesser ones must leave `kept` of the row's width. */
static void draw_view_buttons(struct preview *preview, SDL_FRect *row, float kept)
{
    const struct {
        enum action_id action;
        enum icon icon;
        bool is_on;
    } buttons[] = {
        {ACTION_HELP, ICON_HELP, preview->shows_help},
        {ACTION_SIDEBAR, ICON_SIDEBAR, preview->has_sidebar},
        {ACTION_SCREENSHOT, ICON_CAMERA, false},
        {ACTION_GRID, ICON_GRID, preview_shows_grid(preview)},
        {ACTION_BACKGROUND, ICON_BACKGROUND, preview->backdrop.kind != BACKDROP_DARK},
        {ACTION_FRAME, ICON_FRAME, false},
        {ACTION_HDR, ICON_SUN, preview->is_hdr},
        {ACTION_FLOOR, ICON_FLOOR, preview->has_floor},
    };
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        if (row->w < BUTTON_SIZE + (i < MAIN_BUTTONS ? 0 : kept))
            return;
        draw_button(preview, cut_right(row, BUTTON_SIZE), buttons[i].action, buttons[i].icon,
                    buttons[i].is_on ? COLOUR_TEXT : COLOUR_QUIET);
    }
}

static float x_of_step(const struct player *player, SDL_FRect track, uint64_t step)
{
    return track.x + track.w * (float)step / (float)player->length;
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
        char text[24];
        format_number(text, (float)(i * spacing), 4);
        if (x + 4 + ui_text_width(ui, FACE_SMALL, text) < track.x + track.w)
            ui_text(ui, (SDL_FRect){x + 4, track.y, RULER_GAP, 15}, text,
                    STYLE(SMALL, QUIET, LEFT));
    }
}

static void draw_timeline(struct ui *ui, struct player *player, SDL_FRect area)
{
    char clock[32];
    snprintf(clock, sizeof clock, "%.2f s", (double)player->goal * player->settings.dt);
    ui_text(ui, cut_left(&area, CLOCK_WIDTH), clock,
            player_is_catching_up(player) ? STYLE(TEXT, QUIET, RIGHT) : STYLE(TEXT, TEXT, RIGHT));
    const SDL_FRect track = centred(area, area.w - 2 * MARGIN, 28);
    ui_fill(ui, inset(track, -3, 0), 4, COLOUR_WELL);
    if (!player->program)
        return;
    if (ui_interaction(ui, inset(area, GAP, 0)).was_dragged) {
        const double share = clamp((ui->mouse.at.x - track.x) / track.w, 0, 1);
        player->is_paused = true;
        player_seek(player, (uint64_t)round(share * (double)player->length));
    }
    draw_counts(ui, player, track);
    draw_inputs(ui, player, track);
    draw_ruler(ui, player, track);
    const float head = x_of_step(player, track, SDL_min(player->goal, player->length));
    ui_fill(ui, (SDL_FRect){head - 1, track.y - 2, 2, track.h + 4}, 1, COLOUR_TEXT);
}

void draw_transport(struct preview *preview, SDL_FRect area)
{
    struct ui *ui = &preview->ui;
    ui_fill(ui, area, 0, COLOUR_PANEL);
    ui_fill(ui, (SDL_FRect){area.x, area.y, area.w, 1}, 0, COLOUR_CONTROL);
    SDL_FRect row = inset(cut_bottom(&area, BAR_HEIGHT), GAP + 2, 0);
    draw_playback_buttons(preview, &row);
    draw_view_buttons(preview, &row, area.h > 0 ? 0 : AMPLE_TIMELINE_WIDTH);
    area.y += GAP;
    draw_timeline(ui, &preview->player, area.h > 0 ? area : row);
}
