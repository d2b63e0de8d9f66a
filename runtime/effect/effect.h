/* What an effect holds: a simulation, and all that outlasts a reload. */
#pragma once

#include "runtime/simulation/pose.h"
#include "runtime/simulation/simulation.h"

#include <float.h>

enum motion {
    MOTION_NONE,
    MOTION_ENDING,  /* one more step has to set the old pose and velocity of an origin at rest */
    MOTION_LAGGING, /* fixed steps have yet to catch up with an earlier frame's move */
    MOTION_PENDING  /* the host has moved it since the last frame */
};

/* What the host has said of an effect as a whole. The copies that it plays go by their owner's. */
struct host_settings {
    struct pose placement; /* the transform, in the host's world */
    float viewer[3];       /* likewise */
    float scale;           /* may be 0, and `space` then keeps the one before */
    float density, tint[4];
    float thinning; /* by a world's budget; it multiplies the density */
    struct host_space space;
};

/* What a played copy is attached to. */
enum tie { TIE_NONE, TIE_ORIGIN, TIE_PARTICLE, TIE_DYING /* the particle died in this step */ };

struct attachment {
    enum tie tie;
    uint32_t layer, id;            /* of the `play`, and of its particle */
    uint32_t jumps;                /* the owner's, when the copy last followed */
    float offset[3], direction[3]; /* in that layer's space */
    float lived;                   /* seconds of this step, by a particle that is dying */
};

/* What a world knows of one of its effects. */
struct residence {
    float priority;
    float demand; /* an estimate of how many particles it would have, had it not been thinned */
    size_t count; /* of its particles after the world's last step */
    bool is_kept;
};

struct mote_effect {
    mote_program *program;
    mote_device *device; /* a reference, or null; a copy goes by its root's */
    float speed;
    enum motion motion;
    bool was_seen, was_culled; /* by draw lists, since the last step */
    bool is_hidden;
    bool is_converted; /* it has a scale, a tint or other axes, so `host` matters to drawing */
    mote_effect *first_copy; /* of the systems that it plays, oldest first */
    mote_handle handle;      /* 0 unless a world owns it */
    struct account account;
    struct simulation simulation;

    struct pose pose;      /* where the host last put it, in the script's space */
    struct pose last_pose; /* where it was before the pending move */
    double leftover;       /* time that did not fill a fixed step */
    double before_jump;    /* the part of that which came before a teleport */
    double unseen;         /* seconds out of view */
    uint32_t reloads;
    size_t next_notification;
    mote_event event;
    mote_jobs jobs;
    struct host_settings host;
    struct residence residence;

    /* A played copy is an effect too, which no host ever sees. */
    mote_effect *owner, *next_copy;
    uint32_t system; /* among the version's played systems; absent for the host's own effect */
    struct attachment attachment;
    uint64_t play_count;  /* of the copies that it has started, from which their seeds follow */
    struct buffer spares; /* for each played system, a list of finished copies to use again */
};

/* Walks an effect and all the copies within it, owners first. Null after the last. */
static inline mote_effect *next_in_family(const mote_effect *root, const mote_effect *member)
{
    if (member->first_copy)
        return member->first_copy;
    while (member != root && !member->next_copy)
        member = member->owner;
    return member == root ? NULL : member->next_copy;
}

/* Whether a host's array is there, and holds only finite numbers. */
bool are_finite(const float *values, size_t count);

static inline bool is_duration(float seconds)
{
    return seconds >= 0 && seconds <= FLT_MAX;
}

/* Goes back to time 0, and keeps what the host has set. */
void start_anew(mote_effect *effect);

/* Makes an effect as it was when new, but for its memory, its program and its handle. */
void reset_effect(mote_effect *effect, uint64_t seed, const struct pose *placement);

/* Whether it was out of view for its nonvisible_update_timeout, and so stands still. */
bool has_timed_out(const mote_effect *effect);

/* Whether the effect, or a copy within it, goes on emitting until it is stopped. */
bool is_family_endless(const mote_effect *effect);

/* The bounds of one member of the root's family, without the copies that the member plays. */
bool find_own_bounds(const mote_effect *root, const mote_effect *member, mote_box *bounds);

/* What multiplies the radii of a layer's lights. */
static inline float light_scale(const struct layer_description *layer, const struct pose *pose)
{
    const float *scale = &pose->fields[POSE_SCALE];
    return layer->is_local ? fmaxf(fabsf(scale[0]), fmaxf(fabsf(scale[1]), fabsf(scale[2]))) : 1;
}
