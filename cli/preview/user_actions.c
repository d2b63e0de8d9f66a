#include "cli/preview/user_actions.h"

#include "cli/preview/render_command.h"
#include "cli/preview/save_params.h"

#define SLOWEST 0.0625
#define FASTEST 4.0

const struct action actions[ACTION_COUNT] = {
    [ACTION_PAUSE] = {GROUP_TIME, "Space", "Pause or play", .keys = {' '}},
    [ACTION_STEP_FORWARD] = {GROUP_TIME, "Right", "One step forward", .keys = {SDLK_RIGHT, '.'},
                             .repeats = true},
    [ACTION_STEP_BACK] = {GROUP_TIME, "Left", "One step back", .keys = {SDLK_LEFT, ','},
                          .repeats = true},
    [ACTION_RESTART] = {GROUP_TIME, "R", "Restart", .keys = {'r', SDLK_HOME}},
    [ACTION_SLOWER] = {GROUP_TIME, "[", "Slower", .keys = {'[', SDLK_PAGEDOWN}},
    [ACTION_FASTER] = {GROUP_TIME, "]", "Faster", .keys = {']', SDLK_PAGEUP}},
    [ACTION_LOOP] = {GROUP_LOOP, "P", "Loop over the range", .keys = {'p'}},
    [ACTION_LOOP_START] = {GROUP_LOOP, "I", "Start the range here", .keys = {'i'}},
    [ACTION_LOOP_END] = {GROUP_LOOP, "O", "End the range here", .keys = {'o'}},
    [ACTION_PREVIOUS_SYSTEM] = {GROUP_EFFECT, "Up", "Previous system", .keys = {SDLK_UP}},
    [ACTION_NEXT_SYSTEM] = {GROUP_EFFECT, "Down", "Next system", .keys = {SDLK_DOWN}},
    [ACTION_RESET] = {GROUP_EFFECT, "Backspace", "Reset every control", .keys = {SDLK_BACKSPACE}},
    [ACTION_LAYERS] = {GROUP_LAYERS, "M", "Layers, with mute and solo", .keys = {'m'}},
    [ACTION_SHOW_ALL] = {GROUP_LAYERS, "U", "Clear every mute and solo", .keys = {'u'}},
    [ACTION_FRAME] = {GROUP_CAMERA, "F", "Frame the effect", .keys = {'f'}},
    [ACTION_FLAT] = {GROUP_CAMERA, "2", "Flat view, for 2D", .keys = {'2', SDLK_KP_2}},
    [ACTION_Y_DOWN] = {GROUP_CAMERA, "Y", "Flat view with Y down", .keys = {'y'}},
    [ACTION_OVERDRAW] = {GROUP_VIEW, "V", "Overdraw", .keys = {'v'}},
    [ACTION_BACKGROUND] = {GROUP_VIEW, "B", "Next background", .keys = {'b'}},
    [ACTION_GRID] = {GROUP_VIEW, "G", "Grid", .keys = {'g'}},
    [ACTION_FLOOR] = {GROUP_VIEW, "L", "Lit floor", .keys = {'l'}},
    [ACTION_HDR] = {GROUP_VIEW, "D", "HDR and bloom", .keys = {'d'}},
    [ACTION_SAVE_PARAMS] = {GROUP_FILES, "Ctrl+S", "Save params to the script", .keys = {'s'},
                            .needs_control = true},
    [ACTION_SCREENSHOT] = {GROUP_FILES, "S", "Save a screenshot", .keys = {'s'}},
    [ACTION_COPY_COMMAND] = {GROUP_FILES, "C", "Copy as a render command", .keys = {'c'}},
    [ACTION_PROBLEMS] = {GROUP_WINDOW, "W", "Errors and warnings", .keys = {'w'}},
    [ACTION_SIDEBAR] = {GROUP_WINDOW, "Tab", "Side panel", .keys = {SDLK_TAB}},
    [ACTION_LARGER] = {GROUP_WINDOW, "+", "Larger text", .keys = {'=', '+'}},
    [ACTION_SMALLER] = {GROUP_WINDOW, "-", "Smaller text", .keys = {'-'}},
    [ACTION_HELP] = {GROUP_WINDOW, "H", "Help", .keys = {'h', SDLK_F1}},
    [ACTION_DISMISS] = {GROUP_WINDOW, "Esc", "Close an overlay", .keys = {SDLK_ESCAPE}},
    [ACTION_QUIT] = {GROUP_WINDOW, "Q", "Quit", .keys = {'q'}},
};

static void act_on_time(struct player *player, enum action_id id)
{
    if (id == ACTION_PAUSE)
        player->is_paused = !player->is_paused;
    else if (id == ACTION_RESTART)
        player_restart(player);
    else if (id == ACTION_SLOWER || id == ACTION_FASTER)
        player->speed =
            fmax(SLOWEST, fmin(player->speed * (id == ACTION_FASTER ? 2 : 0.5), FASTEST));
    else
        player->is_paused = true;
    if (id == ACTION_STEP_FORWARD)
        player_seek(player, player->goal + 1);
    if (id == ACTION_STEP_BACK && player->goal > 0)
        player_seek(player, player->goal - 1);
}

/* An end that is missing, or on the wrong side of the other, is the timeline's own. */
static void act_on_loop(struct player *player, enum action_id id)
{
    const uint64_t now = player->goal;
    const struct step_range old =
        player_has_range(player) ? player->loop : (struct step_range){0, player->length};
    if (id == ACTION_LOOP_START)
        player_set_loop(player, (struct step_range){now, old.end > now ? old.end : player->length});
    else if (id == ACTION_LOOP_END)
        player_set_loop(player, (struct step_range){old.start < now ? old.start : 0, now});
    else if (player_is_looping(player))
        player->wants_loop = false;
    else
        player_set_loop(player, old);
}

