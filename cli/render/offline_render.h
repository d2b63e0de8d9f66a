/* Runs a scene and draws its frames to files. Every failure here has been reported. */
#pragma once

#include "cli/common/scene.h"
#include "cli/render/gif.h"
#include "cli/render/view_options.h"

enum frame_format {
    FRAMES_UNKNOWN,
    FRAMES_PNG,      /* one picture, of one or more cells */
    FRAMES_NUMBERED, /* a PNG for each frame */
    FRAMES_GIF
};

/* By the extension, and by any %d or %03d in the file's name. */
enum frame_format frame_format_of(const char *path);

struct render_plan {
    struct frames_desc output;
    struct size cells; /* of a FRAMES_PNG */
    const struct view_settings *view;
    int supersample;
    size_t frames;
    size_t fading_frames; /* for --loop: the last frames, which fade into those before the first */
    uint64_t steps_per_frame;
    uint64_t last_step;
};

/* The scene must own its library, whose files are never overwritten. */
bool render_offline(const struct render_plan *plan, struct scene *scene);
