/* Prewarming: the seconds that an effect runs before it is first seen. */
#pragma once

#include "runtime/effect/effect.h"

/* Calls `advance` for each sixtieth of a second, and discards the events of those steps. */
void run_unseen(mote_effect *effect, float seconds, void (*advance)(mote_effect *, float dt));

/* Runs the seconds that the script's `prewarm` asks for, before the first step. */
void prewarm_as_scripted(mote_effect *effect);
