/* The copies that `play` starts. Each is an effect of its own, in a tree under the host's. They
 * share that one's version, account, jobs and script space. */
#pragma once

#include "runtime/effect/effect.h"

/* A notification's subject is its site. One that came from a copy also has, above these bits, the
 * index of the played system plus one. */
enum { SITE_BITS = 24 };

static inline mote_effect *root_of(mote_effect *member)
{
    while (member->owner)
        member = member->owner;
    return member;
}

/* Follows each step of the owner's simulation that leaves it with copies, or with plays. */
void step_copies(mote_effect *owner, float dt);

/* A copy of one of the version's played systems, which is in no list yet and has to be reset. Null
 * if memory ran out. */
mote_effect *create_copy(mote_effect *owner, uint32_t system);
void destroy_copy(mote_effect *copy);

/* Ends all of an effect's copies at once, and keeps them for reuse. */
void retire_copies(mote_effect *owner);
void free_spare_copies(mote_effect *root);

/* The name of the `notify` that posted a message to the host's effect. */
const char *notification_name(const mote_effect *root, uint32_t subject);
