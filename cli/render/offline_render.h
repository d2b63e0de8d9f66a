/* Runs a scene and draws its frames to files. Every failure here has been reported. */
#pragma once

#include "cli/common/scene.h"
#include "cli/render/frame_writer.h"
#include "cli/render/painter.h"

struct render_plan {
    struct frames_desc output;
    struct size cells; /* of a FRAMES_PNG */
    const struct view_settings *view;
    struct shot shot;
    int supersample;
    size_t frames;
    size_t fading_frames; /* for --loop: the last frames, which fade into those before the first */
    uint64_t steps_per_frame;
    uint64_t last_step;
};

/* The scene must own its library, whose files are never overwritten. */
bool render_offline(const struct render_plan *plan, struct scene *scene, struct painter *painter);
