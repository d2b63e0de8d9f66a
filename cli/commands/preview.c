#include "cli/preview/preview.h"
#include "cli/common/command.h"
#include "cli/common/heap.h"
#include "cli/render/view_options.h"

#include <stdlib.h>
#include <string.h>

struct preview_settings {
    struct size size;
    double scale;
    bool is_paused;
    struct viewing_settings viewing;
    struct simulation_settings simulation;
};

static bool read_scale(const char *text, void *field)
{
    return read_between(text, field, SMALLEST_SCALE, LARGEST_SCALE);
}

static const struct value_type scale_value = {"a number from 0.75 to 4", .read = read_scale};

#define FIELD(name) offsetof(struct preview_settings, name)

static const struct command_option preview_options[] = {
    {"--size", "WxH", &size_value, FIELD(size), .help = "the window's size"},
    {"--scale", "N", &scale_value, FIELD(scale),
     .help = "how large text and controls are; by default, to suit the display"},
    {"--paused", NULL, &flag_value, FIELD(is_paused), .help = "start paused"},
    {0},
};

/* Other systems give a dense display's windows more pixels by themselves. X only tells its DPI. */
static float display_scale(void)
{
    float dpi = 0;
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") != 0 ||
        SDL_GetDisplayDPI(0, NULL, NULL, &dpi) != 0)
        return 1;
    return clamp(floorf(dpi / 96 * 4 + 0.25F) / 4, 1, 3);
}

static struct size usual_size(float scale)
{
    SDL_Rect desktop = {.w = LARGEST_PICTURE, .h = LARGEST_PICTURE};
    SDL_GetDisplayUsableBounds(0, &desktop);
    return (struct size){SDL_min((int)(1100 * scale), desktop.w * 9 / 10),
                         SDL_min((int)(720 * scale), desktop.h * 9 / 10)};
}

static struct stage first_stage(const struct viewing_settings *viewing)
{
    struct stage stage = {.is_steered = viewing->eye.is_given};
    stage.view = orbit_from_eye(vector_of(viewing->eye.at), vector_of(viewing->target.at),
                                (float)viewing->fov);
    stage.goal = stage.view;
    return stage;
}

static bool show(struct workbench *bench, const struct preview_settings *settings)
{
    if (!screen_find_display())
        return false;
    bench->scale = settings->scale > 0 ? (float)settings->scale : display_scale();
    const struct size size = settings->size.width > 0 ? settings->size : usual_size(bench->scale);
    return run_window(bench, &(struct screen_desc){size.width, size.height, "Mote",
                                                   .without_gl = settings->viewing.without_gl});
}

static enum exit_status run_preview(const struct words *paths, const void *options)
{
    const struct preview_settings *settings = options;
    if (!check_viewing(&settings->viewing))
        return EXIT_BAD_USAGE;
    struct workbench *bench = heap_allocate(1, sizeof *bench);
    bench->player = (struct player){.speed = 1, .is_paused = settings->is_paused};
    bench->stage = first_stage(&settings->viewing);
    bench->has_grid = true;

    const bool is_done =
        catalogue_open(&bench->catalogue, &settings->simulation, paths->items[0]) &&
        workbench_follow_catalogue(bench) && show(bench, settings);

    survey_free(&bench->stage.seen);
    controls_free(&bench->controls);
    player_unload(&bench->player);
    catalogue_close(&bench->catalogue);
    free(bench);
    return is_done ? EXIT_DONE : EXIT_BAD_INPUT;
}

const struct command preview_command = {
    .name = "preview",
    .operands = "PATH",
    .summary = "play effects in a window, reloading on save",
    .description =
        "Plays the systems of a script or a folder, and reloads them whenever a file is\n"
        "saved. Mistakes show in the window. Press H there for the keys.",
    .groups = {{preview_options, 0},
               {viewing_options, FIELD(viewing)},
               {simulation_options, FIELD(simulation)}},
    .settings_size = sizeof(struct preview_settings),
    .run = run_preview,
};
