/* The options that render and preview share. */
#pragma once

#include "cli/common/maths.h"
#include "cli/common/options.h"

enum { MAX_PICTURE_SIDE = 8192 }; /* pixels on a side */

struct size {
    int width, height;
};

struct optional_point {
    bool is_given;
    float at[3];
};

extern const struct value_type size_value; /* struct size */

struct view_settings {
    struct optional_point eye, target;
    double fov;
    bool without_gl;
};

/* For a group whose struct is a view_settings. */
extern const struct command_option view_options[];

/* Reports options that do not go together. */
bool check_view_settings(const struct view_settings *settings);
