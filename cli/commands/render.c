#include "cli/commands/commands.h"
#include "cli/common/terminal.h"
#include "cli/render/offline_render.h"

enum { MAX_FRAMES = 100000, MAX_SHEET_SIDE = 16384 };

#define MAX_RATE 1000.0
#define MAX_FADING_BYTES 0x1p32

struct render_settings {
    const char *output;
    double time, from, rate, loop;
    struct size size, sheet;
    unsigned supersample, colours;
    struct view_settings view;
    struct scene_settings scene;
};

static const struct value_type rate_value = {VALUE_NUMBER, "a number from 0.01 to 1000",
                                             .low = 0.01, .high = MAX_RATE};
static const struct value_type supersample_value = {VALUE_COUNT, "1, 2, 3 or 4", .low = 1,
                                                    .high = 4};
static const struct value_type colours_value = {VALUE_COUNT, "a whole number from 2 to 256",
                                                .low = 2, .high = 256};

#define FIELD(name) offsetof(struct render_settings, name)

static const struct command_option render_options[] = {
    {"--output", "OUT", &text_value, FIELD(output), .letter = 'o', .required = true,
     .help = "fire.png, fire.gif, or fire%03d.png for numbered frames"},
    {"--time", "T", &seconds_value, FIELD(time), .required = true,
     .help = "the moment of a picture, or the end of an animation, in seconds"},
    {"--from", "T", &seconds_value, FIELD(from), .help = "the start of an animation",
     .default_value = "0"},
    {"--fps", "N", &rate_value, FIELD(rate), .help = "frames in a second", .default_value = "30"},
    {"--loop", "SECONDS", &seconds_value, FIELD(loop),
     .help = "fade the last SECONDS into the start, so that it loops without a jump"},
    {"--sheet", "COLSxROWS", &size_value, FIELD(sheet),
     .help = "lay the animation out in one PNG, with that many frames"},
    {"--size", "WxH", &size_value, FIELD(size),
     .help = "pixels in a frame: 640x480 by default, or 128x128 in a sheet"},
    {"--supersample", "N", &supersample_value, FIELD(supersample),
     .help = "draw N times as large and shrink, to smooth small particles", .default_value = "1"},
    {"--colours", "N", &colours_value, FIELD(colours),
     .help = "colours in a GIF; fewer make a smaller file", .default_value = "256"},
    {0},
};

static bool is_animation(const struct render_settings *settings)
{
    return settings->sheet.width > 0 || frame_format_of(settings->output) != FRAMES_PNG;
}

static struct size frame_size(const struct render_settings *settings)
{
    if (settings->size.width > 0)
        return settings->size;
    return settings->sheet.width > 0 ? (struct size){128, 128} : (struct size){640, 480};
}

static double count_frames(const struct render_settings *settings)
{
    if (settings->sheet.width > 0)
        return settings->sheet.width * settings->sheet.height;
    return fmax(1, round((settings->time - settings->from) * settings->rate));
}

static double frame_interval(const struct render_settings *settings)
{
    if (settings->sheet.width > 0)
        return (settings->time - settings->from) / count_frames(settings);
    return 1 / settings->rate;
}

static bool check_output(const struct render_settings *settings)
{
    const enum frame_format format = frame_format_of(settings->output);
    const struct size size = frame_size(settings);
    if (format == FRAMES_UNKNOWN)
        return print_error("'%s' must end in .png or .gif", settings->output);
    if (settings->sheet.width > 0 && format != FRAMES_PNG)
        return print_error("--sheet makes one PNG, which '%s' is not", settings->output);
    if (format == FRAMES_GIF && settings->rate > GIF_MAX_RATE)
        return print_error("a GIF plays at most %d frames in a second", GIF_MAX_RATE);
    if (size.width * settings->sheet.width > MAX_SHEET_SIDE ||
        size.height * settings->sheet.height > MAX_SHEET_SIDE)
        return print_error("the sheet would be over %d pixels on a side", MAX_SHEET_SIDE);
    if (fmax(size.width, size.height) * settings->supersample > MAX_PICTURE_SIDE)
        return print_error("--supersample would draw over %d pixels on a side", MAX_PICTURE_SIDE);
    return true;
}

