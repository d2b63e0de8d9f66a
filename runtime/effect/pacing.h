/* From the host's frames to the simulation's steps, and where the origin is in each of those. */
#pragma once

#include "runtime/effect/copies.h"
#include "runtime/effect/prewarm.h"
#include "runtime/simulation/step.h"

/* In seconds. Anything longer is taken in substeps. */
#define LONGEST_STEP 1.0F

void advance_in_substeps(mote_effect *effect, float dt);

static inline void take_step(mote_effect *effect, float dt)
{
    simulation_step(&effect->simulation, dt);
    if (effect->simulation.has_copies || effect->simulation.plays.size)
        step_copies(effect, dt);
}

static inline void advance_effect(mote_effect *effect, float dt)
{
    struct simulation *simulation = &effect->simulation;
    if (!simulation->steps && simulation->description->prewarm > 0)
        prewarm_as_scripted(effect);
    /* A copy's long step is a substep already. To divide it again would multiply the work at each
     * depth. */
    if (dt > LONGEST_STEP ? !effect->owner : simulation->description->interval > 0) {
        advance_in_substeps(effect, dt);
        return;
    }
    if (effect->motion != MOTION_NONE) {
        simulation->travel = move_towards(simulation->state, &effect->pose, 1, dt);
        effect->motion = effect->motion == MOTION_ENDING ? MOTION_NONE : MOTION_ENDING;
    }
    take_step(effect, dt);
}

/* Sets where the origin is to be at the end of the next frame. */
void move_origin(mote_effect *effect, const struct pose *pose);

/* Puts the origin there at once. */
void jump_to_pose(mote_effect *effect);

/* A frame passes, but no time. */
void stand_still(mote_effect *effect);
