/* The options that render and preview share. */
#pragma once

#include "cli/common/maths.h"
#include "cli/common/options.h"

enum { LARGEST_PICTURE = 8192 }; /* pixels on a side */

struct size {
    int width, height;
};

struct point {
    bool is_given;
    float at[3];
};

extern const struct value_type size_value; /* struct size */

struct viewing_settings {
    struct point eye, target;
    double fov;
    bool without_gl;
};

/* For a group whose struct is a viewing_settings. */
extern const struct command_option viewing_options[];

/* Reports options that do not go together. */
bool check_viewing(const struct viewing_settings *settings);

/* For a value_type: reads a double from `low` to `high`. */
bool read_between(const char *text, double *number, double low, double high);
