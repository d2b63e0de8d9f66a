#include "cli/ui/screen.h"

#include "cli/common/terminal.h"

SDL_Window *screen_create_window(const struct screen_desc *desc, Uint32 flags)
{
    return SDL_CreateWindow(desc->title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                            desc->width, desc->height,
                            flags | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
}

static struct screen *open_without_gl(const struct screen_desc *desc)
{
    if (!desc->without_gl)
        print_warning("drawing without OpenGL 3.3, less exactly: %s", SDL_GetError());
    struct screen *opened = screen_open_sdl(desc);
    if (!opened) {
        print_error("cannot draw: %s", SDL_GetError());
        SDL_Quit();
    }
    return opened;
}

struct screen *screen_open_hidden(const struct screen_desc *desc)
{
    /* SDL would turn Ctrl-C into an event, and nothing here reads events. */
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    /* The first needs EGL but no display. The second is the desktop's own. */
    static const char *const video_drivers[] = {"offscreen", NULL};
    for (size_t i = 0; i < SDL_arraysize(video_drivers) && !desc->without_gl; i++) {
        struct screen *opened = SDL_VideoInit(video_drivers[i]) == 0 ? screen_open_gl(desc) : NULL;
        if (opened)
            return opened;
    }
    return open_without_gl(desc);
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
    /* The window shares the desktop with an editor, all day: it should not behave like a game. */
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

struct screen *screen_open_window(const struct screen_desc *desc)
{
    struct screen *opened = desc->without_gl ? NULL : screen_open_gl(desc);
    return opened ? opened : open_without_gl(desc);
}

void screen_close(struct screen *target)
{
    target->driver->close(target);
}

void screen_abandon(struct screen *target)
{
    SDL_Window *window = target->window;
    screen_close(target);
    if (window)
        SDL_DestroyWindow(window);
}

const char *screen_failure(mote_status status)
{
    return status == MOTE_ERROR_GRAPHICS ? SDL_GetError() : mote_status_text(status);
}
