/* What a host's handle holds: a simulation, and all that outlasts a reload. */
#pragma once

#include "runtime/simulation/pose.h"
#include "runtime/simulation/simulation.h"

enum motion {
    MOTION_NONE,
    MOTION_ENDING,  /* one more step has to set the old pose and velocity of an origin at rest */
    MOTION_LAGGING, /* fixed steps have yet to catch up with an earlier frame's move */
    MOTION_PENDING  /* the host has moved it since the last frame */
};

struct mote_effect {
    mote_program *program;
    float speed;
    enum motion motion;
    bool was_seen, was_culled; /* by draw lists, since the last step */
    bool is_hidden;
    struct simulation simulation;

    struct pose pose;      /* where the host last put it */
    struct pose last_pose; /* where it was before the pending move */
    double leftover;       /* time that did not fill a fixed step */
    double before_jump;    /* the part of that which came before a teleport */
    double unseen;         /* seconds out of view */
    uint32_t reloads;
    size_t next_notification;
    mote_event event;
    mote_jobs jobs;
    struct account account;
};

/* mote_effect_bounds, for a caller that has checked the arguments and set the float mode. */
bool find_bounds(const mote_effect *effect, mote_box *bounds);

/* What multiplies the radii of a layer's lights. */
static inline float light_scale(const struct layer_description *layer, const struct pose *pose)
{
    const float *scale = &pose->fields[POSE_SCALE];
    return layer->is_local ? fmaxf(fabsf(scale[0]), fmaxf(fabsf(scale[1]), fabsf(scale[2]))) : 1;
}
