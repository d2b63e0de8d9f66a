#include "cli/preview/user_actions.h"

#define SLOWEST 0.0625
#define FASTEST 4.0

static void pause_or_play(struct preview *preview)
{
    preview->player.is_paused = !preview->player.is_paused;
}

static void step_forward(struct preview *preview)
{
    preview->player.is_paused = true;
    player_seek(&preview->player, preview->player.goal + 1);
}

static void step_back(struct preview *preview)
{
    preview->player.is_paused = true;
    if (preview->player.goal > 0)
        player_seek(&preview->player, preview->player.goal - 1);
}

static void restart(struct preview *preview)
{
    player_restart(&preview->player);
}

static void reset(struct preview *preview)
{
    input_log_free(&preview->player.input_log);
    player_restart(&preview->player);
}

static void slower(struct preview *preview)
{
    preview->player.speed = fmax(preview->player.speed / 2, SLOWEST);
}

static void faster(struct preview *preview)
{
    preview->player.speed = fmin(preview->player.speed * 2, FASTEST);
}

static void previous_system(struct preview *preview)
{
    const size_t count = project_system_count(&preview->project);
    if (count > 0)
        preview_choose_system(preview, (preview->project.system_index + count - 1) % count);
}

static void next_system(struct preview *preview)
{
    const size_t count = project_system_count(&preview->project);
    if (count > 0)
        preview_choose_system(preview, (preview->project.system_index + 1) % count);
}

static void frame(struct preview *preview)
{
    preview->viewport.is_user_placed = false;
    preview_refit_camera(preview, REFRAME_SMOOTHLY);
}

static void next_background(struct preview *preview)
{
    preview->backdrop = (preview->backdrop + 1) % BACKDROP_COUNT;
}

static void toggle_grid(struct preview *preview)
{
    preview->has_grid = !preview->has_grid;
}

static void screenshot(struct preview *preview)
{
    preview->wants_screenshot = true;
}

static void copy_camera(struct preview *preview)
{
    const struct orbit *view = &preview->viewport.goal;
    const struct vec3 eye = orbit_eye(view);
    char text[256];
    snprintf(text, sizeof text, "--time %.6g --eye %.6g,%.6g,%.6g --target %.6g,%.6g,%.6g --fov %g",
             (double)preview->player.goal * preview->player.settings.dt, eye.x, eye.y, eye.z,
             view->target.x, view->target.y, view->target.z, view->fov);
    SDL_SetClipboardText(text);
    puts(text);
    fflush(stdout);
    preview_notify(preview, "Copied this view, as options for mote render");
}

static void toggle_problems(struct preview *preview)
{
    preview->shows_problems = !preview->shows_problems;
    preview->project.has_new_problems = false;
}

static void toggle_sidebar(struct preview *preview)
{
    preview->has_sidebar = !preview->has_sidebar;
}

static void larger(struct preview *preview)
{
    preview->scale = fminf(preview->scale + 0.25F, MAX_SCALE);
}

static void smaller(struct preview *preview)
{
    preview->scale = fmaxf(preview->scale - 0.25F, MIN_SCALE);
}

static void toggle_help(struct preview *preview)
{
    preview->shows_help = !preview->shows_help;
}

static void dismiss(struct preview *preview)
{
    if (preview->shows_help)
        toggle_help(preview);
    else if (preview->shows_problems)
        toggle_problems(preview);
}

static void quit(struct preview *preview)
{
    preview->wants_to_quit = true;
}

const struct action actions[ACTION_COUNT] = {
    [ACTION_PAUSE] = {"Space", {' '}, "Pause or play", .run = pause_or_play},
    [ACTION_STEP_FORWARD] = {"Right", {SDLK_RIGHT, '.'}, "One step forward", step_forward, true},
    [ACTION_STEP_BACK] = {"Left", {SDLK_LEFT, ','}, "One step back", step_back, true},
    [ACTION_RESTART] = {"R", {'r', SDLK_HOME}, "Restart", .run = restart},
    [ACTION_RESET] = {"Backspace", {SDLK_BACKSPACE}, "Reset every control", .run = reset},
    [ACTION_SLOWER] = {"[", {'[', SDLK_PAGEDOWN}, "Slower", .run = slower},
    [ACTION_FASTER] = {"]", {']', SDLK_PAGEUP}, "Faster", .run = faster},
    [ACTION_PREVIOUS_SYSTEM] = {"Up", {SDLK_UP}, "Previous system", .run = previous_system},
    [ACTION_NEXT_SYSTEM] = {"Down", {SDLK_DOWN}, "Next system", .run = next_system},
    [ACTION_FRAME] = {"F", {'f'}, "Frame the effect", .run = frame},
    [ACTION_BACKGROUND] = {"B", {'b'}, "Next background", .run = next_background},
    [ACTION_GRID] = {"G", {'g'}, "Ground grid", .run = toggle_grid},
    [ACTION_SCREENSHOT] = {"S", {'s'}, "Save a screenshot", .run = screenshot},
    [ACTION_COPY_CAMERA] = {"C", {'c'}, "Copy the view for render", .run = copy_camera},
    [ACTION_PROBLEMS] = {"W", {'w'}, "Errors and warnings", .run = toggle_problems},
    [ACTION_SIDEBAR] = {"Tab", {SDLK_TAB}, "Side panel", .run = toggle_sidebar},
    [ACTION_LARGER] = {"+", {'=', '+'}, "Larger text", .run = larger},
    [ACTION_SMALLER] = {"-", {'-'}, "Smaller text", .run = smaller},
    [ACTION_HELP] = {"H", {'h', SDLK_F1}, "Help", .run = toggle_help},
    [ACTION_DISMISS] = {"Esc", {SDLK_ESCAPE}, "Close an overlay", .run = dismiss},
    [ACTION_QUIT] = {"Q", {'q'}, "Quit", .run = quit},
};

void act_on_key(struct preview *preview, const SDL_KeyboardEvent *event)
{
    /* Alt and GUI keys are the desktop's: Alt-Tab should not fold the side panel away. */
    if (event->keysym.mod & (KMOD_LALT | KMOD_GUI) || event->keysym.sym == SDLK_UNKNOWN)
        return;
    for (const struct action *action = actions; action < actions + ACTION_COUNT; action++)
        if ((event->keysym.sym == action->keys[0] || event->keysym.sym == action->keys[1]) &&
            (action->repeats || !event->repeat))
            action->run(preview);
}
