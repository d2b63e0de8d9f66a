/* The preview's main loop: events, reloads, time and drawing. */
#include "cli/common/heap.h"
#include "cli/common/progress.h"
#include "cli/preview/actions.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SIDEBAR_WIDTH = 280, SMALLEST_WIDTH = 320, SMALLEST_HEIGHT = 240 };
enum { IDLE_MILLISECONDS = 30 }; /* between looks at the scripts, when nothing moves */

#define FRAME_SECONDS (1.0 / 60)
#define GLIDE_RATE 14.0 /* of the camera: it closes all but 1/e of the way this often a second */

/* Lists take their size from the frame before, so a change needs two frames to settle. */
enum { FRAMES_TO_SETTLE = 2 };

static bool take_events(struct workbench *bench)
{
    bool has_taken = false;
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        has_taken = true;
        if (event.type == SDL_QUIT)
            bench->wants_to_quit = true;
        if (event.type == SDL_KEYDOWN)
            act_on_key(bench, &event.key);
        /* Each of these sees the window as the one before it left it. */
        if (ui_take_event(&bench->ui, &event) || bench->wants_screenshot)
            break;
    }
    return has_taken;
}

static bool take_saves(struct workbench *bench)
{
    if (!catalogue_poll(&bench->catalogue))
        return false;
    bench->problems_scroll.offset = 0;
    bench->shows_problems = bench->shows_problems && bench->catalogue.problems.count > 0;
    bench->is_stale = bench->player.program && bench->catalogue.problems.errors > 0;
    workbench_follow_catalogue(bench);
    if (player_reload(&bench->player)) {
        bench->is_stale = false;
        controls_update(&bench->controls, &bench->player);
        workbench_rehearse(bench, REFRAME_IF_FAR_OFF);
        workbench_notify(bench, "Reloaded");
    }
    return true;
}

static void update_title(const struct workbench *bench)
{
    const struct catalogue *catalogue = &bench->catalogue;
    char *title = heap_format("%s%s%sMote", catalogue->system ? catalogue->system : "",
                              catalogue->problems.errors > 0 ? " (error)" : "",
                              catalogue->system || catalogue->problems.errors > 0 ? " - " : "");
    const char *shown = title + strspn(title, " ");
    if (strcmp(shown, SDL_GetWindowTitle(bench->screen->window)) != 0)
        SDL_SetWindowTitle(bench->screen->window, shown);
    free(title);
}

/* The first free one of System-1.png, System-2.png and so on. */
static char *screenshot_path(const char *system)
{
    for (unsigned number = 1;; number++) {
        char *path = heap_format("%.100s-%u.png", system ? system : "mote", number);
        for (char *at = path; at < path + strlen(path) - strlen(".png"); at++)
            *at = isalnum((unsigned char)*at) || (*at == '-' && at > path) ? *at : '_';
        if (access(path, F_OK) != 0)
            return path;
        free(path);
    }
}

static void take_screenshot(struct workbench *bench, SDL_Rect area)
{
    struct picture image = picture_create(area.w, area.h);
    char *path = screenshot_path(bench->catalogue.system);
    const bool is_read = bench->screen->driver->read(bench->screen, area.x, area.y, &image);
    picture_develop(&image, false);
    const bool is_saved = is_read && picture_save_png(&image, path);
    workbench_notify(bench, "%s %s", is_saved ? "Saved" : "Could not save", path);
    free(path);
    picture_free(&image);
    bench->wants_screenshot = false;
}

static void flush_shapes(struct workbench *bench)
{
    struct ui *ui = &bench->ui;
    bench->screen->driver->draw_mesh(bench->screen, &ui->shapes, &ui->fonts.atlas);
    mesh_begin(&ui->shapes, ui_pixels(ui, ui->window));
}

static void draw_stage(struct workbench *bench)
{
    const struct simulation *simulation = &bench->player.simulation;
    const SDL_Rect viewport = ui_pixels(&bench->ui, bench->stage.area);
    const mote_camera camera = stage_camera(&bench->stage);
    draw_backdrop(&bench->ui, &bench->stage, bench->backdrop, bench->has_grid);
    flush_shapes(bench);

    const double began = seconds_now();
    /* The last picture stays up during a replay, which would only flicker. */
    const bool is_current = !player_is_catching_up(&bench->player);
    mote_status status = MOTE_OK;
    if (is_current && simulation->count > 0)
        status = mote_draw_list_build(bench->list, simulation->effects, simulation->count, &camera);
    if (status == MOTE_OK && simulation->count > 0)
        status = bench->screen->driver->draw_effects(bench->screen, bench->list, &camera, viewport);
    if (status != MOTE_OK)
        workbench_notify(bench, "Cannot draw: %s", screen_failure(status));
    if (is_current)
        bench->draw_seconds = smoothed(bench->draw_seconds, seconds_now() - began);
    if (bench->wants_screenshot && is_current)
        take_screenshot(bench, viewport);
}

