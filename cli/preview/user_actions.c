#include "cli/preview/user_actions.h"

#define SLOWEST 0.0625
#define FASTEST 4.0

const struct action actions[ACTION_COUNT] = {
    [ACTION_PAUSE] = {"Space", "Pause or play", .keys = {' '}},
    [ACTION_STEP_FORWARD] = {"Right", "One step forward", .keys = {SDLK_RIGHT, '.'},
                             .repeats = true},
    [ACTION_STEP_BACK] = {"Left", "One step back", .keys = {SDLK_LEFT, ','}, .repeats = true},
    [ACTION_RESTART] = {"R", "Restart", .keys = {'r', SDLK_HOME}},
    [ACTION_RESET] = {"Backspace", "Reset every control", .keys = {SDLK_BACKSPACE}},
    [ACTION_SLOWER] = {"[", "Slower", .keys = {'[', SDLK_PAGEDOWN}},
    [ACTION_FASTER] = {"]", "Faster", .keys = {']', SDLK_PAGEUP}},
    [ACTION_PREVIOUS_SYSTEM] = {"Up", "Previous system", .keys = {SDLK_UP}},
    [ACTION_NEXT_SYSTEM] = {"Down", "Next system", .keys = {SDLK_DOWN}},
    [ACTION_FRAME] = {"F", "Frame the effect", .keys = {'f'}},
    [ACTION_BACKGROUND] = {"B", "Next background", .keys = {'b'}},
    [ACTION_GRID] = {"G", "Ground grid", .keys = {'g'}},
    [ACTION_FLOOR] = {"L", "Lit floor", .keys = {'l'}},
    [ACTION_HDR] = {"D", "HDR and bloom", .keys = {'d'}},
    [ACTION_SCREENSHOT] = {"S", "Save a screenshot", .keys = {'s'}},
    [ACTION_COPY_CAMERA] = {"C", "Copy the view for render", .keys = {'c'}},
    [ACTION_PROBLEMS] = {"W", "Errors and warnings", .keys = {'w'}},
    [ACTION_SIDEBAR] = {"Tab", "Side panel", .keys = {SDLK_TAB}},
    [ACTION_LARGER] = {"+", "Larger text", .keys = {'=', '+'}},
    [ACTION_SMALLER] = {"-", "Smaller text", .keys = {'-'}},
    [ACTION_HELP] = {"H", "Help", .keys = {'h', SDLK_F1}},
    [ACTION_DISMISS] = {"Esc", "Close an overlay", .keys = {SDLK_ESCAPE}},
    [ACTION_QUIT] = {"Q", "Quit", .keys = {'q'}},
};

static void choose_neighbour(struct preview *preview, bool is_next)
{
    const size_t count = project_system_count(&preview->project);
    if (count > 0)
        preview_choose_system(preview,
                              (preview->project.system_index + (is_next ? 1 : count - 1)) % count);
}

/* Options that switch HDR and the floor as they are now, whatever the preview block says. */
static void describe_switches(char *text, size_t size, const struct preview *preview)
{
    const struct shot *shot = &preview->shot;
    const bool may_be_hdr = shot->tone.is_hdr || preview->options->without_hdr;
    const bool may_have_floor = shot->has_floor || preview->options->without_floor;
    const char *hdr = preview->is_hdr ? " --hdr" : may_be_hdr ? " --no-hdr" : "";
    if (preview->has_floor)
        snprintf(text, size, "%s --floor %.6g", hdr, shot->floor);
    else
        snprintf(text, size, "%s%s", hdr, may_have_floor ? " --no-floor" : "");
}

static void copy_camera(struct preview *preview)
{
    const struct orbit *view = &preview->viewport.rig.goal;
    const struct vec3 eye = orbit_eye(view);
    char switches[48];
    describe_switches(switches, sizeof switches, preview);
    char text[256];
    snprintf(text, sizeof text,
             "--time %.6g --eye %.6g,%.6g,%.6g --target %.6g,%.6g,%.6g --fov %g%s",
             (double)preview->player.goal * preview->player.settings.dt, eye.x, eye.y, eye.z,
             view->target.x, view->target.y, view->target.z, view->fov, switches);
    SDL_SetClipboardText(text);
    puts(text);
    fflush(stdout);
    preview_notify(preview, "Copied this view, as options for mote render");
}

void run_action(struct preview *preview, enum action_id id)
{
    struct player *player = &preview->player;
    switch (id) {
    case ACTION_PAUSE:
        player->is_paused = !player->is_paused;
        break;
    case ACTION_STEP_FORWARD:
        player->is_paused = true;
        player_seek(player, player->goal + 1);
        break;
    case ACTION_STEP_BACK:
        player->is_paused = true;
        if (player->goal > 0)
            player_seek(player, player->goal - 1);
        break;
    case ACTION_RESTART:
        player_restart(player);
        break;
    case ACTION_RESET:
        input_log_free(&player->input_log);
        player_restart(player);
        break;
    case ACTION_SLOWER:
        player->speed = fmax(player->speed / 2, SLOWEST);
        break;
    case ACTION_FASTER:
        player->speed = fmin(player->speed * 2, FASTEST);
        break;
    case ACTION_PREVIOUS_SYSTEM:
    case ACTION_NEXT_SYSTEM:
        choose_neighbour(preview, id == ACTION_NEXT_SYSTEM);
        break;
    case ACTION_FRAME:
        preview->viewport.rig.is_placed = false;
        preview_refit_camera(preview, REFRAME_SMOOTHLY);
        break;
    case ACTION_BACKGROUND:
        backdrop_cycle(&preview->backdrop);
        break;
    case ACTION_GRID:
        preview->has_grid = !preview_shows_grid(preview);
        preview->has_floor = preview->has_floor && !preview->has_grid;
        break;
    case ACTION_FLOOR:
        preview->has_floor = !preview->has_floor;
        break;
    case ACTION_HDR:
        preview->is_hdr = !preview->is_hdr;
        break;
    case ACTION_SCREENSHOT:
        preview->wants_screenshot = true;
        break;
    case ACTION_COPY_CAMERA:
        copy_camera(preview);
        break;
    case ACTION_PROBLEMS:
        preview->shows_problems = !preview->shows_problems;
        preview->project.has_new_problems = false;
        break;
    case ACTION_SIDEBAR:
        preview->has_sidebar = !preview->has_sidebar;
        break;
    case ACTION_LARGER:
        preview->scale = fminf(preview->scale + 0.25F, MAX_SCALE);
        break;
    case ACTION_SMALLER:
        preview->scale = fmaxf(preview->scale - 0.25F, MIN_SCALE);
        break;
    case ACTION_HELP:
        preview->shows_help = !preview->shows_help;
        break;
    case ACTION_DISMISS:
        if (preview->shows_help || preview->shows_problems)
            run_action(preview, preview->shows_help ? ACTION_HELP : ACTION_PROBLEMS);
        break;
    case ACTION_QUIT:
        preview->wants_to_quit = true;
        break;
    }
}

void act_on_key(struct preview *preview, const SDL_KeyboardEvent *event)
{
    const SDL_Keycode key = event->keysym.sym;
    /* Alt and GUI keys are the desktop's: Alt-Tab should not fold the side panel away. */
    if (event->keysym.mod & (KMOD_LALT | KMOD_GUI) || key == SDLK_UNKNOWN)
        return;
    for (int id = 0; id < ACTION_COUNT; id++)
        if ((key == actions[id].keys[0] || key == actions[id].keys[1]) &&
            (actions[id].repeats || !event->repeat))
            run_action(preview, id);
}
