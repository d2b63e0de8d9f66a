#include "cli/preview/actions.h"

#define SLOWEST 0.0625
#define FASTEST 4.0

static void pause_or_play(struct workbench *bench)
{
    bench->player.is_paused = !bench->player.is_paused;
}

static void step_forward(struct workbench *bench)
{
    bench->player.is_paused = true;
    player_seek(&bench->player, bench->player.goal + 1);
}

static void step_back(struct workbench *bench)
{
    bench->player.is_paused = true;
    if (bench->player.goal > 0)
        player_seek(&bench->player, bench->player.goal - 1);
}

static void restart(struct workbench *bench)
{
    player_restart(&bench->player);
}

static void reset(struct workbench *bench)
{
    tape_free(&bench->player.tape);
    player_restart(&bench->player);
}

static void slower(struct workbench *bench)
{
    bench->player.speed = fmax(bench->player.speed / 2, SLOWEST);
}

static void faster(struct workbench *bench)
{
    bench->player.speed = fmin(bench->player.speed * 2, FASTEST);
}

static void previous_system(struct workbench *bench)
{
    const size_t count = catalogue_count(&bench->catalogue);
    if (count > 0)
        workbench_choose_system(bench, (bench->catalogue.place + count - 1) % count);
}

static void next_system(struct workbench *bench)
{
    const size_t count = catalogue_count(&bench->catalogue);
    if (count > 0)
        workbench_choose_system(bench, (bench->catalogue.place + 1) % count);
}

static void frame(struct workbench *bench)
{
    bench->stage.is_steered = false;
    workbench_rehearse(bench, REFRAME_SMOOTHLY);
}

static void next_background(struct workbench *bench)
{
    bench->backdrop = (bench->backdrop + 1) % BACKDROP_COUNT;
}

static void toggle_grid(struct workbench *bench)
{
    bench->has_grid = !bench->has_grid;
}

static void screenshot(struct workbench *bench)
{
    bench->wants_screenshot = true;
}

static void copy_camera(struct workbench *bench)
{
    const struct orbit *view = &bench->stage.goal;
    const vector eye = orbit_eye(view);
    char text[256];
    snprintf(text, sizeof text, "--time %.6g --eye %.6g,%.6g,%.6g --target %.6g,%.6g,%.6g --fov %g",
             (double)bench->player.goal * bench->player.settings.dt, eye.x, eye.y, eye.z,
             view->target.x, view->target.y, view->target.z, view->fov);
    SDL_SetClipboardText(text);
    puts(text);
    fflush(stdout);
    workbench_notify(bench, "Copied this view, as options for mote render");
}

static void toggle_problems(struct workbench *bench)
{
    bench->shows_problems = !bench->shows_problems;
    bench->catalogue.has_news = false;
}

static void toggle_sidebar(struct workbench *bench)
{
    bench->has_sidebar = !bench->has_sidebar;
}

static void larger(struct workbench *bench)
{
    bench->scale = fminf(bench->scale + 0.25F, LARGEST_SCALE);
}

static void smaller(struct workbench *bench)
{
    bench->scale = fmaxf(bench->scale - 0.25F, SMALLEST_SCALE);
}

static void toggle_help(struct workbench *bench)
{
    bench->shows_help = !bench->shows_help;
}

static void dismiss(struct workbench *bench)
{
    if (bench->shows_help)
        toggle_help(bench);
    else if (bench->shows_problems)
        toggle_problems(bench);
}

static void quit(struct workbench *bench)
{
    bench->wants_to_quit = true;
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

void act_on_key(struct workbench *bench, const SDL_KeyboardEvent *event)
{
    /* Those are the desktop's: Alt-Tab should not fold the side panel away. */
    if (event->keysym.mod & (KMOD_LALT | KMOD_GUI) || event->keysym.sym == SDLK_UNKNOWN)
        return;
    for (const struct action *action = actions; action < actions + ACTION_COUNT; action++)
        if ((event->keysym.sym == action->keys[0] || event->keysym.sym == action->keys[1]) &&
            (action->repeats || !event->repeat))
            action->run(bench);
}
