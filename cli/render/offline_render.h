/* Runs a simulation and photographs it. Every failure here has been reported. */
#pragma once

#include "cli/common/scene.h"
#include "cli/render/frame_writer.h"

struct film_plan {
    const struct viewing_settings *viewing;
    int supersample;
    size_t frames;
    size_t fading_frames; /* the last ones, which fade into those that come before the first */
    uint64_t steps_per_frame;
    uint64_t last_step;
};

/* Fills and commits the reel, which is open. */
bool film(const struct film_plan *plan, struct simulation *simulation, struct reel *reel);
