/* What a host's handle holds: a simulation, and all that outlasts a reload. */
#pragma once

#include "runtime/simulation/pose.h"
#include "runtime/simulation/simulation.h"

/* After a move, one more step has to set the old pose and the velocity of an origin at rest. */
enum motion { MOTION_NONE, MOTION_ENDING, MOTION_PENDING };

struct mote_effect {
    mote_program *program;
    float speed;
    enum motion motion;
    bool was_seen, was_culled; /* by draw lists, since the last step */
    bool is_hidden;
    struct simulation simulation;

    struct pose pose; /* where the host last put it */
    double leftover;  /* time that did not fill a fixed step */
    double unseen;    /* seconds out of view */
    uint32_t reloads;
    size_t next_notification;
    mote_event event;
    mote_jobs jobs;
    struct account account;
};
