#include "cli/preview/window.h"

#include "base/os.h"
#include "cli/common/heap.h"
#include "cli/preview/help.h"
#include "cli/preview/layer_panel.h"
#include "cli/preview/overlays.h"
#include "cli/preview/sidebar.h"
#include "cli/preview/transport.h"
#include "cli/preview/user_actions.h"

#include <stdlib.h>
#include <string.h>

enum { MIN_WIDTH = 320, MIN_HEIGHT = 240 };

/* Each panel folds away as the window gets narrower than this, and comes back as it widens. */
enum { SIDEBAR_THRESHOLD = 2 * SIDEBAR_WIDTH, LAYER_PANEL_THRESHOLD = 1150 };
enum { NARROWEST_VIEWPORT = 40 }; /* that the layer panel leaves */
enum { IDLE_MILLISECONDS = 30 };  /* between polls of the scripts, when nothing moves */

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

static void take_screenshot(struct preview *preview, SDL_Rect area)
{
    struct picture image = picture_create(area.w, area.h);
    char *path = preview_picture_name(preview);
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
    const SDL_Rect pixels = preview->viewport.pixels;
    const struct shot shot = preview_shot(preview);
    const mote_camera camera = shot_camera(&shot, preview->viewport.rig.aspect);
    if (!shot.shows_overdraw)
        draw_backdrop(&preview->ui, &preview->viewport, preview->backdrop,
                      preview_shows_grid(preview));
    flush_mesh(preview);

    const double began = os_seconds();
    /* While catching up, the last draw list stays up: the steps between would only flicker. */
    const bool is_current = !player_is_catching_up(&preview->player);
    mote_status status = MOTE_OK;
    if (is_current || scene->count == 0)
        status = mote_draw_list_build(preview->list, scene->effects, scene->count, &camera);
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

    const float before = preview->ui.window.w;
    ui_begin(&preview->ui, screen->width, screen->height, scale);
    const float now = preview->ui.window.w;
    if ((before >= SIDEBAR_THRESHOLD) != (now >= SIDEBAR_THRESHOLD))
        preview->has_sidebar = now > before;
    if ((before >= LAYER_PANEL_THRESHOLD) != (now >= LAYER_PANEL_THRESHOLD))
        preview->has_layer_panel = now > before;
}

static void draw_frame(struct preview *preview)
{
    struct ui *ui = &preview->ui;
    begin_frame(preview);
    SDL_FRect area = ui->window;
    const SDL_FRect transport = cut_bottom(&area, transport_height(area.w));
    const SDL_FRect sidebar = cut_right(&area, preview_shows_sidebar(preview) ? SIDEBAR_WIDTH : 0);
    const SDL_FRect layers = cut_left(
        &area,
        preview->has_layer_panel ? fminf(LAYER_PANEL_WIDTH, area.w - NARROWEST_VIEWPORT) : 0);
    viewport_place(&preview->viewport, ui, area);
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
    if (layers.w > 0)
        draw_layer_panel(preview, layers);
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
    const struct scene *scene = &preview->player.scene;
    preview->profile.is_timing = preview->has_layer_panel;
    preview->profile.gpu = scene->device && !scene_cpu_reason(scene) ? preview->screen : NULL;
    player_advance(&preview->player, elapsed, preview_shot(preview).eye);
    return is_gliding || is_running || is_notice_over;
}

static void run_loop(struct preview *preview)
{
    int frames_owed = FRAMES_TO_SETTLE;
    for (double last = os_seconds(); !preview->wants_to_quit;) {
        const double now = os_seconds();
        bool has_changed = take_events(preview);
        has_changed = preview_follow_saves(preview) || has_changed;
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
    layers_filter(&preview->layers, preview->list);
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
