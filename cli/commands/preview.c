#include "cli/commands/commands.h"
#include "cli/common/heap.h"
#include "cli/preview/window.h"
#include "cli/render/view_options.h"

#include <stdlib.h>
#include <string.h>

struct preview_settings {
    struct size size;
    double scale;
    bool is_paused;
    struct view_settings view;
    struct scene_settings scene;
};

static const struct value_type scale_value = {VALUE_NUMBER, "a number from 0.75 to 4",
                                              .low = MIN_SCALE, .high = MAX_SCALE};

#define FIELD(name) offsetof(struct preview_settings, name)

static const struct command_option preview_options[] = {
    {"--size", "WxH", &size_value, FIELD(size), .help = "the window's size"},
    {"--scale", "N", &scale_value, FIELD(scale),
     .help = "how large text and controls are; by default, to suit the display"},
    {"--paused", NULL, &flag_value, FIELD(is_paused), .help = "start paused"},
    {0},
};

/* Other window systems scale for a dense display by themselves. X11 only reports its DPI. */
static float display_scale(void)
{
    float dpi = 0;
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") != 0 ||
        SDL_GetDisplayDPI(0, NULL, NULL, &dpi) != 0)
        return 1;
    return clamp(floorf(dpi / 96 * 4 + 0.25F) / 4, 1, 3);
}

static struct size default_size(float scale)
{
    SDL_Rect desktop = {.w = MAX_PICTURE_SIDE, .h = MAX_PICTURE_SIDE};
    SDL_GetDisplayUsableBounds(0, &desktop);
    return (struct size){SDL_min((int)(1360 * scale), desktop.w * 9 / 10),
                         SDL_min((int)(780 * scale), desktop.h * 9 / 10)};
}

static bool show(struct preview *preview, const struct preview_settings *settings)
{
    if (!screen_find_display())
        return false;
    preview->scale = settings->scale > 0 ? (float)settings->scale : display_scale();
    const struct size size =
        settings->size.width > 0 ? settings->size : default_size(preview->scale);
    return run_window(preview, &(struct screen_desc){size.width, size.height, "Mote",
                                                     .without_gl = settings->view.without_gl,
                                                     .wants_device = settings->scene.gpu});
}

static enum exit_status open_and_show(struct preview *preview,
                                      const struct preview_settings *settings, const char *path)
{
    if (!project_open(&preview->project, &settings->scene, path) ||
        !preview_follow_project(preview))
        return EXIT_BAD_INPUT;
    if (!check_shot(&preview->shot, &settings->view))
        return EXIT_BAD_USAGE;
    if (settings->view.scene && !preview_follow_scene_file(preview))
        return EXIT_BAD_INPUT;
    return show(preview, settings) ? EXIT_DONE : EXIT_BAD_INPUT;
}

static enum exit_status run_preview(const struct words *paths, const void *options)
{
    const struct preview_settings *settings = options;
    if (!check_view_settings(&settings->view))
        return EXIT_BAD_USAGE;
    struct preview *preview = heap_allocate(1, sizeof *preview);
    preview_begin(preview, &settings->view);
    preview->player.is_paused = settings->is_paused;

    const enum exit_status status = open_and_show(preview, settings, paths->items[0]);
    preview_end(preview);
    free(preview);
    return status;
}

const struct command preview_command = {
    .name = "preview",
    .operands = "PATH",
    .summary = "play effects in a window, reloading on save",
    .description =
        "Plays the systems of a script or a folder, and reloads them whenever a file is\n"
        "saved. Mistakes show in the window. Press H there for the keys." PREVIEW_BLOCK_HELP,
    .groups = {{preview_options, 0}, {view_options, FIELD(view)}, {scene_options, FIELD(scene)}},
    .settings_size = sizeof(struct preview_settings),
    .run = run_preview,
};
