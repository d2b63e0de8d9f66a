#include "cli/preview/transport.h"

#include "base/memory.h"
#include "cli/preview/user_actions.h"

enum { BAR_HEIGHT = 48, BUTTON_SIZE = 30, SPEED_WIDTH = 54 };

/* In a narrower window the timeline gets a row of its own. */
enum { ONE_ROW_WIDTH = 1000, TIMELINE_ROW = 34 };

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
    draw_button(preview, cut_left(row, BUTTON_SIZE), ACTION_LOOP, ICON_LOOP,
                player_is_looping(&preview->player) ? COLOUR_LOOP : COLOUR_QUIET);
    draw_speed(preview, cut_left(row, SPEED_WIDTH));
}

/* As many as there is room for, from the right. */
static void draw_view_buttons(struct preview *preview, SDL_FRect *row)
{
    const struct {
        enum action_id action;
        enum icon icon;
        bool is_on;
    } buttons[] = {
        {ACTION_HELP, ICON_HELP, preview->shows_help},
        {ACTION_SIDEBAR, ICON_SIDEBAR, preview_shows_sidebar(preview)},
        {ACTION_LAYERS, ICON_LAYERS, preview->has_layer_panel},
        {ACTION_FRAME, ICON_FRAME, false},
        {ACTION_FLAT, ICON_FLAT, orbit_is_flat(&preview->viewport.rig.view)},
        {ACTION_OVERDRAW, ICON_OVERDRAW, preview->shows_overdraw},
        {ACTION_GRID, ICON_GRID, preview_shows_grid(preview)},
        {ACTION_BACKGROUND, ICON_BACKGROUND, preview->backdrop.kind != BACKDROP_DARK},
        {ACTION_HDR, ICON_SUN, preview->is_hdr},
        {ACTION_FLOOR, ICON_FLOOR, preview->has_floor},
        {ACTION_SCREENSHOT, ICON_CAMERA, false},
        {ACTION_COPY_COMMAND, ICON_COMMAND, false},
    };
    for (size_t i = 0; i < COUNT_OF(buttons) && row->w >= BUTTON_SIZE; i++)
        draw_button(preview, cut_right(row, BUTTON_SIZE), buttons[i].action, buttons[i].icon,
                    buttons[i].is_on ? COLOUR_TEXT : COLOUR_QUIET);
}

void draw_transport(struct preview *preview, SDL_FRect area)
{
    struct ui *ui = &preview->ui;
    ui_fill(ui, area, 0, COLOUR_PANEL);
    ui_fill(ui, (SDL_FRect){area.x, area.y, area.w, 1}, 0, COLOUR_CONTROL);
    SDL_FRect row = inset(cut_bottom(&area, BAR_HEIGHT), GAP + 2, 0);
    draw_playback_buttons(preview, &row);
    draw_view_buttons(preview, &row);
    area.y += GAP;
    draw_timeline(&preview->timeline, ui, &preview->player, area.h > 0 ? area : row);
}
