/* The copies that `play` starts. Each is an effect of its own, in a tree under the host's. They
 * share the root's version, account, jobs and script space. */
#pragma once

#include "runtime/effect/effect.h"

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

/* Destroys an effect's copies, and ends its own simulation. */
void end_family(mote_effect *effect);

/* Ends all of an effect's copies at once, and keeps them for reuse. */
void retire_copies(mote_effect *owner);
void free_spare_copies(mote_effect *root);

/* The `notify` that a message to the host's effect came from, in that effect or in a system that it
 * plays. Null for any other subject, such as a damaged save may give. */
const struct site_description *notification_site(const struct description *description,
                                                 uint32_t subject);