/* A window too small for the interface at its proper scale gets a smaller one. */
static void begin_frame(struct workbench *bench)
{
    struct screen *screen = bench->screen;
    screen->driver->clear(screen, backdrop_colour(bench->backdrop));
    int width = 1;
    SDL_GetWindowSize(screen->window, &width, NULL);
    const float density = (float)screen->width / (float)width;
    const float room =
        fminf((float)screen->width / SMALLEST_WIDTH, (float)screen->height / SMALLEST_HEIGHT);
    const float scale = fmaxf(fminf(bench->scale * density, floorf(room * 4) / 4), SMALLEST_SCALE);
    bench->ui.event_scale = density / scale;

    /* The side panel folds away as the window gets narrow, and comes back as it widens. */
    const bool was_wide = bench->ui.window.w >= 2 * SIDEBAR_WIDTH;
    ui_begin(&bench->ui, screen->width, screen->height, scale);
    if (was_wide != (bench->ui.window.w >= 2 * SIDEBAR_WIDTH))
        bench->has_sidebar = !was_wide;
}

static void draw_frame(struct workbench *bench)
{
    struct ui *ui = &bench->ui;
    begin_frame(bench);
    SDL_FRect area = ui->window;
    const SDL_FRect transport = cut_bottom(&area, transport_height(area.w));
    const SDL_FRect sidebar = cut_right(&area, bench->has_sidebar ? SIDEBAR_WIDTH : 0);
    stage_place(&bench->stage, area);
    draw_stage(bench);

    /* What is under the help does not get the mouse. */
    const struct mouse mouse = ui->mouse;
    const bool shows_help = bench->shows_help;
    if (shows_help)
        ui->mouse = (struct mouse){0};
    stage_draw_handle(&bench->stage, ui, &bench->player);
    draw_notices(bench);
    if (sidebar.w > 0)
        draw_sidebar(bench, sidebar);
    draw_transport(bench, transport);
    stage_follow_mouse(&bench->stage, ui, &bench->player);
    ui->mouse = mouse;
    if (shows_help)
        draw_help(bench);

    ui_end(ui);
    flush_shapes(bench);
    bench->screen->driver->present(bench->screen);
    update_title(bench);
}

/* True if anything that shows has changed by itself. */
static bool pass_time(struct workbench *bench, double elapsed)
{
    struct stage *stage = &bench->stage;
    const bool is_gliding = orbit_difference(&stage->view, &stage->goal) > 0;
    const bool is_running = bench->player.program &&
                            (!bench->player.is_paused || player_is_catching_up(&bench->player));
    const bool is_notice_over = bench->notice[0] && seconds_now() > bench->notice_ends;
    if (is_notice_over)
        bench->notice[0] = '\0';
    orbit_approach(&stage->view, &stage->goal, (float)(1 - exp(-elapsed * GLIDE_RATE)));
    player_advance(&bench->player, elapsed);
    return is_gliding || is_running || is_notice_over;
}

static void run_loop(struct workbench *bench)
{
    int frames_owed = FRAMES_TO_SETTLE;
    for (double last = seconds_now(); !bench->wants_to_quit;) {
        const double now = seconds_now();
        bool has_changed = take_events(bench);
        has_changed = take_saves(bench) || has_changed;
        has_changed = pass_time(bench, now - last) || has_changed;
        last = now;
        if (has_changed)
            frames_owed = FRAMES_TO_SETTLE;
        if (frames_owed == 0 || SDL_GetWindowFlags(bench->screen->window) & SDL_WINDOW_MINIMIZED) {
            SDL_WaitEventTimeout(NULL, IDLE_MILLISECONDS);
            continue;
        }
        frames_owed--;
        draw_frame(bench);
        /* Where the display sets the pace, there is nothing left to wait for. */
        const double spare = now + FRAME_SECONDS - seconds_now();
        if (spare > 0.002 && !player_is_catching_up(&bench->player))
            SDL_Delay((Uint32)(spare * 1000));
    }
}

bool run_window(struct workbench *bench, const struct screen_desc *desc)
{
    bench->screen = screen_open_window(desc);
    if (!bench->screen)
        return false;
    SDL_SetWindowMinimumSize(bench->screen->window, SMALLEST_WIDTH, SMALLEST_HEIGHT);
    SDL_StopTextInput();
    fonts_open(&bench->ui.fonts);
    bench->list = mote_draw_list_create(NULL);
    /* So that the mouse's first events find a scale. */
    draw_frame(bench);

    run_loop(bench);

    mote_draw_list_destroy(bench->list);
    mesh_free(&bench->ui.shapes);
    fonts_close(&bench->ui.fonts);
    screen_close(bench->screen);
    return true;
}
