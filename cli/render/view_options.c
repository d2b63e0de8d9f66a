#include "cli/render/view_options.h"

#include "cli/common/terminal.h"

#include <stdlib.h>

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

static bool read_point(const char *text, void *field)
{
    struct optional_point *point = field;
    point->is_given = true;
    return scan_floats(text, point->at, 3) == 3;
}

const struct value_type size_value = {
    VALUE_CUSTOM, "two whole numbers from 1 to 8192 with an x between them", .read = read_size};
static const struct value_type point_value = {VALUE_CUSTOM, "three numbers, such as 0,1.5,10",
                                              .read = read_point};
static const struct value_type fov_value = {VALUE_NUMBER, "an angle from 0.01 to 179 degrees",
                                            .low = 0.01, .high = 179};

#define FIELD(name) offsetof(struct view_settings, name)

const struct command_option view_options[] = {
    {"--eye", "X,Y,Z", &point_value, FIELD(eye),
     .help = "where the camera is; without it, the effect is framed to fit"},
    {"--target", "X,Y,Z", &point_value, FIELD(target),
     .help = "what --eye looks at, if not the origin"},
    {"--fov", "DEG", &fov_value, FIELD(fov), .help = "the camera's vertical field of view",
     .default_value = "45"},
    {"--no-gl", NULL, &flag_value, FIELD(without_gl),
     .help = "draw on an SDL_Renderer, as where there is no OpenGL 3.3"},
    {0},
};

bool check_view_settings(const struct view_settings *settings)
{
    if (!settings->eye.is_given)
        return !settings->target.is_given || print_error("--target needs --eye");
    return vec3_distance(vec3_at(settings->eye.at), vec3_at(settings->target.at)) > 0 ||
           print_error("--eye is at the point that it should look at");
}
