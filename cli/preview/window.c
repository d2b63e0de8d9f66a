#include "cli/preview/window.h"

#include "base/os.h"
#include "cli/common/heap.h"
#include "cli/preview/overlays.h"
#include "cli/preview/sidebar.h"
#include "cli/preview/transport.h"
#include "cli/preview/user_actions.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SIDEBAR_WIDTH = 280, MIN_WIDTH = 320, MIN_HEIGHT = 240 };
enum { IDLE_MILLISECONDS = 30 }; /* between polls of the scripts, when nothing moves */

#define FRAME_SECONDS (1.0 / 60)

/* Lists take their size from the frame before, so a change needs two frames to settle. */
enum { FRAMES_TO_SETTLE = 2 };

static bool take_events(struct preview *preview)
{
    bool has_taken = false;
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        has_taken = true;
        if (event.type == SDL_QUIT)
            preview->wants_to_quit = true;
        if (event.type == SDL_KEYDOWN)
            act_on_key(preview, &event.key);
        /* A frame must handle a click or a screenshot before later events change the window. */
        if (ui_take_event(&preview->ui, &event) || preview->wants_screenshot)
            break;
    }
    return has_taken;
}

static bool reload_saved_files(struct preview *preview)
{
    if (!project_poll(&preview->project))
        return false;
    preview->problems_scroll.offset = 0;
    preview->shows_problems = preview->shows_problems && preview->project.problems.count > 0;
    preview->is_stale = preview->player.program && preview->project.problems.errors > 0;
    preview_follow_project(preview);
    if (player_reload(&preview->player)) {
        preview->is_stale = false;
        controls_update(&preview->controls, &preview->player);
        preview_refit_camera(preview, REFRAME_IF_FAR_OFF);
        preview_notify(preview, "Reloaded");
    }
    return true;
}