static void act_on_effect(struct preview *preview, enum action_id id)
{
    const size_t count = project_system_count(&preview->project);
    if (id == ACTION_RESET) {
        input_log_free(&preview->player.input_log);
        player_restart(&preview->player);
    } else if (count > 0) {
        const size_t offset = id == ACTION_NEXT_SYSTEM ? 1 : count - 1;
        preview_choose_system(preview, (preview->project.system_index + offset) % count);
    }
}

static void act_on_layers(struct preview *preview, enum action_id id)
{
    if (id == ACTION_SHOW_ALL) {
        for (size_t i = 0; i < preview->layers.count; i++)
            preview->layers.items[i].is_muted = preview->layers.items[i].is_soloed = false;
        return;
    }
    preview->has_layer_panel = !preview->has_layer_panel;
    /* While paused no step would be timed, so the past ones are taken again. */
    if (preview->has_layer_panel && preview->player.is_paused)
        player_replay(&preview->player);
}

static void act_on_camera(struct preview *preview, enum action_id id)
{
    struct rig *rig = &preview->viewport.rig;
    if (id == ACTION_FLAT && orbit_is_flat(&rig->view)) {
        preview->was_y_down = rig->view.projection == PROJECTION_FLAT_Y_DOWN;
        rig_set_projection(rig, PROJECTION_PERSPECTIVE);
    } else if (id == ACTION_FLAT) {
        rig_set_projection(rig, preview->was_y_down ? PROJECTION_FLAT_Y_DOWN : PROJECTION_FLAT);
    } else if (id == ACTION_Y_DOWN) {
        rig_set_projection(rig, rig->view.projection == PROJECTION_FLAT_Y_DOWN
                                    ? PROJECTION_FLAT
                                    : PROJECTION_FLAT_Y_DOWN);
    } else {
        rig->is_placed = false;
        preview_refit_camera(preview, REFRAME_SMOOTHLY);
    }
}

static void act_on_view(struct preview *preview, enum action_id id)
{
    if (id == ACTION_OVERDRAW) {
        preview->shows_overdraw = !preview->shows_overdraw;
    } else if (id == ACTION_BACKGROUND) {
        backdrop_cycle(&preview->backdrop);
    } else if (id == ACTION_GRID) {
        preview->has_grid = !preview_shows_grid(preview);
        preview->has_floor = preview->has_floor && !preview->has_grid;
    } else if (id == ACTION_FLOOR) {
        preview->has_floor = !preview->has_floor;
    } else {
        preview->is_hdr = !preview->is_hdr;
    }
}

static void act_on_files(struct preview *preview, enum action_id id)
{
    if (id == ACTION_SCREENSHOT)
        preview->wants_screenshot = true;
    else if (preview->player.scene.count == 0)
        preview_notify(preview, "No effect is playing");
    else if (id == ACTION_SAVE_PARAMS)
        save_params(preview);
    else
        copy_render_command(preview);
}

static void act_on_window(struct preview *preview, enum action_id id)
{
    if (id == ACTION_DISMISS && (preview->shows_help || preview->shows_problems))
        id = preview->shows_help ? ACTION_HELP : ACTION_PROBLEMS;
    if (id == ACTION_PROBLEMS) {
        preview->shows_problems = !preview->shows_problems;
        preview->project.has_new_problems = false;
    } else if (id == ACTION_SIDEBAR) {
        preview->has_sidebar = !preview_shows_sidebar(preview);
        /* The layers give way if there is no room for both. */
        preview->has_layer_panel &= preview->has_sidebar == preview_shows_sidebar(preview);
    } else if (id == ACTION_LARGER || id == ACTION_SMALLER) {
        preview->scale =
            clamp(preview->scale + (id == ACTION_LARGER ? 0.25F : -0.25F), MIN_SCALE, MAX_SCALE);
    } else if (id == ACTION_HELP) {
        preview->shows_help = !preview->shows_help;
    } else if (id == ACTION_QUIT) {
        preview->wants_to_quit = true;
    }
}

void run_action(struct preview *preview, enum action_id id)
{
    switch (actions[id].group) {
    case GROUP_TIME:
        act_on_time(&preview->player, id);
        break;
    case GROUP_LOOP:
        act_on_loop(&preview->player, id);
        break;
    case GROUP_EFFECT:
        act_on_effect(preview, id);
        break;
    case GROUP_LAYERS:
        act_on_layers(preview, id);
        break;
    case GROUP_CAMERA:
        act_on_camera(preview, id);
        break;
    case GROUP_VIEW:
        act_on_view(preview, id);
        break;
    case GROUP_FILES:
        act_on_files(preview, id);
        break;
    case GROUP_WINDOW:
        act_on_window(preview, id);
        break;
    }
}

/* Of two actions on one key, the one that needs Ctrl comes first in the table. */
void act_on_key(struct preview *preview, const SDL_KeyboardEvent *event)
{
    const SDL_Keycode key = event->keysym.sym;
    /* Alt and GUI keys are the desktop's: Alt-Tab should not fold the side panel away. */
    if (event->keysym.mod & (KMOD_LALT | KMOD_GUI) || key == SDLK_UNKNOWN)
        return;
    for (int id = 0; id < ACTION_COUNT; id++) {
        const struct action *action = &actions[id];
        if ((key != action->keys[0] && key != action->keys[1]) ||
            (action->needs_control && !(event->keysym.mod & KMOD_CTRL)))
            continue;
        if (action->repeats || !event->repeat)
            run_action(preview, id);
        return;
    }
}
