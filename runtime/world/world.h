/* What a world holds. */
#pragma once

#include "runtime/effect/effect.h"

struct mote_world {
    struct account account; /* for the world's own arrays; each effect has its own */
    mote_world_desc desc;
    mote_handle last_handle;
    /* Seeds follow from this count. Unlike `last_handle`, it goes back with a restore. */
    uint64_t play_count;
    struct host_settings host; /* of these, a new effect takes the viewer and the space */
    mote_level *level;         /* a reference, or null */
    struct buffer effects;     /* pointers, by rising handle */
    struct buffer spares;      /* for each program, a list of retired effects */
    struct buffer ranking;     /* for the budget: room to sort the effects */
    struct buffer events;
    size_t next_event;
    size_t late_events; /* bytes at their end that came after the last step, and outlast the next */
    mote_event event;
};

static inline size_t effect_count(const mote_world *world)
{
    return world->effects.size / sizeof(mote_effect *);
}

static inline mote_effect **effects_of(const mote_world *world)
{
    return world->effects.start;
}

/* Makes room for that many effects in all. False if memory ran out. */
bool reserve_effects(mote_world *world, size_t count);

/* A new or reused effect, which has no handle and is not yet in the world's list. Null if memory
 * ran out. */
mote_effect *take_effect(mote_world *world, mote_program *program);