static void update_title(const struct preview *preview)
{
    const struct project *project = &preview->project;
    char *title = heap_format("%s%s%sMote", project->system ? project->system : "",
                              project->problems.errors > 0 ? " (error)" : "",
                              project->system || project->problems.errors > 0 ? " - " : "");
    const char *shown = title + strspn(title, " ");
    if (strcmp(shown, SDL_GetWindowTitle(preview->screen->window)) != 0)
        SDL_SetWindowTitle(preview->screen->window, shown);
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

static void take_screenshot(struct preview *preview, SDL_Rect area)
{
    struct picture image = picture_create(area.w, area.h);
    char *path = screenshot_path(preview->project.system);
    const bool is_read = preview->screen->driver->read(preview->screen, area.x, area.y, &image);
    picture_finish(&image, false);
    const bool is_saved = is_read && picture_save_png(&image, path);
    preview_notify(preview, "%s %s", is_saved ? "Saved" : "Could not save", path);
    free(path);
    picture_free(&image);
    preview->wants_screenshot = false;
}

static void flush_mesh(struct preview *preview)
{
    struct ui *ui = &preview->ui;
    screen_draw_mesh(preview->screen, &ui->mesh, &ui->fonts.atlas);
    mesh_begin(&ui->mesh, ui_pixels(ui, ui->window));
}

static void draw_viewport(struct preview *preview)
{
    const struct scene *scene = &preview->player.scene;
    const SDL_Rect pixels = ui_pixels(&preview->ui, preview->viewport.area);
    const mote_camera camera =
        orbit_camera(&preview->viewport.rig.view, preview->viewport.rig.aspect);
    draw_backdrop(&preview->ui, &preview->viewport, preview->backdrop, preview_shows_grid(preview));
    flush_mesh(preview);

    const double began = os_seconds();
    /* While catching up, the last draw list stays up: the steps between would only flicker. */
    const bool is_current = !player_is_catching_up(&preview->player);
    mote_status status = MOTE_OK;
    if (is_current || scene->count == 0)
        status = mote_draw_list_build(preview->list, scene->effects, scene->count, &camera);
    const struct shot shot = preview_shot(preview);
    if (status == MOTE_OK)
        status =
            paint_shot(&preview->painter, preview->screen, pixels, &shot, &camera, preview->list);
    if (status != MOTE_OK)
        preview_notify(preview, "Cannot draw: %s", screen_failure(status));
    if (is_current)
        preview->draw_seconds = smoothed(preview->draw_seconds, os_seconds() - began);
    if (preview->wants_screenshot && is_current)
        take_screenshot(preview, pixels);
}

/* A window too small for the interface at its proper scale gets a smaller one. */
static void begin_frame(struct preview *preview)
{
    struct screen *screen = preview->screen;
    screen_clear(screen, backdrop_colour(preview->backdrop));
    int width = 1;
    SDL_GetWindowSize(screen->window, &width, NULL);
    const float density = (float)screen->width / (float)width;
    const float room = fminf((float)screen->width / MIN_WIDTH, (float)screen->height / MIN_HEIGHT);
    const float scale = fmaxf(fminf(preview->scale * density, floorf(room * 4) / 4), MIN_SCALE);
    preview->ui.event_scale = density / scale;

    /* The side panel folds away as the window gets narrow, and comes back as it widens. */
    const bool was_wide = preview->ui.window.w >= 2 * SIDEBAR_WIDTH;
    ui_begin(&preview->ui, screen->width, screen->height, scale);
    if (was_wide != (preview->ui.window.w >= 2 * SIDEBAR_WIDTH))
        preview->has_sidebar = !was_wide;
}

static void draw_frame(struct preview *preview)
{
    struct ui *ui = &preview->ui;
    begin_frame(preview);
    SDL_FRect area = ui->window;
    const SDL_FRect transport = cut_bottom(&area, transport_height(area.w));
    const SDL_FRect sidebar = cut_right(&area, preview->has_sidebar ? SIDEBAR_WIDTH : 0);
    viewport_place(&preview->viewport, area);
    draw_viewport(preview);

    /* What is under the help does not get the mouse. */
    const struct mouse mouse = ui->mouse;
    const bool shows_help = preview->shows_help;
    if (shows_help)
        ui->mouse = (struct mouse){0};
    viewport_draw_handle(&preview->viewport, ui, &preview->player);
    draw_notices(preview);
    if (sidebar.w > 0)
        draw_sidebar(preview, sidebar);
    draw_transport(preview, transport);
    viewport_follow_mouse(&preview->viewport, ui, &preview->player);
    ui->mouse = mouse;
    if (shows_help)
        draw_help(preview);

    ui_end(ui);
    flush_mesh(preview);
    preview->screen->driver->present(preview->screen);
    update_title(preview);
}

/* True if anything that shows has changed by itself. */
static bool pass_time(struct preview *preview, double elapsed)
{
    struct viewport *viewport = &preview->viewport;
    const bool is_gliding = rig_is_gliding(&viewport->rig);
    const bool is_running = preview->player.program &&
                            (!preview->player.is_paused || player_is_catching_up(&preview->player));
    const bool is_notice_over = preview->notice[0] && os_seconds() > preview->notice_ends;
    if (is_notice_over)
        preview->notice[0] = '\0';
    rig_glide(&viewport->rig, elapsed);
    player_advance(&preview->player, elapsed, orbit_eye(&viewport->rig.view));
    return is_gliding || is_running || is_notice_over;
}

static void run_loop(struct preview *preview)
{
    int frames_owed = FRAMES_TO_SETTLE;
    for (double last = os_seconds(); !preview->wants_to_quit;) {
        const double now = os_seconds();
        bool has_changed = take_events(preview);
        has_changed = reload_saved_files(preview) || has_changed;
        has_changed = preview_follow_scene_file(preview) || has_changed;
        has_changed = pass_time(preview, now - last) || has_changed;
        last = now;
        if (has_changed)
            frames_owed = FRAMES_TO_SETTLE;
        if (frames_owed == 0 ||
            SDL_GetWindowFlags(preview->screen->window) & SDL_WINDOW_MINIMIZED) {
            SDL_WaitEventTimeout(NULL, IDLE_MILLISECONDS);
            continue;
        }
        frames_owed--;
        draw_frame(preview);
        /* Where the display sets the pace, there is nothing left to wait for. */
        const double spare = now + FRAME_SECONDS - os_seconds();
        if (spare > 0.002 && !player_is_catching_up(&preview->player))
            SDL_Delay((Uint32)(spare * 1000));
    }
}

bool run_window(struct preview *preview, const struct screen_desc *desc)
{
    preview->screen = screen_open(desc);
    if (!preview->screen)
        return false;
    SDL_SetWindowMinimumSize(preview->screen->window, MIN_WIDTH, MIN_HEIGHT);
    SDL_StopTextInput();
    fonts_open(&preview->ui.fonts);
    preview->list = mote_draw_list_create(NULL);
    if (preview->screen->device)
        player_move_to(&preview->player, preview->screen->device);
    /* Sets the scale, which mouse events need. */
    draw_frame(preview);

    run_loop(preview);

    mote_draw_list_destroy(preview->list);
    player_unload(&preview->player);
    mesh_free(&preview->ui.mesh);
    fonts_close(&preview->ui.fonts);
    screen_close(preview->screen);
    return true;
}
