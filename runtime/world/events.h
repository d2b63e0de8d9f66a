/* A world's own copy of its effects' events, which outlasts those that the step retires. */
#pragma once

#include "runtime/world/world.h"

/* Replaces the last step's. False if some were lost, as memory ran out. */
bool gather_events(mote_world *world);
