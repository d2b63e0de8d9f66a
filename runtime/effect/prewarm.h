/* A script's `prewarm`: the seconds that come before its first step. */
#pragma once

#include "runtime/effect/effect.h"

enum { PREWARM_RATE = 60 }; /* steps a second */

void prewarm_as_scripted(mote_effect *effect);
