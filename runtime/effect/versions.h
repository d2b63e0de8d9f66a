/* Moving an effect, with its copies, on to its program's newest version. If memory runs out, the
 * old version goes on, and the account says so. */
#pragma once

#include "runtime/effect/effect.h"

static inline bool has_newer_version(const mote_effect *effect)
{
    return atomic_load_explicit(&effect->program->newest, memory_order_relaxed) !=
           effect->simulation.version;
}

/* Stays with a version that differs only in how it stores particles. */
void follow_edits(mote_effect *effect);

/* For an effect with no particles, which can take any version. */
void renew_version(mote_effect *effect);

/* The index among the played systems of the one with that name; absent if there is none. */
uint32_t played_named(const struct description *description, const char *name);

/* Ties a copy to the layer of that name in its owner, or lets it go if it can follow none. */
void reattach(mote_effect *copy, const struct description *owners, const char *layer);
