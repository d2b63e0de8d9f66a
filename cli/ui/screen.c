#include "cli/ui/screen.h"

#include "cli/common/gpu.h"
#include "cli/common/heap.h"

static struct screen *open_with(const struct screen_driver *driver, const struct screen_desc *desc)
{
    struct screen *screen = heap_allocate(1, driver->size);
    *screen = (struct screen){.driver = driver, .width = desc->width, .height = desc->height};
    if (driver->open(screen, desc))
        screen->renderer = driver->create_renderer(
            screen, &(mote_renderer_desc){.transparent = desc->transparent});
    if (screen->renderer)
        return screen;
    SDL_Window *window = screen->window;
    screen_close(screen);
    if (window)
        SDL_DestroyWindow(window);
    return NULL;
}

static struct screen *open_hidden_with_gl(const struct screen_desc *desc)
{
    /* SDL would turn Ctrl-C into an event, and nothing here reads events. */
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    /* "offscreen" needs EGL but no display. Null means the desktop's driver. */
    static const char *const video_drivers[] = {"offscreen", NULL};
    for (size_t i = 0; i < COUNT_OF(video_drivers); i++) {
        struct screen *screen =
            SDL_VideoInit(video_drivers[i]) == 0 ? open_with(&screen_gl_driver, desc) : NULL;
        if (screen)
            return screen;
    }
    return NULL;
}

/* Where there is no display, SDL falls back on drivers whose windows nobody can see. */
static bool can_show_windows(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    const char *chosen = SDL_getenv("SDL_VIDEODRIVER");
    return (chosen && *chosen) ||
           (SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0);
}

bool screen_find_display(void)
{
    /* SDL's defaults suit a game, but this window stays open beside an editor all day. */
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (SDL_Init(SDL_INIT_VIDEO) == 0 && can_show_windows())
        return true;
    SDL_Quit();
    print_error("there is no display to open a window on");
    print_hint("'mote render' needs none");
    return false;
}

struct screen *screen_open(const struct screen_desc *desc)
{
    if (!desc->without_gl) {
        struct screen *screen =
            desc->title ? open_with(&screen_gl_driver, desc) : open_hidden_with_gl(desc);
        if (screen)
            return screen;
        print_warning("drawing without OpenGL 3.3, less exactly: %s", SDL_GetError());
    }
    struct screen *screen = open_with(&screen_sdl_driver, desc);
    if (!screen) {
        print_error("cannot draw: %s", SDL_GetError());
        SDL_Quit();
    } else if (desc->wants_device) {
        warn_of_running_on_cpu("the picture is drawn without OpenGL");
    }
    return screen;
}

void screen_close(struct screen *screen)
{
    mote_renderer_destroy(screen->renderer);
    mote_renderer_destroy(screen->overdraw_counter);
    mote_device_destroy(screen->device);
    screen->driver->close(screen);
    free(screen);
}

mote_renderer *screen_overdraw_counter(struct screen *screen)
{
    if (!screen->overdraw_counter)
        screen->overdraw_counter =
            screen->driver->create_renderer(screen, &(mote_renderer_desc){.counts_overdraw = true});
    return screen->overdraw_counter;
}

void screen_clear(struct screen *screen, SDL_Color colour)
{
    screen->background = colour;
    screen->driver->clear(screen, colour);
}

void screen_draw_mesh(struct screen *screen, const struct mesh *mesh, const struct atlas *atlas)
{
    if (screen->atlas_revision != atlas->revision)
        screen->driver->upload_atlas(screen, atlas->image.pixels);
    screen->atlas_revision = atlas->revision;
    screen->driver->set_viewport(screen, (SDL_Rect){0, 0, screen->width, screen->height});
    size_t start = 0;
    for (size_t i = 0; i < mesh->run_count; start = mesh->runs[i++].end) {
        const struct mesh_run *run = &mesh->runs[i];
        if (run->end > start && !SDL_RectEmpty(&run->clip))
            screen->driver->draw_triangles(screen, mesh->vertices + start, (int)(run->end - start),
                                           run->clip);
    }
    screen->driver->finish(screen);
}

const char *screen_failure(mote_status status)
{
    return status == MOTE_ERROR_GRAPHICS ? SDL_GetError() : mote_status_text(status);
}
