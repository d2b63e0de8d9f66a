/* The options that render and preview share. */
#pragma once

#include "cli/common/maths.h"
#include "cli/common/options.h"
#include "cli/common/picture.h"

enum { MAX_PICTURE_SIDE = 8192 }; /* pixels on a side */

struct size {
    int width, height;
};

struct optional_background {
    bool is_given;
    struct background value;
};

extern const struct value_type size_value; /* struct size */

struct view_settings {
    struct optional_point eye, target;
    struct optional_number fov, height, floor, exposure, bloom;
    struct optional_background background;
    const char *scene;
    struct words muted, soloed;
    bool flat, y_down, overdraw, hdr;
    bool without_hdr, without_floor, without_scene, without_gl;
};

/* Ends the description of a command that takes these options. */
#define PREVIEW_BLOCK_HELP                                                                \
    "\n\nA system may record how it is meant to be seen, in a block that hosts ignore:\n" \
    "`preview { hdr true }`, with floor, scene, eye, target, fov, background,\n"          \
    "exposure and bloom likewise, a line each. The options below override it."

/* For a group whose struct is a view_settings. */
extern const struct command_option view_options[];

/* Takes channels from 0 to 1. */
struct background background_of(const float colour[3]);

/* Reports options that do not go together. */
bool check_view_settings(const struct view_settings *settings);
