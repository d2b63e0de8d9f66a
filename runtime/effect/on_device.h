/* An effect's dealings with its device. */
#pragma once

#include "runtime/effect/effect.h"
#include "runtime/simulation/device.h"

/* Offers the root's device, if any, each simulation of the family that it has not been offered. */
void attach_family(mote_effect *effect);

/* Whether the effect may change to that version now. It waits for the version's shaders, and until
 * the host has had the events of the present one. */
bool is_ready_to_adopt(mote_effect *effect, const struct version *version);
