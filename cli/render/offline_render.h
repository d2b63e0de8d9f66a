/* Runs a scene and draws its frames, with no window. Every failure here has been reported. */
#pragma once

#include "cli/common/scene.h"
#include "cli/render/frame_writer.h"

struct render_plan {
    const struct view_settings *view;
    int supersample;
    size_t frames;
    size_t fading_frames; /* for --loop: the last frames, which fade into those before the first */
    uint64_t steps_per_frame;
    uint64_t last_step;
};

/* Gives the frames to the writer, which must be open, and commits it. */
bool render_offline(const struct render_plan *plan, struct scene *scene,
                    struct frame_writer *writer);
