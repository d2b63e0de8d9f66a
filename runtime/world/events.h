/* A world's own copy of its effects' events, which outlasts those that the step retires. */
#pragma once

#include "runtime/world/world.h"

/* Copies the name and `count` floats. False if memory ran out. */
bool add_event(mote_world *world, mote_handle handle, const char *name, const void *arguments,
               uint32_t count);

/* Replaces the last step's. False if some were lost, as memory ran out. */
bool gather_events(mote_world *world);

/* Waits for the effect, and takes over the events that came after its last step. */
mote_status gather_late_events(mote_world *world, mote_effect *effect);
