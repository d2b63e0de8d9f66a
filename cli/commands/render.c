#include "cli/common/command.h"
#include "cli/common/terminal.h"
#include "cli/render/offline_render.h"

#include <string.h>

enum { MOST_FRAMES = 100000, LARGEST_SHEET = 16384 };

#define FASTEST_RATE 1000.0
#define MOST_FADING_BYTES 0x1p32

struct background {
    uint8_t colour[3];
    bool is_transparent;
};

struct render_settings {
    const char *output;
    double time, from, rate, loop;
    struct size size, sheet;
    struct background background;
    unsigned supersample, colours;
    struct viewing_settings viewing;
    struct simulation_settings simulation;
};

static bool read_background(const char *text, void *field)
{
    struct background *background = field;
    *background = (struct background){.is_transparent = strcmp(text, "transparent") == 0};
    if (background->is_transparent)
        return true;
    float colour[3];
    if (scan_floats(text, colour, 3) != 3)
        return false;
    for (size_t i = 0; i < 3; i++) {
        if (colour[i] < 0 || colour[i] > 1)
            return false;
        background->colour[i] = (uint8_t)lroundf(colour[i] * 255);
    }
    return true;
}

static bool read_rate(const char *text, void *field)
{
    return read_between(text, field, 0.01, FASTEST_RATE);
}

static bool read_supersample(const char *text, void *field)
{
    return count_value.read(text, field) && *(unsigned *)field <= 4;
}

static bool read_colours(const char *text, void *field)
{
    return count_value.read(text, field) && *(unsigned *)field >= 2 && *(unsigned *)field <= 256;
}

static const struct value_type background_value = {
    "three numbers from 0 to 1, such as 0.1,0.1,0.2, or 'transparent'", .read = read_background};
static const struct value_type rate_value = {"a number from 0.01 to 1000", .read = read_rate};
static const struct value_type supersample_value = {"1, 2, 3 or 4", .read = read_supersample};
static const struct value_type colours_value = {"a whole number from 2 to 256",
                                                .read = read_colours};

#define FIELD(name) offsetof(struct render_settings, name)

static const struct command_option render_options[] = {
    {"--output", "OUT", &text_value, FIELD(output), .letter = 'o', .required = true,
     .help = "fire.png, fire.gif, or fire%03d.png for numbered frames"},
    {"--time", "T", &seconds_value, FIELD(time), .required = true,
     .help = "the moment of a picture, or the end of an animation, in seconds"},
    {"--from", "T", &seconds_value, FIELD(from), .help = "the start of an animation",
     .fallback = "0"},
    {"--fps", "N", &rate_value, FIELD(rate), .help = "frames in a second", .fallback = "30"},
    {"--loop", "SECONDS", &seconds_value, FIELD(loop),
     .help = "fade the last SECONDS into the start, so that it loops without a jump"},
    {"--sheet", "COLSxROWS", &size_value, FIELD(sheet),
     .help = "lay the animation out in one PNG, with that many frames"},
    {"--size", "WxH", &size_value, FIELD(size),
     .help = "pixels in a frame: 640x480 by default, or 128x128 in a sheet"},
    {"--background", "R,G,B", &background_value, FIELD(background),
     .help = "a colour, from 0 to 1, or 'transparent'", .fallback = "0,0,0"},
    {"--supersample", "N", &supersample_value, FIELD(supersample),
     .help = "draw N times as large and shrink, to smooth small particles", .fallback = "1"},
    {"--colours", "N", &colours_value, FIELD(colours),
     .help = "colours in a GIF; fewer make a smaller file", .fallback = "256"},
    {0},
};