static bool check_times(const struct render_settings *settings)
{
    if (!is_animation(settings))
        return (settings->from == 0 && settings->loop == 0) ||
               print_error("--from and --loop need a GIF, numbered frames or a --sheet");
    const struct size size = frame_size(settings);
    if (settings->from > settings->time)
        return print_error("--from is later than --time");
    if (settings->loop > settings->time - settings->from)
        return print_error("--loop is longer than the animation");
    if (count_frames(settings) > MAX_FRAMES)
        return print_error("that would be over %d frames", MAX_FRAMES);
    if (frame_interval(settings) < 1 / MAX_RATE)
        return print_error("that would be over %g frames in a second", MAX_RATE);
    if (settings->loop / frame_interval(settings) * size.width * size.height * 4 > MAX_FADING_BYTES)
        return print_error("--loop would need over 4 GiB at that size");
    return true;
}

/* Shortens the step, if need be, so that each frame takes the same number of steps. */
static struct render_plan plan_render(const struct render_settings *settings,
                                      struct scene_settings *stepping)
{
    struct render_plan plan = {
        .output = {.path = settings->output,
                   .width = frame_size(settings).width,
                   .height = frame_size(settings).height,
                   .interval = frame_interval(settings),
                   .colours = (int)settings->colours},
        .cells = settings->sheet.width > 0 ? settings->sheet : (struct size){1, 1},
        .view = &settings->view,
        .supersample = (int)settings->supersample,
        .frames = 1,
    };
    if (is_animation(settings)) {
        const double interval = frame_interval(settings);
        const double steps = fmin(fmax(1, ceil(interval / stepping->dt - 1e-6)), 0x1p40);
        stepping->dt = interval / steps;
        plan.steps_per_frame = (uint64_t)steps;
        plan.frames = (size_t)count_frames(settings);
        plan.fading_frames = (size_t)round(settings->loop / interval);
    }
    plan.last_step = scene_steps_in(stepping, settings->time);
    return plan;
}

/* A scene that the options replace may be missing. */
static bool set_scene(struct scenery *scenery, const struct render_plan *plan,
                      const mote_preview *block, mote_library *library)
{
    const char *path = plan->view->scene;
    if (takes_scene_from_block(plan->view))
        return scenery_set_mesh(scenery, block->scene_mesh) && print_diagnostics(library);
    return !path || scenery_load_file(scenery, path);
}

static enum exit_status render_scene(struct render_plan *plan, struct scene *scene)
{
    const mote_preview *block = mote_library_preview(scene->library, scene->system);
    if (!block) {
        report_outcome(scene->library, MOTE_ERROR_MEMORY, "read the preview block");
        return EXIT_BAD_INPUT;
    }
    plan->shot = shot_of(plan->view, block);
    plan->output.background = plan->shot.background;
    if (!check_shot(&plan->shot, plan->view))
        return EXIT_BAD_USAGE;
    struct painter painter = {.is_supersampled = plan->supersample > 1};
    const bool is_done = set_scene(&painter.scenery, plan, block, scene->library) &&
                         render_offline(plan, scene, &painter);
    scenery_free(&painter.scenery);
    return is_done ? EXIT_DONE : EXIT_BAD_INPUT;
}

static enum exit_status run_render(const struct words *scripts, const void *options)
{
    const struct render_settings *settings = options;
    if (!check_output(settings) || !check_times(settings) || !check_view_settings(&settings->view))
        return EXIT_BAD_USAGE;

    struct scene_settings stepping = settings->scene;
    struct render_plan plan = plan_render(settings, &stepping);
    struct scene scene = {.settings = &stepping};
    const enum exit_status status =
        scene_open(&scene, scripts, NULL) ? render_scene(&plan, &scene) : EXIT_BAD_INPUT;
    scene_stop(&scene);
    return status;
}

const struct command render_command = {
    .name = "render",
    .operands = "FILE",
    .summary = "draw an effect to a PNG or a GIF",
    .description = "Draws an effect, with no need of a display. A PNG shows the moment T. A GIF,\n"
                   "numbered frames or a sprite sheet show the time up to it." PREVIEW_BLOCK_HELP,
    .groups = {{render_options, 0}, {view_options, FIELD(view)}, {scene_options, FIELD(scene)}},
    .settings_size = sizeof(struct render_settings),
    .run = run_render,
};
