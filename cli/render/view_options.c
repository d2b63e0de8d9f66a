#include "cli/render/view_options.h"

#include "cli/common/terminal.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

static const char *scan_side(const char *text, int *side)
{
    char *end = NULL;
    const long number = strtol(text, &end, 10);
    *side = (int)number;
    return is_digit(*text) && number >= 1 && number <= MAX_PICTURE_SIDE ? end : NULL;
}

static bool read_size(const char *text, void *field)
{
    struct size *size = field;
    text = scan_side(text, &size->width);
    text = text && *text == 'x' ? scan_side(text + 1, &size->height) : NULL;
    return text && !*text;
}

struct background background_of(const float colour[3])
{
    struct background background = {0};
    for (size_t i = 0; i < 3; i++)
        background.colour[i] = (uint8_t)lroundf(colour[i] * 255);
    return background;
}

static bool read_background(const char *text, void *field)
{
    struct optional_background *background = field;
    *background = (struct optional_background){true, {.is_transparent = true}};
    if (strcmp(text, "transparent") == 0)
        return true;
    float colour[3];
    if (scan_floats(text, colour, 3) != 3)
        return false;
    for (size_t i = 0; i < 3; i++)
        if (colour[i] < 0 || colour[i] > 1)
            return false;
    background->value = background_of(colour);
    return true;
}

const struct value_type size_value = {
    VALUE_CUSTOM, "two whole numbers from 1 to 8192 with an x between them", .read = read_size};
static const struct value_type fov_value = {VALUE_OPTIONAL, "an angle from 0.01 to 179 degrees",
                                            .low = 0.01, .high = 179};
static const struct value_type background_value = {
    VALUE_CUSTOM, "three numbers from 0 to 1, such as 0.1,0.1,0.2, or 'transparent'",
    .read = read_background};
static const struct value_type height_value = {VALUE_OPTIONAL, "a height, such as 0",
                                               .low = -FLT_MAX, .high = FLT_MAX};
static const struct value_type extent_value = {VALUE_OPTIONAL, "a length above 0, such as 720",
                                               .low = 1e-12, .high = 1e12};
static const struct value_type exposure_value = {VALUE_OPTIONAL, "a number from 0.01 to 100",
                                                 .low = 0.01, .high = 100};
static const struct value_type bloom_value = {VALUE_OPTIONAL, "a number from 0 to 100",
                                              .high = 100};

#define FIELD(name) offsetof(struct view_settings, name)

const struct command_option view_options[] = {
    {"--eye", "X,Y,Z", &point_value, FIELD(eye),
     .help = "where the camera is; without it, the effect is framed to fit"},
    {"--target", "X,Y,Z", &point_value, FIELD(target),
     .help = "what the camera looks at, if not the origin"},
    {"--fov", "DEG", &fov_value, FIELD(fov),
     .help = "the camera's vertical field of view; 45 by default"},
    {"--flat", NULL, &flag_value, FIELD(flat),
     .help = "look straight at the XY plane with no perspective, as a 2D game does"},
    {"--height", "H", &extent_value, FIELD(height),
     .help = "a flat view that is H units high, centred on --target"},
    {"--y-down", NULL, &flag_value, FIELD(y_down),
     .help = "a flat view in which Y grows downwards"},
    {"--mute", "LAYER", &texts_value, FIELD(muted),
     .help = "do not draw this layer: a system, or a child such as Fire/Sparks"},
    {"--solo", "LAYER", &texts_value, FIELD(soloed), .help = "draw only the layers given so"},
    {"--overdraw", NULL, &flag_value, FIELD(overdraw),
     .help = "show how many times each pixel is drawn, as a heat map"},
    {"--background", "R,G,B", &background_value, FIELD(background),
     .help = "a colour, from 0 to 1, or 'transparent'"},
    {"--floor", "Y", &height_value, FIELD(floor), .help = "add a solid, lit floor at that height"},
    {"--scene", "FILE", &text_value, FIELD(scene),
     .help = "add a solid, lit mesh from a glTF, GLB, OBJ or FBX file"},
    {"--hdr", NULL, &flag_value, FIELD(hdr), .help = "keep light above 1, and let it bloom"},
    {"--exposure", "N", &exposure_value, FIELD(exposure),
     .help = "with --hdr, multiply the light by N; 1 by default"},
    {"--bloom", "N", &bloom_value, FIELD(bloom),
     .help = "with --hdr, the bloom's strength; 1 by default"},
    {"--no-floor", NULL, &flag_value, FIELD(without_floor),
     .help = "leave out the floor of the system's preview block"},
    {"--no-scene", NULL, &flag_value, FIELD(without_scene), .help = "leave out its scene"},
    {"--no-hdr", NULL, &flag_value, FIELD(without_hdr), .help = "ignore its 'hdr true'"},
    {"--no-gl", NULL, &flag_value, FIELD(without_gl),
     .help = "draw on an SDL_Renderer, as where there is no OpenGL 3.3"},
    {0},
};

static bool check_not_both(const char *name, bool is_added, bool is_removed)
{
    return !is_added || !is_removed ||
           print_error("--%s and --no-%s do not go together", name, name);
}

bool check_view_settings(const struct view_settings *settings)
{
    return check_not_both("floor", settings->floor.is_given, settings->without_floor) &&
           check_not_both("scene", settings->scene != NULL, settings->without_scene) &&
           check_not_both("hdr", settings->hdr, settings->without_hdr);
}