static bool is_animation(const struct render_settings *settings)
{
    return settings->sheet.width > 0 || reel_kind_of(settings->output) != REEL_PNG;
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
    const enum reel_kind kind = reel_kind_of(settings->output);
    const struct size size = frame_size(settings);
    if (kind == REEL_UNKNOWN)
        return print_error("'%s' must end in .png or .gif", settings->output);
    if (settings->sheet.width > 0 && kind != REEL_PNG)
        return print_error("--sheet makes one PNG, which '%s' is not", settings->output);
    if (kind == REEL_GIF && settings->rate > GIF_FASTEST_RATE)
        return print_error("a GIF plays at most %d frames in a second", GIF_FASTEST_RATE);
    if (size.width * settings->sheet.width > LARGEST_SHEET ||
        size.height * settings->sheet.height > LARGEST_SHEET)
        return print_error("the sheet would be over %d pixels on a side", LARGEST_SHEET);
    if (fmax(size.width, size.height) * settings->supersample > LARGEST_PICTURE)
        return print_error("--supersample would draw over %d pixels on a side", LARGEST_PICTURE);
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
    if (count_frames(settings) > MOST_FRAMES)
        return print_error("that would be over %d frames", MOST_FRAMES);
    if (frame_interval(settings) < 1 / FASTEST_RATE)
        return print_error("that would be over %g frames in a second", FASTEST_RATE);
    if (settings->loop / frame_interval(settings) * size.width * size.height * 4 >
        MOST_FADING_BYTES)
        return print_error("--loop would need over 4 GiB at that size");
    return true;
}

/* Shortens the step, if need be, so that each frame takes equally many and motion is even. */
static struct film_plan plan_film(const struct render_settings *settings,
                                  struct simulation_settings *stepping)
{
    struct film_plan plan = {&settings->viewing, (int)settings->supersample, .frames = 1};
    if (is_animation(settings)) {
        const double interval = frame_interval(settings);
        const double steps = fmin(fmax(1, ceil(interval / stepping->dt - 1e-6)), 0x1p40);
        stepping->dt = interval / steps;
        plan.steps_per_frame = (uint64_t)steps;
        plan.frames = (size_t)count_frames(settings);
        plan.fading_frames = (size_t)round(settings->loop / interval);
    }
    plan.last_step = simulation_steps_in(stepping, settings->time);
    return plan;
}

static struct reel describe_reel(const struct render_settings *settings,
                                 const mote_library *library)
{
    struct reel reel = {
        .desc = {.path = settings->output,
                 .width = frame_size(settings).width,
                 .height = frame_size(settings).height,
                 .interval = frame_interval(settings),
                 .colours = (int)settings->colours,
                 .transparent = settings->background.is_transparent},
        .cells = settings->sheet.width > 0 ? settings->sheet : (struct size){1, 1},
        .library = library,
    };
    memcpy(reel.desc.background, settings->background.colour, sizeof reel.desc.background);
    return reel;
}

static enum exit_status run_render(const struct words *scripts, const void *options)
{
    const struct render_settings *settings = options;
    if (!check_output(settings) || !check_times(settings) || !check_viewing(&settings->viewing))
        return EXIT_BAD_USAGE;

    struct simulation_settings stepping = settings->simulation;
    const struct film_plan plan = plan_film(settings, &stepping);
    struct simulation simulation = {.settings = &stepping};
    mote_library *library = simulation_open(&simulation, scripts, NULL);
    if (!library)
        return EXIT_BAD_INPUT;

    struct reel reel = describe_reel(settings, library);
    const bool is_done = reel_open(&reel) && film(&plan, &simulation, &reel);
    reel_close(&reel);
    simulation_stop(&simulation);
    mote_library_destroy(library);
    return is_done ? EXIT_DONE : EXIT_BAD_INPUT;
}

const struct command render_command = {
    .name = "render",
    .operands = "FILE",
    .summary = "draw an effect to a PNG or a GIF",
    .description = "Draws an effect, with no need of a display. A PNG shows the moment T. A GIF,\n"
                   "numbered frames or a sprite sheet show the time up to it.",
    .groups = {{render_options, 0},
               {viewing_options, FIELD(viewing)},
               {simulation_options, FIELD(simulation)}},
    .settings_size = sizeof(struct render_settings),
    .run = run_render,
};
